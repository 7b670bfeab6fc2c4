"""From a solution's failures to what a report says: its mistakes, each on a small input."""

from collections.abc import Sequence
from typing import NamedTuple

from ...problem import MODERATE_COST, Mistake
from ...runner.protocol.outcome import Runner
from ..counterexample import shown_case, what_happened
from ..report import NamedMistake, ShownCase
from ..shrinking.shrink import Finding, Lookalike, find_counterexample, fresh_run
from ..suite import Result, Suite
from . import constructions, diagnose
from .theory import EXACT, ROUNDED, Suspect, Theory

_KEEPS_STATE = NamedMistake(
    "keeps-state",
    "Your code appears to remember something from one call to the next, perhaps in a global, a "
    "default argument or a cache. The input below is answered rightly alone, and wrongly after "
    "the call before it.",
    cost=MODERATE_COST,
)
# How many of a group's failures must pass alone, before the whole group is put down to that.
_TRIED_ALONE = 3


class Failure(NamedTuple):
    """A small input that fails, and the mistake that it shows, if that is known."""

    verdict: str
    message: str
    shown: ShownCase
    mistake: NamedMistake | None = None


class Account(NamedTuple):
    # The first has the verdict of the first case that failed. Then the costliest come first.
    failures: list[Failure]
    # The failed groups whose failures the named mistakes all explain.
    explained: set[str]


def account_for(suite: Suite, runner: Runner, results: Sequence[Result]) -> Account:
    failed = [result for result in results if result.fault]
    method = constructions if suite.problem.wanted else diagnose
    theory = method.diagnose(suite.entry.mistakes, results)
    findings = [_showing(suite, runner, failed, theory, each) for each in theory.suspects]
    found = [(it, each.mistake) for it, each in zip(findings, theory.suspects) if it]
    theory = Theory(tuple(each for it, each in zip(findings, theory.suspects) if it))
    found.sort(key=lambda pair: (not _alike(pair[0].result, failed[0]), -(pair[1].cost or 0)))
    if found and _alike(found[0][0].result, failed[0]):
        lead = found[0][0]
        failures = []
    else:
        lead = smallest_failure(suite, runner, failed)
        failures = [failure_from(suite, lead)]
    if lead.after:
        kept_state = failure_from(suite, lead, _KEEPS_STATE)
        return Account([kept_state], _groups_that_pass_alone(suite, runner, failed))
    if not lead.confirmed:
        return Account([failure_from(suite, lead)], set())
    failures += [failure_from(suite, finding, named(mistake)) for finding, mistake in found]
    return Account(failures, method.explained_groups(theory, results))


def named(mistake: Mistake) -> NamedMistake:
    return NamedMistake(
        mistake.id, mistake.explanation, mistake.section, mistake.cost, mistake.right_for
    )


def smallest_failure(suite: Suite, runner: Runner, failed: Sequence[Result]) -> Finding:
    """Of those that fail as the first does."""

    def like_the_first(result: Result) -> bool:
        return _alike(result, failed[0])

    return find_counterexample(suite, runner, [*filter(like_the_first, failed)], like_the_first)


def _alike(result: Result, other: Result) -> bool:
    return result.verdict == other.verdict and result.outcome.error == other.outcome.error


def _showing(
    suite: Suite, runner: Runner, failed: Sequence[Result], theory: Theory, suspect: Suspect
) -> Finding | None:
    """A small input that shows this one of the theory's mistakes, by itself if it can."""

    def with_the_others(result: Result) -> bool:
        if not theory.explains(result) or theory.without(suspect).fit(result) == EXACT:
            return False
        if suspect.variant is None:
            return theory.fit(result) == ROUNDED or suspect.shows_its_sign(result)
        return theory.matters(suspect, result)

    def alone(result: Result) -> bool:
        return suspect.predicts(result) and with_the_others(result)

    def shown_and_like_the_first(result: Result) -> bool:
        return _alike(result, failed[0]) and shows(result)

    by_size = sorted(failed, key=lambda result: result.case.size)
    ordinary = [result for result in by_size if not result.case.is_large] or by_size[:1]
    ways = [alone, with_the_others] if len(theory.suspects) > 1 else [Theory((suspect,)).explains]
    for shows in (*ways, suspect.shows_its_sign):
        start = next(filter(shown_and_like_the_first, ordinary), None)
        if start := start or next(filter(shows, ordinary), None):
            break
    else:
        return None

    def same_way(result: Result) -> bool:
        return bool(result.fault) and _alike(result, start) and shows(result)

    larger = [each for each in by_size if each.case.size > start.case.size and _alike(each, start)]
    lookalike = None
    if len(theory.variants) == len(theory.suspects) and theory.fit(start) == EXACT:
        lookalike = Lookalike(theory.variants, purpose=(suspect.variant, shows.__name__))
    return find_counterexample(suite, runner, [start, *larger], same_way, lookalike)


def _groups_that_pass_alone(suite: Suite, runner: Runner, failed: Sequence[Result]) -> set[str]:
    def pass_alone(group: str) -> bool:
        cases = [result.case for result in failed if result.case.group == group]
        spread = cases[:: -(-len(cases) // _TRIED_ALONE)]
        runs = (fresh_run(suite, runner, [case]) for case in spread)
        return all(again and not again.fault for again in runs)

    return set(filter(pass_alone, {result.case.group for result in failed}))


def failure_from(suite: Suite, finding: Finding, mistake: NamedMistake | None = None) -> Failure:
    message = what_happened(suite, finding.result)
    if not finding.confirmed:
        message += " A fresh run did not repeat this: does your code use chance, or earlier calls?"
    shown = shown_case(suite, finding.result, finding.after)
    mistake = mistake and mistake._replace(counterexample=shown)
    return Failure(finding.result.verdict, message, shown, mistake)

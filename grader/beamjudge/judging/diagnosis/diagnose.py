"""Naming a solution's mistakes from what it does. A wrong name is worse than no name."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from ...problem import SMALL_COST, Mistake
from ..suite import Case, Result
from .one_mistake import best_suspect
from .several_mistakes import best_theories, is_supported
from .theory import EXACT, PRECISION_MISTAKES, ROUNDED, Suspect, Theory

_CASES_A_GROUP = 14
_CLOSE_READING = 60
_MOST_ROUNDS = 3
# A theory that misses this share of the results is far off.
_FAR_OFF = 0.4
# The share of the failures that a set of mistakes must explain, to overrule a single one.
_NEARLY_ALL = 0.9
_MOSTLY, _FEWEST_CASES = 0.6, 3
# Without this share of its results foretold exactly, a solution may be nonsense.
_LEAST_FORETOLD = 0.3

_ROUNDS = Mistake(
    "loses-precision",
    "",
    "",
    "Your numbers are close, but not to twelve digits. Is something rounded, or held in float32?",
    (),
    cost=SMALL_COST,
)


def precision_mistake(mistakes: Sequence[Mistake]) -> Mistake:
    return next((each for each in mistakes if each.id == _ROUNDS.id), _ROUNDS)


def diagnose(mistakes: Sequence[Mistake], results: Sequence[Result]) -> Theory:
    # Large cases cost much to predict, and add little.
    ordinary = [result for result in results if not result.case.is_large]
    failed, passed = _evidence(ordinary, {result.case for result in ordinary if result.fault})
    if not failed:
        smallest = min((each for each in results if each.fault), key=lambda it: it.case.size)
        single = best_suspect(mistakes, [smallest], passed)
        # So little shows it that one case that it would spoil, and that passes, rules it out.
        is_denied = single is None or any(map(single.fails, ordinary))
        return Theory((single,) if single and not is_denied else ())
    single = best_suspect(mistakes, failed, passed)
    alone = Theory((single,) if single else ())
    several = _extended(mistakes, ordinary, alone if single and single.variant else Theory())
    several = _with_the_rest_named(mistakes, ordinary, several)
    if single is None:
        return several
    adds_to_it = len(several.suspects) > 1 and any(
        each.mistake is single.mistake for each in several.suspects
    )
    fits_better = _count_fitting(several, failed) > max(
        _count_fitting(alone, failed), _NEARLY_ALL * len(failed)
    )
    return several if adds_to_it or fits_better else alone


def _extended(mistakes: Sequence[Mistake], results: Sequence[Result], theory: Theory) -> Theory:
    """Looks where the theory misses. A subtle fault only shows once a gross one is known."""
    for _ in range(_MOST_ROUNDS):
        misses = {each.case for each in results if each.fault and _misses(theory, each)}
        if not misses:
            break
        missed, fitted = _evidence(results, misses)
        # The sample must hold failures that are explained already, or they could be given up.
        explained = [result for result in fitted if result.fault]
        fitted = _in_turns([explained, [result for result in fitted if not result.fault]])
        is_far_off = len(misses) > _FAR_OFF * len(results)
        evidence = [*missed, *fitted]
        best = best_theories(mistakes, missed, fitted, theory, is_far_off)
        found = _supported(best, evidence)
        if _count_fitting(found, evidence) > _count_fitting(theory, evidence):
            theory = found
        elif is_far_off and (refuted := _ids(best[0]) - _ids(found) - _ids(theory)):
            # A mistake that only resembles the solution's has led the search astray.
            mistakes = [each for each in mistakes if each.id not in refuted]
        else:
            break
    return theory


def _with_the_rest_named(
    mistakes: Sequence[Mistake], results: Sequence[Result], theory: Theory
) -> Theory:
    """Adds a mistake that no variant predicts exactly, if it covers the failures that are left."""
    left = [result for result in results if result.fault and theory.fit(result) < EXACT]
    rounded = sum(theory.fit(result) == ROUNDED for result in left)
    named = {each.mistake.id for each in theory.suspects}
    if rounded >= max(_FEWEST_CASES, _MOSTLY * len(left)) and named.isdisjoint(PRECISION_MISTAKES):
        return Theory((*theory.suspects, Suspect(precision_mistake(mistakes), None)))
    left = [result for result in left if not theory.explains(result)]
    if not theory.suspects or len(left) < _FEWEST_CASES:
        return theory
    fitted = [result for result in results if result.fault and theory.fit(result) >= ROUNDED]
    signed = [
        suspect
        for suspect in (Suspect(each, None) for each in mistakes if each.id not in named)
        if sum(map(suspect.shows_its_sign, left)) >= _NEARLY_ALL * len(left)
        # A sign that the mistakes already named bring about says nothing more.
        if sum(map(suspect.shows_its_sign, fitted)) <= len(left) / 2
    ]
    return Theory((*theory.suspects, *signed)) if len(signed) == 1 else theory


def _ids(theory: Theory) -> set[str]:
    return {each.mistake.id for each in theory.suspects}


def _misses(theory: Theory, result: Result) -> bool:
    if not theory.suspects:
        return theory.fit(result) < EXACT
    return theory.fit(result) < ROUNDED and not theory.misses_by_a_tie(result)


def _count_fitting(theory: Theory, results: Sequence[Result]) -> float:
    return sum(fit for fit in map(theory.fit, results) if fit >= ROUNDED)


def _supported(theories: Sequence[Theory], evidence: Sequence[Result]) -> Theory:
    """The mistakes that all the best theories agree on, and that the cases bear out."""
    totals = [sum(map(theory.fit, evidence)) for theory in theories]
    best = [theory for theory, total in zip(theories, totals) if total > max(totals) - 1e-9]
    theory = best[0]
    agreed = set.intersection(*({each.mistake.id for each in it.suspects} for it in best))
    theory = Theory(tuple(each for each in theory.suspects if each.mistake.id in agreed))
    # Without one of them, the others may no longer be borne out.
    while weak := [each for each in theory.suspects if not is_supported(theory, each, evidence)]:
        theory = theory.without(weak[0])
    return theory


def explained_groups(theory: Theory, results: Sequence[Result], is_construction: bool) -> set[str]:
    """The failed groups in which the theory accounts for every failure."""
    ordinary = [each for each in results if not each.case.is_large]
    foretold = sum(
        not each.fault or (not each.outcome.error and theory.fit(each) >= ROUNDED)
        for each in ordinary
    )
    # No variant can foretell what a learner constructs, so there the signs have to be trusted.
    may_be_nonsense = not is_construction and foretold < _LEAST_FORETOLD * len(ordinary)
    if not theory.suspects or may_be_nonsense:
        return set()
    failed = {result.case.group for result in results if result.fault}
    for result in results:
        if result.fault and result.case.group in failed and not _accounts_for(theory, result):
            failed.remove(result.case.group)
    return failed


def _accounts_for(theory: Theory, result: Result) -> bool:
    if result.outcome.changed and theory.fit(result) < EXACT:
        # A changed argument is a sign in any call, whatever else went wrong in it.
        unchanged = result._replace(outcome=result.outcome._replace(changed=()), fault=None)
        return Theory().fit(unchanged) == EXACT
    return theory.explains(result) or theory.misses_by_a_tie(result)


def _evidence(results: Sequence[Result], misses: set[Case]) -> tuple[list[Result], list[Result]]:
    """A sample of the misses, and one of the rest."""
    failed: list[Result] = []
    passed: list[Result] = []
    for result in results:
        (failed if result.case in misses else passed).append(result)
    # Where few groups fail, mistakes differ in few cases, so those groups are read more closely.
    telling = {result.case.group for result in failed}
    quotas = dict.fromkeys(telling, max(_CASES_A_GROUP, _CLOSE_READING // max(len(telling), 1)))
    return _sample(failed, quotas), _sample(passed, quotas)


def _sample(results: Sequence[Result], quotas: Mapping[str, int]) -> list[Result]:
    """An even spread of each group, the groups taking turns."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.case.group, []).append(result)
    spreads = []
    for name, group in groups.items():
        count = min(len(group), quotas.get(name, _CASES_A_GROUP))
        spreads.append([group[index * len(group) // count] for index in range(count)])
    return _in_turns(spreads)


def _in_turns(lists: Sequence[Sequence[Result]]) -> list[Result]:
    return [result for result in chain(*zip_longest(*lists)) if result]

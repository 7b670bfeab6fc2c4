"""Naming a solution's mistakes from what it does. A wrong name is worse than no name."""

from collections.abc import Sequence

from ...problem import SMALL_COST, Mistake
from ..suite import Result
from .evidence import failed_and_passed, in_turns, sampled
from .one_mistake import best_suspect, suspects_among
from .several_mistakes import best_theories, is_supported
from .theory import EXACT, PRECISION_MISTAKES, ROUNDED, Suspect, Theory

_MOST_ROUNDS = 3
# A theory that misses this share of the results is far off.
_FAR_OFF = 0.4
# The share of the failures that a set of mistakes must explain, to overrule a single one.
_NEARLY_ALL = 0.9
_MOSTLY, _FEWEST_CASES = 0.6, 3
# Without this share of its results foretold exactly, a solution may be nonsense.
_LEAST_FORETOLD = 0.3
# The share of the failures that may differ from a theory in detail, if this share of cases pass.
_MOST_IN_DETAIL, _LEAST_PASSING = 0.2, 0.2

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
    failed, passed = failed_and_passed(ordinary)
    if not failed:
        smallest = min((each for each in results if each.fault), key=lambda it: it.case.size)
        single = best_suspect(suspects_among(mistakes), [smallest], passed)
        # So little shows it that one case that it would spoil, and that passes, rules it out.
        is_denied = single is None or any(map(single.fails, ordinary))
        return Theory((single,) if single and not is_denied else ())
    single = best_suspect(suspects_among(mistakes), failed, passed)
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
        missed, fitted = sampled(results, misses)
        # The sample must hold failures that are explained already, or they could be given up.
        explained = [result for result in fitted if result.fault]
        fitted = in_turns([explained, [result for result in fitted if not result.fault]])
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


def explained_groups(theory: Theory, results: Sequence[Result]) -> set[str]:
    """The failed groups in which the theory accounts for every failure."""
    ordinary = [each for each in results if not each.case.is_large]
    foretold = sum(
        not each.fault or (not each.outcome.error and theory.fit(each) >= ROUNDED)
        for each in ordinary
    )
    may_be_nonsense = foretold < _LEAST_FORETOLD * len(ordinary)
    if not theory.suspects or may_be_nonsense:
        return set()
    failed = {result.case.group for result in results if result.fault}
    left = [each for each in results if each.fault and not _accounts_for(theory, each)]
    if _only_differ_in_detail(theory, left, ordinary):
        return failed
    return failed - {result.case.group for result in left}


def _only_differ_in_detail(
    theory: Theory, left: Sequence[Result], ordinary: Sequence[Result]
) -> bool:
    """Whether the few failures that are `left` are cases that its mistakes would spoil anyway.

    Two programs with one mistake can still differ in a corner: one raises where the other goes on.
    A further fault would also show in some of the many cases that these mistakes leave alone.
    """
    failure_count = sum(bool(result.fault) for result in ordinary)
    are_few = len(left) <= _MOST_IN_DETAIL * failure_count
    many_pass = len(ordinary) - failure_count >= _LEAST_PASSING * len(ordinary)
    return are_few and many_pass and all(map(theory.fails, left))


def _accounts_for(theory: Theory, result: Result) -> bool:
    if result.outcome.changed and theory.fit(result) < EXACT:
        # A changed argument is a sign in any call, whatever else went wrong in it.
        unchanged = result._replace(outcome=result.outcome._replace(changed=()), fault=None)
        return Theory().fit(unchanged) == EXACT
    return theory.explains(result) or theory.misses_by_a_tie(result)

"""Naming a solution's mistakes from what it does. A wrong name is worse than no name."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from ..problem import SMALL_COST, Mistake
from .one_mistake import best_suspect
from .several_mistakes import best_theories, is_supported
from .suite import Result
from .theory import EXACT, PRECISION_MISTAKES, ROUNDED, Suspect, Theory

_CASES_A_GROUP = 14
_CLOSE_READING = 60
# The share of the failures that a set of mistakes must explain, to overrule a single one.
_NEARLY_ALL = 0.9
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
    failed, passed = _evidence(results)
    single = best_suspect(mistakes, failed, passed)
    alone = Theory((single,) if single else ())
    if failed[0].case.is_large or (single and all(map(single.predicts, failed))):
        return alone
    start = alone if single and single.variant else Theory()
    several = _supported(best_theories(mistakes, failed, passed, start), [*failed, *passed])
    is_rounded = sum(several.fit(result) == ROUNDED for result in failed) >= 3
    if is_rounded and not any(each.mistake.id in PRECISION_MISTAKES for each in several.suspects):
        several = Theory((*several.suspects, Suspect(precision_mistake(mistakes), None)))
    if single is None:
        return several
    adds_to_it = len(several.suspects) > 1 and any(
        each.mistake is single.mistake for each in several.suspects
    )
    fits_better = _count_fitting(several, failed) > max(
        _count_fitting(alone, failed), _NEARLY_ALL * len(failed)
    )
    return several if adds_to_it or fits_better else alone


def _count_fitting(theory: Theory, results: Sequence[Result]) -> int:
    return sum(theory.fit(result) >= ROUNDED for result in results)


def _supported(theories: Sequence[Theory], evidence: Sequence[Result]) -> Theory:
    """The mistakes that all the best theories agree on, and that the cases bear out."""
    totals = [sum(map(theory.fit, evidence)) for theory in theories]
    best = [theory for theory, total in zip(theories, totals) if total > max(totals) - 1e-9]
    theory = best[0]
    agreed = set.intersection(*({each.mistake.id for each in it.suspects} for it in best))
    return Theory(
        tuple(
            each
            for each in theory.suspects
            if each.mistake.id in agreed and is_supported(theory, each, evidence)
        )
    )


def explained_groups(theory: Theory, results: Sequence[Result]) -> set[str]:
    """The failed groups in which the theory accounts for every failure."""
    ordinary = [each for each in results if not each.case.is_large]
    foretold = sum(
        not each.fault or (not each.outcome.error and theory.fit(each) >= ROUNDED)
        for each in ordinary
    )
    if not theory.suspects or foretold < _LEAST_FORETOLD * len(ordinary):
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
    return theory.explains(result)


def _evidence(results: Sequence[Result]) -> tuple[list[Result], list[Result]]:
    """Some failures and some passes. Large cases cost much to predict, and add little."""
    failed = [result for result in results if result.fault]
    smallest = min(failed, key=lambda result: result.case.size)
    failed = [result for result in failed if not result.case.is_large] or [smallest]
    passed = [result for result in results if not result.fault and not result.case.is_large]
    # Where few groups fail, mistakes differ in few cases, so those groups are read more closely.
    telling = {result.case.group for result in failed}
    quotas = dict.fromkeys(telling, max(_CASES_A_GROUP, _CLOSE_READING // len(telling)))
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
    return [result for result in chain(*zip_longest(*spreads)) if result]

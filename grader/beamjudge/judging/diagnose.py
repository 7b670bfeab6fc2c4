"""Naming a mistake from behaviour: which known wrong solution does this one act like?"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from ..authoring.steps import Change
from ..compare import agree
from ..problem import Mistake
from .suite import Result

_CASES_A_GROUP = 14
_CLOSE_READING = 60
# A variant that explains none of the first so many failures is dropped without further runs.
_SCREENING_CASES = 12
# Of the cases on which a variant goes wrong, the share that the solution must get wrong alike.
_LEAST_MATCH = 0.8
# Of the solution's failures, the share that a variant must explain, and that a sign alone must.
_LEAST_COVER = 0.5
_LEAST_SIGN_COVER = 0.9
# A sign predicts nothing, so it counts for less than a variant that predicts as much.
_SIGN_WORTH = 0.75
# How far the best fit must lead the next, unless it alone is perfect.
_LEAST_LEAD = 0.1


class Suspect(NamedTuple):
    mistake: Mistake
    # None where only the mistake's sign is used.
    variant: Change | Callable[..., Any] | None

    def explains(self, result: Result) -> bool:
        """Whether this failure is just what the mistake would give."""
        sign = self.mistake.sign
        # An answer so odd that the sign cannot read it does not show the sign.
        with suppress(Exception):
            if sign and result.attempt and sign(result.attempt):
                return True
        return self.predicts(result)

    def predicts(self, result: Result) -> bool:
        # A failure may have the right value (too many calls), so the variant must fail too.
        if self.variant is None or not self.fails(result):
            return False
        theirs, ours = result.outcome, result.case.prediction(self.variant).outcome
        if theirs.error or ours.error:
            return theirs.error == ours.error
        if theirs.calls and not theirs.changed and agree(theirs.value, result.case.expected):
            # The result is right, so the fault is in the calls, and only they tell mistakes apart.
            return len(theirs.calls) == len(ours.calls) and agree(theirs.value, ours.value)
        return theirs.changed == ours.changed and agree(theirs.value, ours.value)

    def fails(self, result: Result) -> bool:
        """Whether the mistake would get this case wrong."""
        return bool(self.variant and result.case.prediction(self.variant).fault)


def diagnose(mistakes: Sequence[Mistake], results: Sequence[Result]) -> Suspect | None:
    """The one mistake that fits, or None: a wrong name is worse than no name.

    Each suspect has a ceiling on its fit, which falls as cases are read. Only the highest is read
    further, so most suspects cost a case or two, and the first to be read in full is the best.
    """
    failed, passed = _evidence(results)
    suspects = [Suspect(m, variant) for m in mistakes for variant in (*m.variants, None)]
    ceilings = [(_fit if s.variant else _sign_fit)(s, failed, passed) for s in suspects]
    queue = [(-1.0, index) for index in range(len(suspects))]
    best, best_fit = None, 0.0
    while queue:
        negated, index = heapq.heappop(queue)
        ceiling, suspect = -negated, suspects[index]
        if ceiling == 0 or best_fit - ceiling >= _LEAST_LEAD or best_fit == 1 > ceiling:
            break
        if best and suspect.mistake is best.mistake:
            continue
        if (lower := next(ceilings[index], None)) is not None:
            heapq.heappush(queue, (-lower, index))
        elif best:
            return None
        else:
            best, best_fit = suspect, ceiling
    return best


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


def _sign_fit(
    suspect: Suspect, failed: Sequence[Result], passed: Sequence[Result]
) -> Iterator[float]:
    """Ceilings on the fit of a mistake's sign alone. The last is the fit."""
    signed = len(failed)
    yield _SIGN_WORTH
    for result in failed:
        signed -= not suspect.explains(result)
        cover = signed / len(failed)
        yield _SIGN_WORTH * cover if cover >= _LEAST_SIGN_COVER else 0.0
    # A solution that passes much of what every form of the mistake fails has some other fault.
    forms = [Suspect(suspect.mistake, variant) for variant in suspect.mistake.variants]
    if sum(all(form.fails(result) for form in forms) for result in passed) > signed:
        yield 0.0


def _fit(suspect: Suspect, failed: Sequence[Result], passed: Sequence[Result]) -> Iterator[float]:
    """Ceilings on a variant's fit. The last is the fit.

    That is the share, of the cases that either gets wrong, on which both do the same.
    """
    if failed[0].case.is_large and any(map(suspect.fails, passed)):
        # Only large cases fail, and this variant is ruled out without the cost of running them.
        yield 0.0
    explained: Counter[str] = Counter()
    missed: list[Result] = []
    for result in failed:
        if suspect.explains(result):
            explained[result.case.group] += 1
            continue
        missed.append(result)
        hopeless = not explained and len(missed) == _SCREENING_CASES
        cover = 1 - len(missed) / len(failed)
        yield 0.0 if hopeless or cover < _LEAST_COVER else cover
    contradicted: Counter[str] = Counter()
    for result in filter(suspect.fails, passed):
        contradicted[result.case.group] += 1
        yield explained.total() / (len(failed) + contradicted.total())
    contradicted.update(result.case.group for result in missed if suspect.fails(result))

    def matches(hits: int, misses: int) -> bool:
        return hits >= _LEAST_MATCH * (hits + misses)

    own = suspect.mistake.group
    # Elsewhere a variant may differ in details, such as rounding, that are no part of the mistake.
    convincing = explained[own] >= 3 and matches(explained[own], contradicted[own])
    if not convincing and not matches(explained.total(), contradicted.total()):
        yield 0.0

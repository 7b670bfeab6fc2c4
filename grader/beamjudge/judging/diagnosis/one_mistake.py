"""Finding the one known mistake that a solution acts most like."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ...problem import Mistake
from ..suite import Result
from .theory import Suspect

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


def suspects_among(mistakes: Iterable[Mistake]) -> list[Suspect]:
    """Each form of each mistake, and its sign."""
    return [Suspect(each, variant) for each in mistakes for variant in (*each.variants, None)]


def best_suspect(
    suspects: Sequence[Suspect], failed: Sequence[Result], passed: Sequence[Result]
) -> Suspect | None:
    """The one mistake that fits, or None if none does, or if two fit about equally well.

    Each suspect has a ceiling on its fit, which falls as cases are read. Only the highest is read
    further, so most suspects cost a case or two, and the first to be read in full is the best.
    """
    ceilings = [(_fit if s.variant else _sign_fit)(s, failed, passed) for s in suspects]
    queue = [(-1.0, index) for index in range(len(suspects))]
    best, best_fit = None, 0.0
    while queue:
        negated, index = heapq.heappop(queue)
        ceiling, suspect = -negated, suspects[index]
        nothing_else_fits = ceiling == 0
        best_leads_clearly = best_fit - ceiling >= _LEAST_LEAD
        only_best_is_perfect = best_fit == 1 and ceiling < 1
        if nothing_else_fits or best_leads_clearly or only_best_is_perfect:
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
    if passes_too_much(suspect.mistake, passed, signed):
        yield 0.0


def passes_too_much(mistake: Mistake, passed: Sequence[Result], shown: int) -> bool:
    """A solution that passes much of what every form of the mistake fails has some other fault."""
    forms = [Suspect(mistake, variant) for variant in mistake.variants]
    denials = (it for it in _own_group_first(mistake, passed) if all(f.fails(it) for f in forms))
    return len(list(islice(denials, shown + 1))) > shown


def _own_group_first(mistake: Mistake, results: Sequence[Result]) -> list[Result]:
    """That group was built to expose the mistake, so it is the quickest to rule it out."""
    return sorted(results, key=lambda result: result.case.group != mistake.group)


def _fit(suspect: Suspect, failed: Sequence[Result], passed: Sequence[Result]) -> Iterator[float]:
    """Ceilings on a variant's fit. The last is the fit.

    That is the share, of the cases that either gets wrong, on which both do the same.
    """
    passed = _own_group_first(suspect.mistake, passed)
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
    either_fails = len(failed)
    for result in filter(suspect.fails, chain(passed, missed)):
        contradicted[result.case.group] += 1
        either_fails += not result.fault
        is_borne_out = _is_borne_out(suspect.mistake, explained, contradicted)
        yield explained.total() / either_fails if is_borne_out else 0.0


def _is_borne_out(mistake: Mistake, explained: Counter[str], contradicted: Counter[str]) -> bool:
    """From how many cases, in each group, show the variant and deny it."""

    def matches(hits: int, misses: int) -> bool:
        return hits >= _LEAST_MATCH * (hits + misses)

    own = mistake.group
    # Elsewhere a variant may differ in details, such as rounding, that are no part of the mistake.
    convincing = explained[own] >= 3 and matches(explained[own], contradicted[own])
    return convincing or matches(explained.total(), contradicted.total())

"""Finding the smallest set of known mistakes that reproduces what a solution does."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice

from ..authoring.steps import as_change
from ..problem import Mistake
from .suite import Result
from .theory import EXACT, ROUNDED, Suspect, Theory

MOST_MISTAKES = 4
# The search is bounded by a count of predictions, so that it ends alike on every machine.
_MOST_PREDICTIONS = 2500
_MOST_PAIRS = 700
# Every variant is tried on a few failures. The most promising are then tried on a sample.
_SCREENING_CASES, _PROMISING = 4, 5
_SAMPLE_FAILURES, _SAMPLE_PASSES = 28, 12
# What a further mistake must add to the fit, in cases.
_PRICE_OF_A_MISTAKE = 1.2
# Of the cases on which a mistake would matter, the share that must show it. An unknown fault may
# spoil the rest. Those that deny it are counted against those that show it.
_LEAST_SHOWN, _LEAST_SHOWN_OF_FORM, _MOST_DENIED = 0.7, 0.15, 0.25


def best_theories(
    mistakes: Sequence[Mistake], failed: Sequence[Result], passed: Sequence[Result], start: Theory
) -> list[Theory]:
    """The best that were found: one, or several that the cases cannot tell apart."""
    return _Search(mistakes, failed, passed).run(start)


class _Search:
    """Adds one mistake at a time, always to the theory that fits best so far."""

    def __init__(
        self, mistakes: Sequence[Mistake], failed: Sequence[Result], passed: Sequence[Result]
    ) -> None:
        self._order = {mistake.id: index for index, mistake in enumerate(mistakes)}
        self._suspects = [Suspect(each, variant) for each in mistakes for variant in each.variants]
        self._failed = failed[:_SAMPLE_FAILURES]
        self._sample = [*self._failed, *passed[:_SAMPLE_PASSES]]
        self._predictions = 0
        # By the identities of a theory's variants.
        self._scored: dict[frozenset[int], tuple[float, Theory]] = {}
        self._queue: list[tuple[float, int, Theory]] = []
        self._tickets = count()

    def run(self, start: Theory) -> list[Theory]:
        for theory in (Theory(), start):
            self._consider(theory, better_than=float("-inf"))
        self._grow()
        if not self._is_settled():
            # Two mistakes that each spoil every answer give no lead until they are tried together.
            for theory in self._pairs_that_fit():
                self._consider(theory, better_than=float("-inf"))
            self._predictions //= 2
            self._grow()
        best = max(score for score, _ in self._scored.values())
        return [theory for score, theory in self._scored.values() if score > best - 1e-9]

    def _grow(self) -> None:
        while self._queue and self._predictions < _MOST_PREDICTIONS and not self._is_settled():
            negated, _, theory = heapq.heappop(self._queue)
            for larger in self._promising(theory):
                self._consider(larger, better_than=-negated - _PRICE_OF_A_MISTAKE)

    def _is_settled(self) -> bool:
        _, best = max(self._scored.values(), key=lambda each: each[0])
        return all(best.fit(result) >= ROUNDED for result in self._sample)

    def _consider(self, theory: Theory, better_than: float) -> None:
        key = frozenset(id(each.variant) for each in theory.suspects)
        if key in self._scored:
            return
        score = self._total_fit(theory, self._sample) - _PRICE_OF_A_MISTAKE * len(theory.suspects)
        self._scored[key] = score, theory
        if score > better_than and len(theory.suspects) < MOST_MISTAKES:
            heapq.heappush(self._queue, (-score, next(self._tickets), theory))
        # A mistake that only led the way here may no longer be needed.
        if score > better_than and len(theory.suspects) > 2:
            for suspect in theory.suspects:
                self._consider(theory.without(suspect), better_than=score)

    def _total_fit(self, theory: Theory, results: Sequence[Result]) -> float:
        self._predictions += len(results)
        return sum(map(theory.fit, results))

    def _promising(self, theory: Theory) -> list[Theory]:
        unexplained = [each for each in self._sample if theory.fit(each) < ROUNDED]
        screening = unexplained[:_SCREENING_CASES]
        before = self._total_fit(theory, screening)
        larger = filter(None, (self._with(theory, suspect) for suspect in self._suspects))
        gains = [(self._total_fit(each, screening) - before, each) for each in larger]
        gains.sort(key=lambda pair: -pair[0])
        return [each for gain, each in gains[:_PROMISING] if gain > 0]

    def _with(self, theory: Theory, new: Suspect) -> Theory | None:
        """A new variant takes the place of any that it cannot be run together with."""
        assert new.variant
        change = as_change(new.variant)
        kept = [
            each
            for each in theory.suspects
            if each.mistake is not new.mistake
            and not (each.variant and as_change(each.variant).clashes_with(change))
        ]
        if any(each.variant is new.variant for each in theory.suspects):
            return None
        return Theory(tuple(sorted([*kept, new], key=lambda each: self._order[each.mistake.id])))

    def _pairs_that_fit(self) -> Iterator[Theory]:
        if len(self._failed) < _SCREENING_CASES:
            return
        # The smallest inputs fit by chance, and large ones cost more.
        by_size = sorted(self._failed, key=lambda result: result.case.size)
        first, second = by_size[len(by_size) // 3], by_size[len(by_size) // 2]
        wrong_here = [each for each in self._suspects if each.fails(first) and each.fails(second)]
        pairs = (self._with(Theory((a,)), b) for a, b in combinations(wrong_here, 2))
        fitting = (
            pair
            for pair in islice(pairs, _MOST_PAIRS)
            if pair and pair.fit(first) >= ROUNDED and pair.fit(second) >= ROUNDED
        )
        yield from islice(fitting, _PROMISING)


def is_supported(theory: Theory, suspect: Suspect, results: Sequence[Result]) -> bool:
    """Whether the cases on which this mistake would matter show it, and few of them deny it."""
    others = theory.without(suspect)
    telling = [each for each in results if theory.matters(suspect, each)]
    shown = sum(theory.fit(each) > max(others.fit(each), ROUNDED - 0.01) for each in telling)
    denied = sum(others.fit(each) == EXACT > theory.fit(each) for each in telling)
    assert suspect.variant
    # A slip of form changes every result, whatever else is wrong, so it never fits by chance.
    change = as_change(suspect.variant)
    is_of_form = not (change.steps or change.arguments or change.whole)
    is_common = shown >= (_LEAST_SHOWN_OF_FORM if is_of_form else _LEAST_SHOWN) * len(telling)
    return shown >= 2 and denied <= _MOST_DENIED * shown and is_common

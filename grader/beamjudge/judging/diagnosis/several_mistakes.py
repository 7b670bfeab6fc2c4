"""Finding the smallest set of known mistakes that reproduces what a solution does."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice

from ...authoring.steps import as_change
from ...problem import LARGE_COST, SMALL_COST, Mistake
from ..suite import Result
from .theory import EXACT, ROUNDED, Suspect, Theory

MOST_MISTAKES = 4
# The search is bounded by counts, so that it ends alike on every machine.
_MOST_EXPANSIONS, _MOST_PAIRS = 3, 400
# Every variant is tried on a few failures. The most promising are then tried on a sample.
_SCREENING_CASES, _PROMISING = 3, 4
_SAMPLE_MISSES, _SAMPLE_FITS = 16, 8
# What a further mistake must add to the fit, in cases.
_PRICE_OF_A_MISTAKE = 1.2
# Of the cases on which a mistake would matter, the share that must show it. An unknown fault may
# spoil the rest. Those that deny it are counted against those that show it.
_LEAST_SHOWN, _LEAST_SHOWN_OF_FORM, _MOST_DENIED = 0.7, 0.4, 0.25
# That the method is missing is too much to say of a mere likeness.
_LEAST_SHOWN_OF_NO_METHOD = 0.95
_NEARLY_EVERY_CASE = 0.8


def best_theories(
    mistakes: Sequence[Mistake],
    missed: Sequence[Result],
    fitted: Sequence[Result],
    start: Theory,
    is_far_off: bool,
) -> list[Theory]:
    """The best that were found: any that a sample cannot tell apart, and one joined to `start`.

    `start` misses some results and fits others. Where it `is_far_off`, and misses most, a mistake
    may explain nothing exactly until another is known, so a mere likeness is followed up too.
    """
    return _Search(mistakes, missed, fitted, is_far_off).run(start)


class _Search:
    """Adds one mistake at a time, always to the theory that fits best so far."""

    def __init__(
        self,
        mistakes: Sequence[Mistake],
        missed: Sequence[Result],
        fitted: Sequence[Result],
        is_far_off: bool,
    ) -> None:
        self._order = {mistake.id: index for index, mistake in enumerate(mistakes)}
        self._missed = missed[:_SAMPLE_MISSES]
        self._sample = [*self._missed, *fitted[:_SAMPLE_FITS]]
        self._is_far_off = is_far_off
        self._suspects = [Suspect(each, variant) for each in mistakes for variant in each.variants]
        # By the identities of a theory's variants.
        self._scored: dict[frozenset[int], tuple[float, Theory]] = {}
        self._queue: list[tuple[float, int, Theory]] = []
        self._tickets = count()

    def run(self, start: Theory) -> list[Theory]:
        for theory in (start, Theory()):
            self._consider(theory, better_than=float("-inf"))
        self._grow(_MOST_EXPANSIONS)
        if self._is_far_off and not start.suspects and not self._fits(0.5):
            # Two mistakes that each spoil every answer give no lead until they are tried together.
            self._queue.clear()
            for theory in self._pairs_that_fit():
                self._consider(theory, better_than=float("-inf"))
            self._grow(1)
        self._swap_each()
        best = max(score for score, _ in self._scored.values())
        found = [theory for score, theory in self._scored.values() if score > best - 1e-9]
        # What explains the cases that `start` misses may hold beside it, not in its place.
        joined = start
        for suspect in found[0].suspects:
            joined = self._with(joined, suspect) or joined
        return [*found, joined]

    def _grow(self, expansions: int) -> None:
        for _ in range(expansions):
            if not self._queue or self._fits(1):
                return
            negated, _, theory = heapq.heappop(self._queue)
            for larger in self._promising(theory):
                self._consider(larger, better_than=-negated - _PRICE_OF_A_MISTAKE)

    def _swap_each(self) -> None:
        """The first mistake found may only resemble the real one, which shows beside the second."""
        best = self._best()
        for suspect in best.suspects if len(best.suspects) > 1 else ():
            if not self._fits(1):
                for other in self._promising(best.without(suspect)):
                    self._consider(other, better_than=float("inf"))

    def _best(self) -> Theory:
        return max(self._scored.values(), key=lambda each: each[0])[1]

    def _fits(self, share: float) -> bool:
        """Whether the best theory so far fits this share of the sample."""
        return len(self._unexplained(self._best())) <= (1 - share) * len(self._sample)

    def _unexplained(self, theory: Theory) -> list[Result]:
        misses = (each for each in self._sample if theory.fit(each) < ROUNDED)
        return [each for each in misses if not theory.misses_by_a_tie(each)]

    def _consider(self, theory: Theory, better_than: float) -> None:
        key = frozenset(id(each.variant) for each in theory.suspects)
        if key in self._scored:
            return
        score = sum(map(theory.fit, self._sample)) - _PRICE_OF_A_MISTAKE * len(theory.suspects)
        self._scored[key] = score, theory
        if score > better_than and len(theory.suspects) < MOST_MISTAKES:
            heapq.heappush(self._queue, (-score, next(self._tickets), theory))
        # A mistake that only led the way here may no longer be needed.
        if score > better_than and len(theory.suspects) > 2:
            for suspect in theory.suspects:
                self._consider(theory.without(suspect), better_than=score)

    def _promising(self, theory: Theory) -> list[Theory]:
        """The theories with one more mistake that do best on a few of this one's misses."""
        screening = self._unexplained(theory)[:_SCREENING_CASES]
        before = sum(map(theory.fit, screening))
        gains = []
        # All are tried: one mistake can move the ties and cuts, and so change where another shows.
        for larger in filter(None, (self._with(theory, each) for each in self._suspects)):
            fits = [larger.fit(result) for result in screening]
            if sum(fits) > before and (self._is_far_off or max(fits) >= ROUNDED):
                gains.append((sum(fits), larger))
        gains.sort(key=lambda pair: -pair[0])
        # A few cases cannot choose between those that explain them all.
        complete = sum(gain >= ROUNDED * len(screening) for gain, _ in gains)
        return [larger for _, larger in gains[: max(complete, _PROMISING)]]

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
        if len(self._missed) < _SCREENING_CASES:
            return
        # The smallest inputs fit by chance, and large ones cost more.
        by_size = sorted(self._missed, key=lambda result: result.case.size)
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
    telling = [
        each
        for each in results
        if theory.matters(suspect, each)
        # A crash that the theory does not foretell hides what the result would have been.
        and (not each.outcome.error or theory.outcome(each).error)
        and min(theory.fit(each), others.fit(each)) < EXACT
        and not (theory.misses_by_a_tie(each) or others.misses_by_a_tie(each))
    ]
    telling.sort(key=lambda each: each.case.size)
    shows = [theory.fit(each) > max(others.fit(each), ROUNDED - 0.01) for each in telling]
    shown, denied = sum(shows), sum(others.fit(each) == EXACT for each in telling)
    is_in_every_result = len(telling) >= _NEARLY_EVERY_CASE * len(results)
    if (suspect.mistake.cost or 0) >= LARGE_COST:
        is_common = shown >= _LEAST_SHOWN_OF_NO_METHOD * len(shows)
    elif _is_a_slip_of_form(suspect, is_in_every_result):
        # It shows whatever else is wrong, and only on the smallest inputs can it fit by chance.
        larger = shows[len(shows) // 2 :]
        is_common = sum(larger) >= _LEAST_SHOWN_OF_FORM * len(larger)
    else:
        is_common = shown >= _LEAST_SHOWN * len(shows)
    return shown >= 2 and denied <= _MOST_DENIED * shown and is_common


def _is_a_slip_of_form(suspect: Suspect, is_in_every_result: bool) -> bool:
    assert suspect.variant
    change = as_change(suspect.variant)
    changes_only_the_result = not (change.steps or change.arguments or change.whole)
    return changes_only_the_result or (suspect.mistake.cost == SMALL_COST and is_in_every_result)

"""Wrong versions of the search. Each changes one step of the right one."""

import heapq
from collections.abc import Callable
from typing import Any

from beamjudge.errors import OutOfTime
from beamjudge.tree import Path

from .._shared.callback_mistakes import Solve
from .._shared.callback_search import Beam, Split
from .._shared.callbacks import NextToken
from .._shared.overriding import overriding
from .search import PlainSearch

right = PlainSearch.solve


def scoring(first: float, extend: Callable[[float, float], float], lowest: bool = False) -> Solve:
    class Search(PlainSearch):
        first_score = first

        def extend(self, score: float, prob: float) -> float:
            return extend(score, prob)

        def ranked(self, hypotheses: Beam) -> Beam:
            return sorted(hypotheses, key=lambda hypothesis: hypothesis[0], reverse=not lowest)

    return Search.solve


def returning(result: Callable[[PlainSearch, Beam], Beam]) -> Solve:
    """`result` picks and orders the hypotheses, given the search and its last beam."""

    class Search(PlainSearch):
        def result(self, beam: Beam) -> list[Path]:
            return [path for _, path in result(self, beam)]

    return Search.solve


def without_front(count: Callable[[int], int]) -> Solve:
    """`count` gets the prompt's length."""
    return lambda prompt, *rest: [path[count(len(prompt)) :] for path in right(prompt, *rest)]


def with_width(more: int) -> Solve:
    return lambda *args: right(*args[:3], max(args[3] + more, 1), args[4])


def per_parent(count: Callable[[int], int], pooled: bool) -> Solve:
    class Search(PlainSearch):
        def advance(self, beam: Beam) -> Beam:
            kept = []
            for parent in beam:
                going, pruned, ended = self.split(self.ranked(self.children(*parent)))
                kept += (going + pruned)[: self.width if len(beam) == 1 else count(self.width)]
                self.finished += ended
            if len(kept) > 300:
                raise OutOfTime
            return self.ranked(kept)[: self.width if pooled else None]

    return Search.solve


def by_length(length: Callable[[Path, Path], float]) -> Solve:
    return returning(
        lambda search, beam: sorted(
            search.finished or beam, key=lambda h: -h[0] / max(length(h[1], search.prompt), 1)
        )
    )


def tie_orders(**steps: Any) -> list[Solve]:
    """For a mistake that makes ties of its own: a search for each usual way of settling them."""
    orders: list[Callable[[Any, Beam], Beam]] = [
        PlainSearch.ranked,
        lambda search, beam: sorted(beam, reverse=True),
        lambda search, beam: sorted(beam, key=lambda h: (-h[0], h[1])),
        lambda search, beam: sorted(beam, key=lambda h: h[0])[::-1],
    ]
    return [overriding(PlainSearch, ranked=ranked, **steps) for ranked in orders]


class TopChildrenOnly(PlainSearch):
    def children(self, score: float, path: Path) -> Beam:
        return self.ranked(super().children(score, path))[: self.width]


class CutBeforeSplit(PlainSearch):
    def split(self, candidates: Beam) -> Split:
        return super().split(candidates[: self.width])


class EndingsUseSlots(PlainSearch):
    def split(self, candidates: Beam) -> Split:
        return super().split(candidates[: self.width])[0], [], super().split(candidates)[2]


class Shrinking(CutBeforeSplit):
    def split(self, candidates: Beam) -> Split:
        kept, pruned, ended = super().split(candidates)
        self.width -= len(ended)
        return kept, pruned, ended


class SlotsHeldForGood(PlainSearch):
    def split(self, candidates: Beam) -> Split:
        kept, pruned, ended = super().split(candidates)
        return kept[: max(self.width - len(self.finished) - len(ended), 0)], pruned, ended


class EndingsCompete(PlainSearch):
    def advance(self, beam: Beam) -> Beam:
        children = [child for parent in beam for child in self.children(*parent)]
        going, _, self.finished = self.split(self.ranked(self.finished + children)[: self.width])
        return going


class EndingsGoOn(PlainSearch):
    def split(self, candidates: Beam) -> Split:
        return candidates[: self.width], [], super().split(candidates)[2]


class FirstEndingStops(PlainSearch):
    def done(self, beam: Beam) -> bool:
        return not beam or bool(self.finished)


class EnoughEndingsStop(PlainSearch):
    def done(self, beam: Beam) -> bool:
        return not beam or len(self.finished) >= self.width


class LeadingEndingStops(PlainSearch):
    def done(self, beam: Beam) -> bool:
        return not beam or any(score >= beam[0][0] for score, _ in self.finished)


class InOrderFound(PlainSearch):
    def advance(self, beam: Beam) -> Beam:
        kept, parents = super().advance(beam), [path for _, path in beam]
        if count := len(self.history[-1][2]):
            self.finished[-count:] = sorted(
                self.finished[-count:], key=lambda h: parents.index(h[1][:-1])
            )
        return kept

    def result(self, beam: Beam) -> list[Path]:
        return [path for _, path in self.finished or beam]


class HeapOrder(InOrderFound):
    def result(self, beam: Beam) -> list[Path]:
        heap: Beam = []
        for score, path in self.finished or beam:
            heapq.heappush(heap, (-score, path))
        return [path for _, path in heap]


class NormalisedEachStep(PlainSearch):
    def children(self, score: float, path: Path) -> Beam:
        length = len(path) + 1 - len(self.prompt)
        return [(total / length, child) for total, child in super().children(score, path)]


def free_ending(search: PlainSearch, score: float, path: Path) -> Beam:
    children = PlainSearch.children(search, score, path)
    return [(score if child[-1] == search.stop else total, child) for total, child in children]


def seeing(view: Callable[[Path, int], Path]) -> Solve:
    """`view` gets the sequence and the prompt's length, and gives what the model is shown."""

    def solve(prompt: list[int], model: NextToken, *rest: Any) -> Any:
        return right(prompt, lambda path: model(view(tuple(path), len(prompt))), *rest)

    return solve

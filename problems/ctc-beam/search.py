"""The search in named steps: for fairness checks, pictures and known mistakes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from beamjudge.authoring.steps import Method
from beamjudge.tree import Path

from .._shared.callbacks import far_apart
from .._shared.floats import log_or_minus_infinity

Frames = Sequence[Sequence[float]]
# The scores of the alignments that end in a blank, and of those that end in a label.
Parts = list[float]
Pool = dict[Path, Parts]
# A parent, a symbol, the prefix that they spell, and the score that this adds to it.
Contribution = tuple[Path, int, Path, float]
Answer = list[tuple[Path, float]]


class PrefixSearch(Method):
    def __init__(self, probs: Frames, width: int, blank: int) -> None:
        self.probs, self.width, self.blank = probs, width, blank
        # For each frame: the beam before it, and its prefixes, best first.
        self.beams: list[Pool] = []
        self.rankings: list[Answer] = []

    def run(self) -> Answer:
        beam = self.start()
        for frame in self.probs:
            self.beams.append(beam)
            beam = self.cut(self.pooled(self.contributions(beam, frame)))
        return [(prefix, self.add(*parts)) for prefix, parts in beam.items()]

    def start(self) -> Pool:
        return {(): [0.0, -math.inf]}

    def symbols(self, frame: Sequence[float]) -> Iterable[int]:
        return range(len(frame))

    log = staticmethod(log_or_minus_infinity)

    def contributions(self, beam: Pool, frame: Sequence[float]) -> Iterator[Contribution]:
        terms = [(symbol, self.log(frame[symbol])) for symbol in self.symbols(frame)]
        for prefix, parts in beam.items():
            total = self.add(*parts)
            before_blank, before_label = self.sources(parts[0], parts[1], total)
            for symbol, term in terms:
                if symbol == self.blank:
                    yield prefix, symbol, prefix, self.times(before_blank, term)
                elif prefix and symbol == prefix[-1]:
                    same, longer = self.repeat(parts[0], parts[1], total)
                    yield prefix, symbol, prefix, self.times(same, term)
                    yield prefix, symbol, (*prefix, symbol), self.times(longer, term)
                else:
                    yield prefix, symbol, (*prefix, symbol), self.times(before_label, term)

    def sources(self, in_blank: float, in_label: float, total: float) -> tuple[float, float]:
        """What a blank may follow, and what a different label may follow."""
        return total, total

    def repeat(self, in_blank: float, in_label: float, total: float) -> tuple[float, float]:
        """On the last label again: what stays with the prefix, and what makes it longer."""
        return in_label, in_blank

    def times(self, score: float, term: float) -> float:
        return score + term

    def add(self, a: float, b: float) -> float:
        high, low = (a, b) if a > b else (b, a)
        return high if low == -math.inf else high + math.log1p(math.exp(low - high))

    def pooled(self, contributions: Iterable[Contribution]) -> Pool:
        pool: Pool = {}
        for parent, symbol, prefix, score in contributions:
            parts, part = pool.setdefault(prefix, [-math.inf, -math.inf]), symbol != self.blank
            parts[part] = self.merge(parts[part], score, prefix != parent)
        return pool

    def merge(self, old: float, new: float, is_longer: bool) -> float:
        return self.add(old, new)

    def rank(self, parts: Parts) -> float:
        return self.add(*parts)

    def is_possible(self, score: float) -> bool:
        return score > -math.inf

    def cut(self, pool: Pool) -> Pool:
        scored = [(prefix, self.rank(parts)) for prefix, parts in pool.items()]
        ranked = sorted((pair for pair in scored if self.is_possible(pair[1])), key=lambda p: -p[1])
        self.rankings.append(ranked)
        return {prefix: pool[prefix] for prefix, _ in ranked[: self.width]}


def is_fair(probs: Frames, width: int, blank: int) -> bool:
    """Whether rounding can change neither the labels nor the twelfth digit of a score."""
    search = PrefixSearch.solved(probs, width, blank)
    cuts = [ranked[width - 1 : width + 1] for ranked in search.rankings if len(ranked) > width]
    if not all(far_apart(one[1], other[1]) for one, other in [*cuts, *pairwise(search.answer)]):
        return False
    # The log of a sum near 1 has few good digits, unless nothing was ever in doubt.
    return search.answer[0][1] < -0.05 or all(frame.count(0) == len(frame) - 1 for frame in probs)

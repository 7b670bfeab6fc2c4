"""Known mistakes in `ctc-beam`."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from beamjudge.errors import OutOfTime
from beamjudge.problem import Mistake
from beamjudge.tree import Path

from .._shared.floats import log_or_minus_infinity, single
from . import signs
from .search import BLANK, LABEL, Answer, Flow, Frames, Parts, Pool, PrefixSearch

Solve = Callable[[Frames, int, int], Answer]
right = PrefixSearch.solve


def on_repeat(split: Callable[[float, float, float], tuple[float, float]]) -> Solve:
    """`split` takes the blank part, the label part and their sum."""

    class Search(PrefixSearch):
        def repeat(self, in_blank: float, in_label: float) -> tuple[float, float]:
            return split(in_blank, in_label, self.add(in_blank, in_label))

    return Search.solve


def with_log(log: Callable[[float], float]) -> Solve:
    class Search(PrefixSearch):
        def terms(self, frame: Sequence[float]) -> dict[int, float]:
            return dict(enumerate(map(log, frame)))

    return Search.solve


def skipping_below(least: float) -> Solve:
    return with_log(lambda prob: math.log(prob) if prob >= least else -math.inf)


def on_result(change: Callable[[Answer], Answer], solve: Solve = right) -> Solve:
    return lambda probs, width, blank: change(solve(probs, width, blank))


def on_scores(change: Callable[[float], float], solve: Solve = right) -> Solve:
    return on_result(lambda result: [(labels, change(score)) for labels, score in result], solve)


class BestAlignment(PrefixSearch):
    def add(self, a: float, b: float) -> float:
        return max(a, b)


class Overwriting(PrefixSearch):
    def merge(self, old: float, new: float) -> float:
        return new


class OverwritingUnlessImpossible(PrefixSearch):
    def merge(self, old: float, new: float) -> float:
        return old if new == -math.inf else new


class RanksByLargerPart(PrefixSearch):
    def rank(self, parts: Parts) -> float:
        return max(parts)


class PrunesBeforeMerging(PrefixSearch):
    def pooled(self, beam: Pool, terms: dict[int, float]) -> Pool:
        flows = [flow for item in beam.items() for flow in self.flows(*item, terms)]
        pool: Pool = {}
        for prefix, part, score in sorted(flows, key=lambda flow: -flow[2])[: self.width]:
            parts = pool.setdefault(prefix, [-math.inf, -math.inf])
            parts[part] = self.add(parts[part], score)
        return pool


class PrunesParts(PrefixSearch):
    def cut(self, pool: Pool) -> Pool:
        scores = sorted((score for parts in pool.values() for score in parts), reverse=True)
        least = scores[: self.width][-1]
        kept = {key: [x if x >= least else -math.inf for x in pool[key]] for key in pool}
        return super().cut(kept)


class TopSymbols(PrefixSearch):
    def terms(self, frame: Sequence[float]) -> dict[int, float]:
        return dict(sorted(super().terms(frame).items(), key=lambda item: -item[1])[: self.width])


class Recovering(PrefixSearch):
    """A prefix that was pruned a frame ago and is spelt again gets its alignments back."""

    def pooled(self, beam: Pool, terms: dict[int, float]) -> Pool:
        pool = super().pooled(beam, terms)
        for prefix, parts in getattr(self, "previous", {}).items():
            if prefix in pool and prefix not in beam:
                for target, part, score in self.flows(prefix, parts, terms):
                    if target == prefix:
                        pool[prefix][part] = self.add(pool[prefix][part], score)
        self.previous = pool
        return pool


class AlignmentBeam(PrefixSearch):
    """Plain beam search over alignments, collapsed at the end."""

    def flows(self, prefix: Path, parts: Parts, terms: dict[int, float]) -> Iterator[Flow]:
        return (((*prefix, symbol), BLANK, parts[BLANK] + term) for symbol, term in terms.items())

    def run(self) -> Answer:
        texts: dict[Path, float] = {}
        for alignment, score in super().run():
            text = tuple(symbol for symbol, _ in groupby(alignment) if symbol != self.blank)
            texts[text] = self.add(texts.get(text, -math.inf), score)
        return sorted(texts.items(), key=lambda item: -item[1])


class KeepsImpossible(PrefixSearch):
    def possible(self, score: float) -> bool:
        return True


class Multiplying(PrefixSearch):
    nothing, certain = 0.0, 1.0

    def terms(self, frame: Sequence[float]) -> dict[int, float]:
        return dict(enumerate(frame))

    def times(self, score: float, term: float) -> float:
        return score * term

    def add(self, a: float, b: float) -> float:
        return a + b


class LeavesLogSpace(PrefixSearch):
    def add(self, a: float, b: float) -> float:
        return log_or_minus_infinity(math.exp(a) + math.exp(b))


class AddsLogs(PrefixSearch):
    def add(self, a: float, b: float) -> float:
        return max(a, b) if -math.inf in (a, b) else a + b


class BothPartsCertain(PrefixSearch):
    def pooled(self, beam: Pool, terms: dict[int, float]) -> Pool:
        if not self.history:
            beam[()][LABEL] = 0.0
        return super().pooled(beam, terms)


def prunes_at_the_end(probs: Frames, width: int, blank: int) -> Answer:
    if probs and (len(probs[0]) - 1) ** len(probs) > 10**5:
        raise OutOfTime
    return right(probs, 10**5, blank)[:width]


MISTAKES = [
    Mistake(
        "merges-across-blank", "repeats", "A blank separates repeats",
        "Your code appears to merge equal labels even with a blank between them. Runs are merged "
        "first and blanks dropped afterwards, which is how a text gets a double letter.",
        [on_repeat(lambda blank, label, both: (both, -math.inf))],
    ),
    Mistake(
        "repeats-without-blank", "repeats", "A blank separates repeats",
        "A label that directly follows itself appears to make your prefix longer. With no blank "
        "between, it only continues the run.",
        [on_repeat(lambda blank, label, both: (-math.inf, both)),
         on_repeat(lambda blank, label, both: (label, both))],
    ),
    Mistake(
        "wrong-part-on-repeat", "repeats", "Two numbers for each prefix",
        "When the last label comes again, some alignments appear to be lost, counted twice or sent "
        "the wrong way. Each goes to exactly one prefix, depending on how it ends.",
        [on_repeat(lambda blank, label, both: (-math.inf, blank)),
         on_repeat(lambda blank, label, both: (label, -math.inf)),
         on_repeat(lambda blank, label, both: (both, blank)),
         on_repeat(lambda blank, label, both: (blank, label))],
    ),
    Mistake(
        "best-alignment-only", "basics", "Sum, not max",
        "Each prefix appears to get the score of its best alignment. Its probability is the sum "
        "over all the alignments that spell it.",
        [BestAlignment.solve],
    ),
    Mistake(
        "overwrites-instead-of-adding", "basics", "Sum, not max",
        "When a prefix is reached twice in one frame, one contribution appears to replace the "
        "other. It can come both from itself and from the prefix one label shorter.",
        [Overwriting.solve, OverwritingUnlessImpossible.solve],
    ),
    Mistake(
        "adds-logs", "basics", "Adding in log space",
        "Your code appears to add the logs of alternative alignments, which multiplies their "
        "probabilities. Alternatives add as probabilities.",
        [AddsLogs.solve],
    ),
    Mistake(
        "counts-start-twice", "basics", "Two numbers for each prefix",
        "Every probability appears to be doubled. There is one empty alignment, so only one of the "
        "empty prefix's two parts starts at probability 1.",
        [BothPartsCertain.solve],
    ),
    Mistake(
        "prunes-before-merging", "pruning", "Merge, then prune",
        "Your slots appear to go to alignments, or to parts of a prefix, before they are added up. "
        "Several weak ones can make the best prefix, and together take one slot.",
        [AlignmentBeam.solve, PrunesBeforeMerging.solve, PrunesParts.solve],
    ),
    Mistake(
        "ranks-by-one-part", "pruning", "Merge, then prune",
        "Your prefixes appear to be ranked by the larger of their two parts. It is their sum "
        "that counts.",
        [RanksByLargerPart.solve],
    ),
    Mistake(
        "prunes-symbols", "pruning", "Merge, then prune",
        "Your code appears to try only the top beam_size symbols of each frame. That is a common "
        "shortcut, but an unlikely symbol still adds to a prefix that survives.",
        [TopSymbols.solve],
    ),
    Mistake(
        "skips-unlikely-symbols", "precision", "Zeros",
        "Your code appears to skip symbols below some small probability. Real decoders do, for "
        "speed, but here only a probability of exactly 0 rules a symbol out.",
        [skipping_below(1e-3), skipping_below(1e-10), skipping_below(1e-30)],
    ),
    Mistake(
        "keeps-pruned-alignments", "pruning", "What pruning loses",
        "Your scores appear to include alignments of prefixes that were pruned. That is nearer the "
        "true probability, but in this search they are gone after the frame that prunes them.",
        [Recovering.solve, prunes_at_the_end],
    ),
    Mistake(
        "blank-is-zero", "blanks", "Alignments and texts",
        "Your code appears to take symbol 0 for the blank, whatever `blank` says.",
        [lambda probs, width, blank: right(probs, width, 0)],
    ),
    Mistake(
        "keeps-impossible-prefixes", "zeros", "Zeros",
        "Your result appears to be padded with prefixes of probability 0. They are never kept, "
        "even when there is room.",
        [KeepsImpossible.solve],
        signs.holds_impossible,
    ),
    Mistake(
        "log-of-zero", "zeros", "Zeros",
        "Your code appears to take the log of a probability of 0, or of a small stand-in for it. "
        "No alignment goes through such a symbol.",
        [with_log(math.log), with_log(lambda prob: math.log(prob or 1e-300))],
        signs.trips_on_zero,
    ),
    Mistake(
        "underflows", "precision", "Adding in log space",
        "Your code appears to hold probabilities as plain floats, if only while adding two of "
        "them. Below about 1e-308 they lose digits and then become 0.",
        [on_scores(math.log, Multiplying.solve), LeavesLogSpace.solve],
        signs.underflows,
    ),
    Mistake(
        "returns-probabilities", "basics", "Adding in log space",
        "Your scores appear to be probabilities, or negated logs. A score is the natural log of a "
        "probability, so it is at most 0.",
        [Multiplying.solve, on_scores(lambda score: -score)],
    ),
    Mistake(
        "loses-precision", "precision", "Adding in log space",
        "Your scores are nearly right, but lose digits, as with float32, rounding, or an epsilon "
        "inside the log.",
        [on_scores(single), with_log(lambda prob: math.log(prob + 1e-10))],
        signs.is_nearly_right,
    ),
]  # fmt: skip

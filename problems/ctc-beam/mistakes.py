"""Known mistakes in `ctc-beam`."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.errors import OutOfTime
from beamjudge.problem import OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock
from beamjudge.tree import Path

from .._shared.distributions import softmax
from .._shared.floats import is_nearly_right, log_or_minus_infinity
from .._shared.search_mistakes import probabilities_as_logits
from .search import Answer, Contribution, Frames, Pool, PrefixSearch

NEVER = -math.inf


def on_scores(change: Callable[[float], float]) -> Change:
    return with_result(lambda result, args: [(labels, change(score)) for labels, score in result])


def on_frames(change: Callable[[Sequence[float]], list[float]]) -> Change:
    return with_arguments(probs=lambda args: [change(frame) for frame in args.probs])


def best_of(search: PrefixSearch, terms: Iterable[Contribution]) -> list[Contribution]:
    return sorted(terms, key=lambda term: -term[3])[: search.width]


def best_of_each_parent(search: PrefixSearch, terms: Iterable[Contribution]) -> Pool:
    by_parent = groupby(terms, key=lambda term: term[0])
    pool: Pool = search.right.pooled(t for _, each in by_parent for t in best_of(search, each))
    return pool


def cuts_parts(search: PrefixSearch, pool: Pool) -> Pool:
    scores = sorted((score for parts in pool.values() for score in parts), reverse=True)
    least = scores[: search.width][-1]
    beam: Pool = search.right.cut({p: [x if x >= least else NEVER for x in pool[p]] for p in pool})
    return beam


def recovers_pruned(search: PrefixSearch, pool: Pool) -> Pool:
    """A prefix that was pruned a frame ago and is spelt again gets its alignments back."""
    previous: Pool = vars(search).get("previous", {})
    back = {p: previous[p] for p in previous if p in pool and p not in search.beams[-1]}
    frame = search.probs[len(search.rankings)]
    for parent, symbol, prefix, score in search.contributions(back, frame):
        if prefix == parent:
            part = symbol != search.blank
            pool[prefix][part] = search.add(pool[prefix][part], score)
    vars(search)["previous"] = pool
    beam: Pool = search.right.cut(pool)
    return beam


def searches_alignments(probs: Frames, width: int, blank: int) -> Answer:
    """Plain beam search over alignments, which are collapsed only at the end."""
    add = PrefixSearch(probs, width, blank).add
    beam: Answer = [((), 0.0)]
    for frame in probs:
        terms = [(symbol, math.log(prob)) for symbol, prob in enumerate(frame) if prob]
        pool = [((*path, symbol), score + term) for path, score in beam for symbol, term in terms]
        beam = sorted(pool, key=lambda pair: -pair[1])[:width]
    texts: dict[Path, float] = {}
    for alignment, score in beam:
        text = tuple(symbol for symbol, _ in groupby(alignment) if symbol != blank)
        texts[text] = add(texts.get(text, NEVER), score)
    return sorted(texts.items(), key=lambda pair: -pair[1])


def prunes_at_the_end(probs: Frames, width: int, blank: int) -> Answer:
    if probs and (len(probs[0]) - 1) ** len(probs) > 10**5:
        raise OutOfTime
    return PrefixSearch(probs, 10**5, blank).run()[:width]


def top_symbols(ties_to_larger: bool) -> Change:
    def symbols(search: PrefixSearch, frame: Sequence[float]) -> list[int]:
        order = sorted(range(len(frame)), reverse=ties_to_larger)
        return sorted(order, key=lambda symbol: -frame[symbol])[: search.width]

    return with_steps(symbols=symbols)


def skipping_below(least: float) -> Change:
    return with_steps(log=lambda s, prob: math.log(prob) if prob >= least else NEVER)


def zero_cannot_go_on(search: PrefixSearch, beam: Pool, frame: Sequence[float]) -> Any:
    terms = search.right.contributions(beam, frame)
    return (term for term in terms if term[1] or search.blank == 0 or term[0] != term[2])


def without_runs(result: Answer, args: Any) -> Answer:
    return [(tuple(label for label, _ in groupby(labels)), score) for labels, score in result]


def holds_impossible(attempt: Attempt) -> bool:
    if attempt.error or len(attempt.got) <= len(attempt.expected):
        return False
    return all(score == -math.inf for _, score in attempt.got[len(attempt.expected) :])


def trips_on_zero(attempt: Attempt) -> bool:
    if not any(0 in frame for frame in attempt.args.probs):
        return False
    if attempt.error:
        return attempt.error == "ValueError"
    extra = attempt.got[len(attempt.expected) :]
    return bool(extra) and all(-math.inf < score < -15 for _, score in extra)


def underflows(attempt: Attempt) -> bool:
    if attempt.expected[-1][1] > -700:
        return False
    if attempt.error:
        return attempt.error in ("ValueError", "ZeroDivisionError", "IndexError")
    # Just the prefixes that a float can hold are left.
    left = sum(score > -math.inf for _, score in attempt.got)
    return left == sum(score > -745 for _, score in attempt.expected) < len(attempt.expected)


MISTAKES = [
    Mistake(
        "merges-across-blank", "repeats", "A blank separates repeats",
        "Your code appears to merge equal labels even when there is a blank between them. Merge "
        "equal neighbours first, and remove the blanks afterwards. That is how a text gets a "
        "double letter.",
        [with_steps(repeat=lambda s, blank, label, both: (both, NEVER)),
         with_result(without_runs)],
    ),
    Mistake(
        "repeats-without-blank", "repeats", "A blank separates repeats",
        "Your code appears to make a prefix longer when a label directly follows the same label. "
        "With no blank between them, the two are merged, and the prefix stays the same.",
        [with_steps(repeat=lambda s, blank, label, both: (NEVER, both)),
         with_steps(repeat=lambda s, blank, label, both: (label, both))],
    ),
    Mistake(
        "wrong-part-on-repeat", "repeats", OTHER_MISTAKES,
        "When a prefix's last label comes again, your code appears to lose some alignments, count "
        "them twice, or give them to the wrong prefix. Those that end in a blank make the prefix "
        "longer. The others do not.",
        [with_steps(repeat=lambda s, blank, label, both: (NEVER, blank)),
         with_steps(repeat=lambda s, blank, label, both: (label, NEVER)),
         with_steps(repeat=lambda s, blank, label, both: (both, blank)),
         with_steps(repeat=lambda s, blank, label, both: (blank, label))],
    ),
    Mistake(
        "extends-one-part", "basics", OTHER_MISTAKES,
        "Your code appears to use only one of a prefix's two totals when it adds a blank or a "
        "different label. Those symbols can follow any alignment, whether it ends in a blank or in "
        "a label.",
        [with_steps(sources=lambda s, blank, label, both: (blank, both)),
         with_steps(sources=lambda s, blank, label, both: (both, blank))],
    ),
    Mistake(
        "best-alignment-only", "basics", "Add, do not replace",
        "Each prefix appears to get the score of its best alignment. Its probability is the sum "
        "over all the alignments that spell it.",
        [with_steps(add=lambda s, a, b: max(a, b))],
    ),
    Mistake(
        "overwrites-instead-of-adding", "basics", "Add, do not replace",
        "When a prefix is reached twice in one frame, one contribution appears to replace the "
        "other. It can come both from itself and from the prefix one label shorter.",
        [with_steps(merge=lambda s, old, new, is_longer: new),
         with_steps(merge=lambda s, old, new, is_longer: old if new == NEVER else new),
         with_steps(merge=lambda s, old, new, is_longer: new if is_longer else s.add(old, new)),
         with_steps(merge=lambda s, old, new, is_longer: s.add(old, new) if is_longer else new)],
    ),
    Mistake(
        "adds-logs", "basics", "Adding probabilities that are stored as logs",
        "Your code appears to add the logs of different alignments. That multiplies their "
        "probabilities. You need to add the probabilities themselves.",
        [with_steps(add=lambda s, a, b: max(a, b) if NEVER in (a, b) else a + b)],
    ),
    Mistake(
        "counts-start-twice", "basics", OTHER_MISTAKES,
        "Every probability appears to be doubled. There is only one empty alignment, so only one "
        "of the empty prefix's two totals starts at probability 1.",
        [with_steps(start=lambda s: {(): [0.0, 0.0]})],
    ),
    Mistake(
        "prunes-before-merging", "pruning", "Add first, then prune",
        "Your code appears to prune alignments, or parts of a prefix, before it adds them up. "
        "Several unlikely ones can add up to the best prefix, and together they need only one "
        "place in the beam.",
        [searches_alignments, with_steps(pooled=lambda s, terms: s.right.pooled(best_of(s, terms))),
         with_steps(cut=cuts_parts), with_steps(pooled=best_of_each_parent)],
    ),
    Mistake(
        "ranks-by-one-part", "pruning", "Add first, then prune",
        "Your code appears to rank each prefix by the larger of its two totals. Rank it by their "
        "sum.",
        [with_steps(rank=lambda s, parts: max(parts))],
    ),
    Mistake(
        "keeps-the-worst", "pruning", OTHER_MISTAKES,
        "Your beam appears to keep the lowest scores. A sort puts the smallest first, and the best "
        "log-probability is the largest.",
        [with_steps(rank=lambda s, parts: -s.add(*parts) if max(parts) > NEVER else NEVER)],
    ),
    Mistake(
        "prunes-symbols", "pruning", "Add first, then prune",
        "Your code appears to try only the top beam_size symbols of each frame. That is a common "
        "shortcut, but a less likely symbol can still add probability to a prefix that is kept.",
        [top_symbols(ties_to_larger=False), top_symbols(ties_to_larger=True)],
    ),
    Mistake(
        "skips-unlikely-symbols", "precision", OTHER_MISTAKES,
        "Your code appears to skip symbols below some small probability. Real decoders do that for "
        "speed, but here you may skip a symbol only if its probability is exactly 0.",
        [skipping_below(least) for least in (1e-3, 1e-10, 1e-30)], cost=SMALL_COST,
    ),
    Mistake(
        "keeps-pruned-alignments", "pruning", OTHER_MISTAKES,
        "Your scores appear to include alignments of prefixes that were pruned. That is closer to "
        "the true probability, but in this search a pruned prefix's alignments are lost.",
        [with_steps(cut=recovers_pruned), prunes_at_the_end],
    ),
    Mistake(
        "blank-is-zero", "blanks", OTHER_MISTAKES,
        "Your code appears to treat symbol 0 as the blank, whatever the argument `blank` says.",
        [with_arguments(blank=lambda args: 0)],
    ),
    Mistake(
        "label-zero-is-false", "blanks", OTHER_MISTAKES,
        "Your code appears to treat a last label of 0 as no label, as `if last:` does. Two 0s in a "
        "row are then not merged. When the blank is another symbol, 0 is an ordinary label.",
        [with_steps(contributions=zero_cannot_go_on)],
    ),
    Mistake(
        "keeps-impossible-prefixes", "zeros", "Zeros",
        "Your result appears to include prefixes of probability 0. Never keep them, even when the "
        "beam has room.",
        [with_steps(is_possible=lambda s, score: True)],
        holds_impossible, cost=SMALL_COST,
    ),
    Mistake(
        "log-of-zero", "zeros", "Zeros",
        "Your code appears to take the log of a probability of 0, or of a tiny number in its "
        "place. An alignment that uses such a symbol is impossible.",
        [with_steps(log=lambda s, prob: math.log(prob)),
         with_steps(log=lambda s, prob: math.log(prob or 1e-300))],
        trips_on_zero, cost=SMALL_COST,
    ),
    Mistake(
        "underflows", "precision", "Adding probabilities that are stored as logs",
        "Your code appears to hold probabilities as plain floats, if only while adding two of "
        "them. Below about 1e-308 they lose digits and then become 0.",
        [with_steps(times=lambda s, a, b: log_or_minus_infinity(math.exp(a) * math.exp(b))),
         with_steps(add=lambda s, a, b: log_or_minus_infinity(math.exp(a) + math.exp(b)))],
        underflows, cost=SMALL_COST,
    ),
    Mistake(
        "returns-probabilities", "basics", OTHER_MISTAKES,
        "Your scores appear to be probabilities, or negated logs. A score is the natural log of a "
        "probability, so it is at most 0.",
        [on_scores(math.exp), on_scores(lambda score: -score)], cost=SMALL_COST,
    ),
    Stock(
        "loses-precision", "precision", OTHER_MISTAKES,
        [with_steps(log=lambda s, prob: math.log(prob + 1e-10))], is_nearly_right,
        "Your scores appear to lose digits, as with float32, rounding, or an epsilon inside the "
        "log. They need float64 throughout.",
    ),
    probabilities_as_logits(
        "basics", OTHER_MISTAKES,
        on_frames(softmax), on_frames(lambda frame: [math.exp(p) for p in frame]),
    ),
    Stock("greedy-search", "pruning", OTHER_MISTAKES),
    Stock("wrong-width", "pruning", OTHER_MISTAKES, off_by_one="beam_size"),
    Mistake(
        "wrong-form", "basics", OTHER_MISTAKES,
        "Your result appears to have the wrong form. Return a list of [labels, score] pairs: one "
        "for each prefix in the last beam, best first.",
        [with_result(lambda result, args: result[0]), with_result(lambda result, args: result[:1]),
         with_result(lambda result, args: result[::-1]),
         with_result(lambda result, args: [pair[::-1] for pair in result]),
         with_result(lambda result, args: [labels for labels, _ in result])], cost=SMALL_COST,
    ),
]  # fmt: skip

"""Known mistakes in `batched-beam`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from beamjudge.authoring.steps import Change, with_result, with_steps
from beamjudge.compare import agree
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

from .._shared.search_mistakes import drops_stop_token
from .models import Array
from .problem import excess_calls
from .search import ArraySearch, Beam, StepFn, top


def scoring(log_probs: Callable[[Array], Array]) -> Change:
    return with_steps(log_probs=lambda search, logits: log_probs(logits))


def on_beams(change: Callable[[Beam], Any]) -> Change:
    return with_result(lambda beams, args: [change(beam) for beam in beams])


def below_peak(logits: Array) -> Array:
    return np.asarray(logits - logits.max(axis=1, keepdims=True))


def softmax(logits: Array) -> Array:
    return np.asarray(np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True))


def unshifted(logits: Array) -> Array:
    return np.asarray(logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)))


def tiled(search: ArraySearch, rows: Array) -> Array:
    return np.concatenate([rows] * search.width)


def best_child_each(search: ArraySearch, totals: Array) -> Any:
    if len(search.history) > 1:
        totals = np.where(totals == totals.max(axis=1, keepdims=True), totals, -math.inf)
    return search.right.select(totals)


def one_pool(search: ArraySearch, totals: Array) -> tuple[Array, Array]:
    return np.divmod(top(totals.reshape(1, -1), len(totals))[0], totals.shape[1])


def when_finished(row: Callable[[Array, Array], Any]) -> Change:
    """`row` gets the log-probabilities and a mask of the stop token, and gives finished rows'."""

    def frozen(search: ArraySearch, log_probs: Array) -> Array:
        is_stop = np.arange(log_probs.shape[1]) == search.stop
        return np.where(search.finished[:, None], row(log_probs, is_stop), log_probs)

    return with_steps(frozen=frozen)


def ended(search: ArraySearch) -> Array:
    """By item and slot."""
    return np.asarray(search.finished | (search.scores == -math.inf)).reshape(search.batch, -1)


def with_earlier_finished(search: ArraySearch, item: int) -> Beam:
    rows = slice(item * search.width, (item + 1) * search.width)
    earlier = [pair for step in search.history for pair in zip(step.paths[rows], step.scores[rows])]
    aside = [(path, score) for path, score in earlier if search.stop in path and score > -math.inf]
    return sorted(aside + search.right.beam(item), key=lambda pair: -pair[1])


def item_by_item(model: StepFn, tokens: Array, cache: Array, *rest: int) -> Any:
    return [ArraySearch.solve(model, tokens[[i]], cache[[i]], *rest)[0] for i in range(len(tokens))]


def one_call_more(result: Any, args: Any) -> Any:
    args.step_fn(args.tokens, args.cache)
    return result


def has_empty_slots(attempt: Attempt) -> bool:
    real = [[pair for pair in beam if pair[1] > -1e8] for beam in attempt.got or ()]
    return agree(real, attempt.expected) and real != attempt.got


def is_padded(attempt: Attempt) -> bool:
    stop = attempt.args.stop_id
    cut = [
        [[path[: path.index(stop) + 1] if stop in path else path, score] for path, score in beam]
        for beam in attempt.got or ()
    ]
    return agree(cut, attempt.expected) and cut != attempt.got


def repeats_itself(attempt: Attempt) -> bool:
    """Every beam is copies of one hypothesis."""
    beams = attempt.got or [[]]
    return all(len(beam) > 1 and beam.count(beam[0]) == len(beam) for beam in beams)


CACHE_OF_FIRST_ITEM = with_steps(next_cache=lambda s, cache, parents: cache[parents % s.width])
ALL_OF_FIRST_ITEM = with_steps(parent_rows=lambda s, parents: parents % s.width)
NEVER_FROZEN = when_finished(lambda log_probs, is_stop: log_probs)
NEVER_TRIMMED = with_steps(trimmed=lambda s, path: path)
STOPS_WHEN_ALL_FINISH = with_steps(is_done=lambda s: s.finished.all())
DROPS_FINISHED = when_finished(lambda log_probs, is_stop: -math.inf)
SETS_ASIDE = DROPS_FINISHED & with_steps(beam=with_earlier_finished)

MISTAKES = [
    Mistake(
        "skips-log-softmax", "basics", "Logits are not log-probabilities",
        "Your code appears to add up logits, or probabilities, as if they were log-probabilities. "
        "Logits from different rows cannot be compared. Take the log-softmax of each row first.",
        [scoring(np.copy), scoring(below_peak), scoring(lambda x: softmax(below_peak(x)))],
    ),
    Mistake(
        "normalises-wrong-axis", "basics", OTHER_MISTAKES,
        "Your log-softmax appears to combine numbers from different rows. Take it along each row "
        "separately.",
        [scoring(lambda x: unshifted(x.reshape(1, -1) - x.max()).reshape(x.shape)),
         scoring(lambda x: unshifted(below_peak(x.T)).T)],
    ),
    Mistake(
        "unstable-softmax", "logits", "Logits are not log-probabilities",
        "Your log-softmax appears to compute numbers that are too large or too small for a float. "
        "exp(800) becomes infinity and exp(-800) becomes 0, but such logits still have ordinary "
        "log-probabilities.",
        [scoring(unshifted), scoring(lambda x: np.log(softmax(x))),
         scoring(lambda x: np.log(softmax(below_peak(x)))),
         scoring(lambda x: unshifted(x - x.max()))], cost=SMALL_COST,
    ),
    Stock(
        "loses-precision", "basics", OTHER_MISTAKES,
        [with_steps(totals=lambda s, log_probs: s.right.totals(log_probs).astype(np.float32))],
    ),
    Mistake(
        "identical-beams", "basics", "The first step",
        "Your beam appears to start with beam_size copies of the prompt, all with the same score, "
        "so they all choose the same token. A beam begins as one hypothesis.",
        [with_steps(empty_score=lambda s: 0.0)],
        repeats_itself,
    ),
    Mistake(
        "keeps-empty-slots", "logits", "The first step",
        "Your result appears to include slots that hold no real hypothesis. With few possible "
        "tokens, a beam has fewer than beam_size.",
        [with_steps(is_real=lambda s, score: True), with_steps(empty_score=lambda s: -1e9),
         with_steps(empty_score=lambda s: -1e30)],
        has_empty_slots, cost=SMALL_COST,
    ),
    Mistake(
        "prunes-per-beam", "basics", OTHER_MISTAKES,
        "Each row appears to keep its own best token. Compare all of an item's candidates "
        "together. Two of the best may have the same parent.",
        [with_steps(select=best_child_each)], cost=LARGE_COST,
    ),
    Mistake(
        "keeps-the-worst", "basics", OTHER_MISTAKES,
        "Your beam appears to keep the lowest scores. A sort puts the smallest first, and the best "
        "log-probability is the largest.",
        [with_steps(select=lambda s, x: s.right.select(np.where(x > -math.inf, -x, x)))],
    ),
    Mistake(
        "cache-not-reordered", "parents", "Rows follow their parents",
        "Your cache rows appear to stay where they are when you choose the new beam. A hypothesis "
        "then continues with another hypothesis's cache. It needs its parent's row.",
        [with_steps(next_cache=lambda s, cache, parents: cache)],
    ),
    Mistake(
        "stale-cache", "parents", OTHER_MISTAKES,
        "Your code appears to pass the model the cache that it began with, so the model forgets "
        "what was generated. Each call returns the cache for the next.",
        [with_steps(next_cache=lambda s, cache, parents: s.cache[parents])],
    ),
    Mistake(
        "tokens-not-reordered", "parents", OTHER_MISTAKES,
        "Your code appears to build each sequence from the tokens that were chosen in one slot. A "
        "hypothesis's parent may be in a different slot, and its earlier tokens must come from "
        "that parent.",
        [with_steps(next_paths=lambda s, parents: s.right.next_paths(np.arange(len(parents))))],
    ),
    Mistake(
        "parents-lack-offset", "batches", "Keeping the items separate",
        "Your code appears to use a parent's slot within its item as a row number in the whole "
        "batch. Every item then continues from the first item's rows.",
        [CACHE_OF_FIRST_ITEM, ALL_OF_FIRST_ITEM, ALL_OF_FIRST_ITEM & STOPS_WHEN_ALL_FINISH,
         CACHE_OF_FIRST_ITEM
         & with_steps(next_paths=lambda s, parents: s.right.next_paths(parents % s.width))],
    ),
    Mistake(
        "interleaves-items", "batches", "Keeping the items separate",
        "Your code appears to lay the rows out as a, b, a, b and then read them as a, a, b, b, so "
        "items get each other's prompts.",
        [with_steps(spread=tiled),
         with_steps(spread=lambda s, a: tiled(s, a) if a.ndim > 1 else s.right.spread(a)),
         with_steps(spread=lambda s, a: tiled(s, a) if a.ndim == 1 else s.right.spread(a))],
    ),
    Mistake(
        "items-compete", "batches", OTHER_MISTAKES,
        "Your code appears to take the best candidates of the whole batch. Each item has its own "
        "candidates and its own beam.",
        [with_steps(select=one_pool)],
    ),
    Mistake(
        "extends-finished", "finishing", "Finished rows",
        "Your code appears to keep extending a finished hypothesis, so its tokens or its score "
        "change. It must stay a candidate exactly as it was.",
        [NEVER_FROZEN & NEVER_TRIMMED, NEVER_FROZEN,
         when_finished(lambda log_probs, is_stop: np.where(is_stop, log_probs, -math.inf))],
    ),
    Mistake(
        "clones-finished", "finishing", OTHER_MISTAKES,
        "A finished hypothesis appears to become a candidate once for every token, so its copies "
        "fill the beam. It must be only one candidate.",
        [when_finished(lambda log_probs, is_stop: 0.0)],
    ),
    Mistake(
        "loses-finished", "finishing", OTHER_MISTAKES,
        "A finished hypothesis appears to be lost at the next step. It is not extended, but it is "
        "still a candidate, with the score that it has.",
        [DROPS_FINISHED & with_steps(is_done=lambda s: ended(s).all())],
    ),
    Mistake(
        "finished-not-reordered", "finishing", OTHER_MISTAKES,
        "Your finished flags appear to stay with the slot. When a finished hypothesis moves or is "
        "dropped, the one that takes its slot is wrongly treated as finished.",
        [with_steps(next_finished=lambda s, parents: s.finished | (s.tokens == s.stop))],
    ),
    Mistake(
        "finished-do-not-compete", "finishing", OTHER_MISTAKES,
        "Your finished hypotheses appear to be moved out of the beam. Some searches do that, but "
        "here each stays in the beam, and competes for its slot at every step.",
        [SETS_ASIDE, SETS_ASIDE & with_result(lambda beams, a: [b[: a.beam_size] for b in beams])],
        right_for="callback-beam",
    ),
    Mistake(
        "finished-never-pushed-out", "finishing", OTHER_MISTAKES,
        "Your finished hypotheses appear never to be dropped, so fewer slots are left for the "
        "others. Some searches do that, but here a better candidate replaces a finished one.",
        [with_steps(select=lambda s, totals: s.right.select(totals + 1e6 * s.finished[:, None]))
         & on_beams(lambda beam: sorted(beam, key=lambda pair: -pair[1]))],
        right_for="shrinking-beam",
    ),
    Mistake(
        "stops-too-early", "finishing", OTHER_MISTAKES,
        "Your search appears to end while some hypotheses are unfinished. Until the steps run out, "
        "it must continue while any hypothesis of any item is unfinished.",
        [with_steps(is_done=lambda s: ended(s).all(axis=1).any()),
         with_steps(is_done=lambda s: s.finished.any()),
         with_steps(is_done=lambda s: ended(s)[:, 0].all())],
    ),
    Mistake(
        "prompt-can-finish", "finishing", OTHER_MISTAKES,
        "Your code appears to treat a prompt that ends in the stop token as finished. Only a "
        "generated stop token finishes a hypothesis.",
        [with_steps(first_finished=lambda s: s.tokens == s.stop),
         with_result(lambda beams, a: [[([], 0.0)] if token == a.stop_id else beam
                                       for token, beam in zip(a.tokens, beams)])],
    ),
    Mistake(
        "keeps-padding", "finishing", OTHER_MISTAKES,
        "Your finished sequences appear to have extra tokens (padding) after the stop token. Each "
        "must end at its stop token.",
        [NEVER_TRIMMED, NEVER_TRIMMED & STOPS_WHEN_ALL_FINISH],
        is_padded, cost=SMALL_COST,
    ),
    drops_stop_token(
        "finishing", OTHER_MISTAKES,
        with_steps(trimmed=lambda s, path: path[: (*path, s.stop).index(s.stop)]),
    ),
    Mistake(
        "too-many-calls", "calls", OTHER_MISTAKES,
        "Your code calls the model more than max_steps times. Perhaps it calls once for each item "
        "or hypothesis, or once more at the start or the end. One call can take every row of every "
        "item.",
        [item_by_item, with_result(one_call_more)],
        lambda attempt: agree(attempt.got, attempt.expected) and bool(excess_calls(attempt)),
    ),
    Mistake(
        "softmax-twice", "basics", OTHER_MISTAKES,
        "Your code appears to take a softmax, and then a log-softmax of those probabilities. That "
        "makes them more equal than they should be. Take only one log-softmax of the logits.",
        [scoring(lambda x: unshifted(softmax(below_peak(x))))],
    ),
    Mistake(
        "forgets-parent-score", "basics", OTHER_MISTAKES,
        "Your code appears to score a candidate by its last token only. Its score must be the "
        "parent's score plus the token's log-probability.",
        [with_steps(totals=lambda s, log_probs: log_probs + np.log(s.scores > -math.inf)[:, None])],
    ),
    Stock("greedy-search", "basics", OTHER_MISTAKES),
    Stock("wrong-width", "basics", OTHER_MISTAKES, off_by_one="beam_size"),
    Stock(
        "steps-off-by-one", "basics", OTHER_MISTAKES, off_by_one="max_steps",
        explanation="Your search appears to take one step more or fewer than max_steps. The first "
        "call to the model is the first step.",
    ),
    Mistake(
        "keeps-prompt-token", "basics", OTHER_MISTAKES,
        "Your sequences appear to begin with the prompt's last token. Return only the tokens that "
        "were generated.",
        [with_result(lambda beams, args: [[((token, *path), score) for path, score in beam]
                                          for token, beam in zip(args.tokens, beams)])],
        cost=SMALL_COST,
    ),
    Mistake(
        "wrong-form", "basics", OTHER_MISTAKES,
        "Your result appears to have the wrong form. For each item, return a list of [tokens, "
        "score] pairs: one for each hypothesis in its last beam, best first.",
        [on_beams(lambda beam: beam[0]), on_beams(lambda beam: beam[:1]),
         on_beams(lambda beam: beam[::-1]), on_beams(lambda beam: [pair[::-1] for pair in beam]),
         on_beams(lambda beam: [path for path, _ in beam])], cost=SMALL_COST,
    ),
]  # fmt: skip

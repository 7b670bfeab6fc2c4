"""The mistakes that can be made in `callback-beam` and in its variants."""

import math
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any

from beamjudge.authoring.steps import Change, with_result, with_steps
from beamjudge.compare import close
from beamjudge.problem import OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

from . import callback_changes as wrong
from .callback_search import CallbackSearch
from .callbacks import log_prob
from .distributions import softmax
from .floats import log_or_minus_infinity, single
from .scored_results import sequences_in, unexpected
from .search_mistakes import ONE_NARROWER, drops_stop_token, probabilities_as_logits

# Scoring a sequence afresh costs a model call a token, so signs do not read long ones.
_MOST_STEPS = 30
_UNDERFLOW = -708
# A product has reached 0.0 long before this, so what first goes wrong here is some other floor.
_FAR_BELOW = -3000


def _log_prob(attempt: Attempt, sequence: list[int]) -> float:
    return log_prob(attempt.args.next_token_fn, attempt.args.input_seq, sequence)


def _underflows(attempt: Attempt) -> bool:
    """Whether the first sequence that goes wrong has a probability too small for a float."""
    prompt, model = attempt.args.input_seq, attempt.args.next_token_fn
    # A subnormal probability trips up other mistakes too, such as clamping.
    if attempt.args.max_token > _MOST_STEPS or any(0 < prob < 1e-305 for prob in model(prompt)):
        return False
    right = sequences_in(attempt.expected)
    if attempt.error == "ValueError" or "-inf" in repr(attempt.got):
        return any(_log_prob(attempt, sequence) < _UNDERFLOW for sequence in right[-2:])
    pairs = zip_longest(right, sequences_in(attempt.got or right))
    missed = next((sequence for sequence, yours in pairs if sequence != yours), None)
    if missed is None or len(right) == 1:
        return False
    return _FAR_BELOW < _log_prob(attempt, missed) < _UNDERFLOW


def _is_a_close_call(attempt: Attempt) -> bool:
    """Whether two scores differ by so little that float32 could put either first."""
    prompt, model, steps, width, stop, *_ = attempt.args
    # Among the many scores of a long search, some two are always close.
    if attempt.error or attempt.got == attempt.expected or steps > _MOST_STEPS:
        return False
    search = CallbackSearch.solved(prompt, model, steps, width, stop)
    last_step = search.history[-1].kept if search.history else []
    scores = sorted(score for score, _ in search.finished + last_step)
    return any(
        not close(*pair) and math.isclose(*pair, rel_tol=1e-6)
        for pair in (*search.contests, *pairwise(scores))
    )


def _takes_impossible_tokens(attempt: Attempt) -> bool:
    prompt, steps = attempt.args.input_seq, attempt.args.max_token
    if attempt.error or steps > _MOST_STEPS:
        return False
    extra = unexpected(attempt.got, attempt.expected)[0][:20]
    return bool(extra) and all(
        sequence[: len(prompt)] == prompt
        and len(sequence) <= len(prompt) + steps
        and _log_prob(attempt, sequence) == -math.inf
        for sequence in extra
    )


def _runs_past_the_stop(attempt: Attempt) -> bool:
    start, stop = len(attempt.args.input_seq), attempt.args.stop_word_id
    return any(stop in sequence[start:-1] for sequence in sequences_in(attempt.got or []))


IN_EVERY_VARIANT: list[Mistake | Stock] = [
    Mistake(
        "multiplies-probabilities", "precision", OTHER_MISTAKES,
        "Your code appears to multiply probabilities, or to take exp() of scores. A very small "
        "result becomes 0.0, and then unlikely sequences can no longer be scored or compared. Add "
        "logs instead.",
        [with_steps(extend=wrong.multiplied)],
        _underflows, cost=SMALL_COST,
    ),
    Stock(
        "loses-precision", "precision", OTHER_MISTAKES,
        explanation="Your code appears to lose digits, as float32 or rounding does. Scores and "
        "probabilities need float64: in PyTorch, make their tensors with dtype=torch.float64.",
        variants=[with_steps(extend=wrong.in_float32) & wrong.FLOAT32_ROWS,
                  with_steps(extend=lambda s, score, prob: single(score + s.log(prob)))],
        sign=_is_a_close_call,
    ),
    Stock("floors-scores", "precision", OTHER_MISTAKES),
    Stock("cache-key-collides", "edges", OTHER_MISTAKES),
    Mistake(
        "adds-probabilities", "basics", OTHER_MISTAKES,
        "Your code appears to add the probabilities themselves, so every extra token raises the "
        "score. The model gives probabilities. Add their logs.",
        [with_steps(log=lambda s, prob: prob)],
    ),
    probabilities_as_logits(
        "basics", OTHER_MISTAKES,
        with_steps(choices=lambda s, row: enumerate(softmax(row))),
        with_steps(choices=lambda s, row: [
            (token, prob) for token, prob in enumerate(softmax(row)) if row[token]]),
    ),
    Mistake(
        "log-of-zero", "edges", OTHER_MISTAKES,
        "Your code appears to score tokens whose probability is 0. Zero has no log. Using −inf, "
        "or adding a tiny number, still lets an impossible sequence into the search. Skip those "
        "tokens.",
        [wrong.taking_zeros(math.log), wrong.taking_zeros(log_or_minus_infinity),
         *map(wrong.adding_epsilon, [1e-12, 1e-10, 1e-9]),
         wrong.taking_zeros(lambda prob: math.log(prob) if prob else -1e9),
         wrong.taking_zeros(lambda prob: math.log(max(prob, 1e-12)))],
        _takes_impossible_tokens, cost=SMALL_COST,
    ),
    Mistake(
        "overwrites-parent-score", "basics", OTHER_MISTAKES,
        "Your code appears to change a sequence's score inside the loop over tokens. Then each "
        "token's score includes those of the tokens tried before it.",
        [with_steps(children=wrong.running_total)],
    ),
    Mistake(
        "miscounts-parent-score", "basics", OTHER_MISTAKES,
        "When your code extends a sequence, it appears to leave out that sequence's score, or to "
        "add it twice. The new score is the old score plus one log-probability.",
        [with_steps(extend=lambda s, score, prob: s.log(prob)),
         with_steps(extend=lambda s, score, prob: 2 * score + s.log(prob))],
    ),
    Mistake(
        "model-sees-part", "edges", OTHER_MISTAKES,
        "Your code appears to show the model only part of the sequence. Its answer depends on "
        "everything so far, prompt included.",
        [with_steps(ask=lambda s, path: s.model(path[-1:])),
         with_steps(ask=lambda s, path: s.model(path[len(s.prompt) :]))],
    ),
    Stock(
        "wrong-step-count", "edges", OTHER_MISTAKES,
        [wrong.taking_steps(lambda steps, prompt: steps - prompt)], off_by_one="max_token",
        explanation="Your search appears to take too many steps or too few. It adds at most "
        "max_token tokens: the stop token is one of them, and the prompt's tokens are not.",
    ),
    Mistake(
        "prompt-can-finish", "edges", OTHER_MISTAKES,
        "Your code appears to treat a stop token in the prompt as the end of the sequence. Only a "
        "generated stop token finishes a sequence.",
        [with_steps(start=wrong.prompt_can_finish),
         with_steps(by_ending=wrong.by_stop_anywhere)],
        cost=SMALL_COST,
    ),
    Mistake(
        "width-exceeds-vocabulary", "edges", OTHER_MISTAKES,
        "Your code appears to fail when the beam is wider than the vocabulary. A step can have "
        "fewer candidates than the beam has places, and topk or argpartition cannot take more "
        "than there are.",
        [*map(wrong.needing_enough_tokens, [RuntimeError, ValueError, IndexError])],
        cost=SMALL_COST,
    ),
    Mistake(
        "drops-prompt", "basics", OTHER_MISTAKES,
        "Your sequences appear to lack the prompt, or a part of it. Each must begin with the "
        "whole prompt.",
        [with_steps(front=lambda s: ())],
        cost=SMALL_COST,
    ),
    drops_stop_token("basics", OTHER_MISTAKES, with_steps(generated=wrong.without_stop)),
    Stock("mutates-input", "basics", OTHER_MISTAKES),
]  # fmt: skip

WITH_SCORES = [
    Mistake(
        "returns-probabilities", "basics", OTHER_MISTAKES,
        "Your scores appear to be probabilities. Return their natural logs.",
        [with_steps(reported_score=lambda s, score, path: math.exp(score))],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-costs", "basics", OTHER_MISTAKES,
        "Your scores appear to have the wrong sign. If you negate them for a heap or a sort, "
        "negate them again in the result.",
        [with_steps(reported_score=lambda s, score, path: -score)],
        cost=SMALL_COST,
    ),
    Mistake(
        "wrong-pair-form", "basics", OTHER_MISTAKES,
        "Your result appears to give each score before its sequence, or no scores at all. Each "
        "entry is a pair: the sequence, and then its score.",
        [with_steps(entry=lambda s, sequence, score: (score, sequence)),
         with_steps(entry=lambda s, sequence, score: sequence)],
        cost=SMALL_COST,
    ),
]  # fmt: skip

_IN_SOME: list[Mistake | Stock] = [
    Mistake(
        "returns-pairs", "basics", OTHER_MISTAKES,
        "Your code appears to return a score along with each sequence. In this problem, the "
        "result has no scores.",
        [with_steps(entry=lambda s, sequence, score: (sequence, score)),
         with_steps(entry=lambda s, sequence, score: (score, sequence)),
         with_steps(entry=lambda s, sequence, score: (sequence, -score)),
         with_steps(entry=lambda s, sequence, score: (-score, sequence)),
         with_steps(entry=lambda s, sequence, score: (sequence, math.exp(score)))],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-only-best", "basics", OTHER_MISTAKES,
        "Your code appears to return only its best result. Return a list of results, best first.",
        [with_result(lambda result, args: result[0])],
        cost=SMALL_COST,
    ),
    Mistake(
        "unsorted-results", "basics", OTHER_MISTAKES,
        "Your results do not appear to be sorted by score, best first. A sequence that finishes "
        "later can score higher.",
        [with_steps(in_order=wrong.as_found), with_steps(in_order=wrong.in_heap_order),
         with_steps(in_order=lambda s, contenders: contenders),
         with_steps(in_order=lambda s, contenders: s.ranked(contenders)[::-1]),
         with_steps(in_order=lambda s, contenders: sorted(contenders, key=lambda each: each[1]))],
        cost=SMALL_COST,
    ),
    Mistake(
        "stop-token-not-scored", "basics", OTHER_MISTAKES,
        "Finished sequences appear to be scored without their stop token's probability. The stop "
        "token adds its log-probability to the score, as every generated token does.",
        [with_steps(children=wrong.free_ending)],
    ),
    Stock("greedy-search", "pruning", OTHER_MISTAKES, [wrong.ONE_SEQUENCE]),
    Stock("width-off-by-one", "pruning", OTHER_MISTAKES, [ONE_NARROWER], off_by_one="beam_size"),
    Mistake(
        "keeps-the-wrong-ones", "pruning", OTHER_MISTAKES,
        "Your beam appears to keep the lowest scores, or the candidates that came first. Sort the "
        "candidates by score before you choose. Higher is better: −1 beats −2.",
        [with_steps(lined_up=lambda s, pool: s.ranked(pool)[::-1]),
         with_steps(lined_up=lambda s, pool: pool)],
    ),
    Mistake(
        "prunes-per-beam", "pruning", OTHER_MISTAKES,
        "Your code appears to choose among the candidates of each sequence separately. Put all "
        "the step's candidates in one list, and keep the best of that list.",
        [with_steps(candidates=wrong.best_child_each)],
    ),
    Mistake(
        "shortlist-per-parent", "pruning", OTHER_MISTAKES,
        "Your code appears to try only the likeliest few tokens after each sequence. That can "
        "miss the stop token, or leave too few other tokens to fill the beam.",
        [wrong.shortlisting(lambda width: width),
         wrong.shortlisting(lambda width: width, always_stop=True)],
    ),
    Mistake(
        "finished-take-slots", "pruning", OTHER_MISTAKES,
        "Finished sequences appear to compete for places in the beam. Many searches work that "
        "way. Here, every candidate that ends in the stop token is finished, however low its "
        "score, and takes no place.",
        [with_steps(split=wrong.cut_before_split), with_steps(split=wrong.cut_to_free_slots),
         with_steps(split=wrong.endings_stay_in_beam)],
        right_for="shrinking-beam",
    ),
    Mistake(
        "extends-finished", "basics", OTHER_MISTAKES,
        "Your code appears to go on extending a sequence after its stop token. A finished "
        "sequence is never extended.",
        [with_steps(split=wrong.endings_go_on)],
        _runs_past_the_stop,
    ),
    Mistake(
        "stops-at-first-finish", "basics", OTHER_MISTAKES,
        "Your search appears to end as soon as something has finished. Active sequences can still "
        "finish later, with a higher score.",
        [with_steps(can_stop=lambda s, beam: bool(s.finished))],
    ),
]  # fmt: skip

_BY_ID = {mistake.id: mistake for mistake in [*IN_EVERY_VARIANT, *WITH_SCORES, *_IN_SOME]}


def usual(id: str, /, *place: str, also: Sequence[Change] = (), **fields: Any) -> Mistake | Stock:
    """A shared mistake. `place` is its group and section here, and `also` adds variants."""
    fields |= dict(zip(("group", "section"), place))
    mistake = _BY_ID[id]._replace(**fields)
    return mistake._replace(variants=[*mistake.variants, *also])

"""The mistakes that can be made in `callback-beam` and in its variants."""

import math
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.compare import close
from beamjudge.problem import LARGE_COST, SMALL_COST, Attempt, Mistake, Stock

from . import callback_changes as wrong
from .callback_search import CallbackSearch
from .callbacks import log_prob
from .distributions import softmax
from .floats import log_or_minus_infinity, single
from .scored_results import sequences_in, unexpected
from .search_mistakes import drops_stop_token, probabilities_as_logits

# The heading that each variant's lesson has for them.
SLIPS = "The usual slips"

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
        "multiplies-probabilities", "precision", SLIPS,
        "Your code appears to multiply probabilities, or to take exp() of scores. Either can "
        "reach 0.0, and then unlikely sequences can no longer be scored or told apart.",
        [with_steps(extend=wrong.multiplied)],
        _underflows, cost=SMALL_COST,
    ),
    Stock(
        "loses-precision", "precision", SLIPS,
        explanation="Your code appears to lose digits, as float32 or rounding does. Scores and "
        "probabilities need float64: in PyTorch, make their tensors with dtype=torch.float64.",
        variants=[with_steps(extend=wrong.in_float32) & wrong.FLOAT32_ROWS,
                  with_steps(extend=lambda s, score, prob: single(score + s.log(prob)))],
        sign=_is_a_close_call,
    ),
    Stock("floors-scores", "precision", SLIPS),
    Stock("cache-key-collides", "edges", SLIPS),
    Mistake(
        "adds-probabilities", "basics", SLIPS,
        "Your code appears to add the probabilities themselves, so every extra token raises "
        "the score. The callback gives probabilities; it is their logs that add.",
        [with_steps(log=lambda s, prob: prob)],
    ),
    probabilities_as_logits(
        "basics", SLIPS,
        with_steps(choices=lambda s, row: enumerate(softmax(row))),
        with_steps(choices=lambda s, row: [
            (token, prob) for token, prob in enumerate(softmax(row)) if row[token]]),
    ),
    Mistake(
        "log-of-zero", "edges", SLIPS,
        "Your code appears to score tokens whose probability is 0. Their log does not exist, "
        "and an epsilon or −inf in its place still lets an impossible sequence in.",
        [wrong.taking_zeros(math.log), wrong.taking_zeros(log_or_minus_infinity),
         *map(wrong.adding_epsilon, [1e-12, 1e-10, 1e-9]),
         wrong.taking_zeros(lambda prob: math.log(prob) if prob else -1e9),
         wrong.taking_zeros(lambda prob: math.log(max(prob, 1e-12)))],
        _takes_impossible_tokens, cost=SMALL_COST,
    ),
    Mistake(
        "overwrites-parent-score", "basics", SLIPS,
        "Each extension appears to start from its sibling's score, not its parent's. Is the "
        "parent's score changed inside the loop over tokens?",
        [with_steps(children=wrong.running_total)],
    ),
    Mistake(
        "miscounts-parent-score", "basics", SLIPS,
        "Your code appears to leave the parent's score out of an extension's, or to add it twice. "
        "An extension's score is its parent's plus one log-probability.",
        [with_steps(extend=lambda s, score, prob: s.log(prob)),
         with_steps(extend=lambda s, score, prob: 2 * score + s.log(prob))],
    ),
    Mistake(
        "model-sees-part", "edges", SLIPS,
        "Your code appears to show the model only part of the sequence. Its answer depends on "
        "everything so far, prompt included.",
        [with_steps(ask=lambda s, path: s.model(path[-1:])),
         with_steps(ask=lambda s, path: s.model(path[len(s.prompt) :]))],
    ),
    Mistake(
        "wrong-step-count", "edges", SLIPS,
        "Your search appears to take too many steps or too few. It adds at most max_token "
        "tokens: the stop token is one of them, and the prompt's tokens are not.",
        [wrong.taking_steps(lambda steps, prompt: steps - prompt),
         wrong.taking_steps(lambda steps, prompt: steps - 1),
         wrong.taking_steps(lambda steps, prompt: steps + 1)],
    ),
    Mistake(
        "prompt-can-finish", "edges", SLIPS,
        "Your code appears to treat a stop token in the prompt as an ending. Only a generated "
        "stop token finishes a sequence.",
        [with_steps(start=wrong.prompt_can_finish),
         with_steps(by_ending=wrong.by_stop_anywhere)],
        cost=SMALL_COST,
    ),
    Mistake(
        "width-exceeds-vocabulary", "edges", SLIPS,
        "Your code appears to fail when the beam is wider than the vocabulary. A step can have "
        "fewer candidates than slots, and topk or argpartition cannot take more than there are.",
        [*map(wrong.needing_enough_tokens, [RuntimeError, ValueError, IndexError])],
        cost=SMALL_COST,
    ),
    Mistake(
        "drops-prompt", "basics", SLIPS,
        "Your sequences appear to lack the prompt, or a part of it. Each begins with all of it.",
        [with_steps(front=lambda s: ())],
        cost=SMALL_COST,
    ),
    drops_stop_token("basics", SLIPS, with_steps(generated=wrong.without_stop)),
    Stock("mutates-input", "basics", SLIPS),
]  # fmt: skip

WITH_SCORES = [
    Mistake(
        "returns-probabilities", "basics", SLIPS,
        "Your scores appear to be probabilities. The result wants their natural logs.",
        [with_steps(reported_score=lambda s, score, path: math.exp(score))],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-costs", "basics", SLIPS,
        "Your scores appear to have the wrong sign. If you negate them for a heap or a sort, "
        "negate them again in the result.",
        [with_steps(reported_score=lambda s, score, path: -score)],
        cost=SMALL_COST,
    ),
    Mistake(
        "wrong-pair-form", "basics", SLIPS,
        "Your result appears to give each score before its sequence, or no scores at all. Each "
        "entry is a pair: the sequence, and then its score.",
        [with_steps(entry=lambda s, sequence, score: (score, sequence)),
         with_steps(entry=lambda s, sequence, score: sequence)],
        cost=SMALL_COST,
    ),
]  # fmt: skip

_IN_SOME = [
    Mistake(
        "returns-pairs", "basics", SLIPS,
        "Your code appears to return a score along with each sequence. This problem wants no "
        "scores in the result.",
        [with_steps(entry=lambda s, sequence, score: (sequence, score)),
         with_steps(entry=lambda s, sequence, score: (score, sequence)),
         with_steps(entry=lambda s, sequence, score: (sequence, -score)),
         with_steps(entry=lambda s, sequence, score: (-score, sequence)),
         with_steps(entry=lambda s, sequence, score: (sequence, math.exp(score)))],
        cost=SMALL_COST,
    ),
    Mistake(
        "returns-only-best", "basics", SLIPS,
        "Your code appears to return its best result alone. The problem wants a list of results, "
        "best first.",
        [with_result(lambda result, args: result[0])],
        cost=SMALL_COST,
    ),
    Mistake(
        "unsorted-results", "basics", SLIPS,
        "Your results do not appear to be sorted by score, best first. A sequence that finishes "
        "later can score higher.",
        [with_steps(in_order=wrong.as_found), with_steps(in_order=wrong.in_heap_order),
         with_steps(in_order=lambda s, contenders: contenders),
         with_steps(in_order=lambda s, contenders: s.ranked(contenders)[::-1]),
         with_steps(in_order=lambda s, contenders: sorted(contenders, key=lambda each: each[1]))],
        cost=SMALL_COST,
    ),
    Mistake(
        "stop-token-not-scored", "basics", SLIPS,
        "Finished sequences appear to be scored without their stop token's probability. It is a "
        "generated token like any other.",
        [with_steps(children=wrong.free_ending)],
    ),
    Mistake(
        "greedy-search", "pruning", SLIPS,
        "Your code appears to follow a single hypothesis, which is greedy decoding. Beam search "
        "keeps the best beam_size at every step.",
        [with_arguments(beam_size=lambda args: 1) & with_steps(split=wrong.cut_before_split)],
        cost=LARGE_COST,
    ),
    Mistake(
        "width-off-by-one", "pruning", SLIPS,
        "Your beam appears to hold one hypothesis more, or one fewer, than beam_size.",
        [with_arguments(beam_size=lambda args: args.beam_size + 1),
         with_arguments(beam_size=lambda args: max(args.beam_size - 1, 1)),
         with_arguments(beam_size=lambda args: args.beam_size - 1)],
    ),
    Mistake(
        "keeps-the-wrong-ones", "pruning", SLIPS,
        "Your beam appears to keep the lowest scores, or the candidates that came first. Sort the "
        "pool by score before you cut it: the best log-probability is the largest.",
        [with_steps(lined_up=lambda s, pool: s.ranked(pool)[::-1]),
         with_steps(lined_up=lambda s, pool: pool)],
    ),
    Mistake(
        "prunes-per-beam", "pruning", SLIPS,
        "Your code appears to choose among each parent's extensions separately. The cut is made "
        "once a step, on the pool of all of them.",
        [with_steps(candidates=wrong.best_child_each)],
    ),
    Mistake(
        "shortlist-per-parent", "pruning", SLIPS,
        "Your code appears to look only at each parent's likeliest few tokens. That can lose an "
        "ending, or leave too few other tokens to fill the beam.",
        [wrong.shortlisting(lambda width: width),
         wrong.shortlisting(lambda width: width, always_stop=True)],
    ),
    Mistake(
        "finished-take-slots", "pruning", SLIPS,
        "Finished sequences appear to compete for places in the beam. That is another convention, "
        "and a common one, but here every ending counts, whatever its rank, and takes no slot.",
        [with_steps(split=wrong.cut_before_split), with_steps(split=wrong.cut_to_free_slots),
         with_steps(split=wrong.endings_stay_in_beam)],
        right_for="shrinking-beam",
    ),
    Mistake(
        "extends-finished", "basics", SLIPS,
        "Your code appears to go on extending a sequence after its stop token. A finished "
        "sequence leaves the search.",
        [with_steps(split=wrong.endings_go_on)],
        _runs_past_the_stop,
    ),
    Mistake(
        "stops-at-first-finish", "basics", SLIPS,
        "Your search appears to end as soon as something has finished. Active hypotheses can "
        "still finish, and score higher than what finished first.",
        [with_steps(can_stop=lambda s, beam: bool(s.finished))],
    ),
]  # fmt: skip

_BY_ID = {mistake.id: mistake for mistake in [*IN_EVERY_VARIANT, *WITH_SCORES, *_IN_SOME]}


def usual(id: str, /, *place: str, also: Sequence[Change] = (), **fields: Any) -> Mistake | Stock:
    """A shared mistake. `place` is its group and section here, and `also` adds variants."""
    fields |= dict(zip(("group", "section"), place))
    mistake = _BY_ID[id]._replace(**fields)
    return mistake._replace(variants=[*mistake.variants, *also])

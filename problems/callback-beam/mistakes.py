"""Known mistakes in `callback-beam`."""

import math
from collections.abc import Callable

from beamjudge.authoring.steps import TIE_ORDERS, Change, with_arguments, with_steps
from beamjudge.problem import MODERATE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

from .._shared import callback_changes as wrong
from .._shared.callback_mistakes import usual
from .._shared.callback_search import Beam, Step
from .search import PlainSearch as Search

# The usual divisors, given the number of generated tokens and the length of the whole sequence.
DIVISORS: list[Callable[[int, int], float]] = [
    lambda generated, whole: generated,
    lambda generated, whole: whole,
    lambda generated, whole: generated**0.7,
    lambda generated, whole: whole**0.7,
    lambda generated, whole: ((5 + generated) / 6) ** 0.6,
]


def product(first: float, factor: Callable[[float], float]) -> Change:
    return with_steps(first_score=lambda s: first, extend=lambda s, score, p: score * factor(p))


def by_length(divisor: Callable[[int, int], float]) -> Callable[[Search, Beam], Beam]:
    return lambda s, beam: sorted(
        s.in_tie_order(beam),
        key=lambda each: -each[0] / max(divisor(s.length(each[1]), len(each[1])), 1),
    )


def normalised_at_each_step(search: Search, score: float, prob: float) -> float:
    return (score + search.log(prob)) / (len(search.history) + 1)


def endings_recorded_in_slots(search: Search, candidates: Beam) -> Step:
    kept = search.by_ending(candidates[: search.width])[0]
    return Step(kept, [], search.by_ending(candidates)[1])


def endings_go_on_too(search: Search, candidates: Beam) -> Step:
    kept, pruned, ended = search.right.split(candidates)
    return Step(kept + ended[: search.width], pruned, ended)


def only_top_endings(count: Callable[[int], int]) -> Change:
    """`count` gets the width, and gives the rank that an ending needs."""
    return with_steps(
        split=lambda s, candidates: s.right.split(candidates)._replace(
            ended=s.by_ending(candidates[: count(s.width)])[1]
        )
    )


def topped_up(search: Search, beam: Beam) -> Beam:
    return search.ranked(search.finished) + beam[: max(search.width - len(search.finished), 0)]


def gives_up_unfinished(attempt: Attempt) -> bool:
    prompt = attempt.args.input_seq
    nothing_finished = attempt.args.stop_word_id not in attempt.expected[0][len(prompt) :]
    return nothing_finished and (attempt.error == "IndexError" or attempt.got in ([], [prompt]))


MISTAKES = [
    usual("model-sees-part", "prompts"),
    usual("drops-prompt", "prompts", also=[
        with_steps(front=lambda s: s.prompt[-1:]), with_arguments(input_seq=lambda args: []),
        with_steps(front=lambda s: s.prompt if s.finished else ())]),
    usual("cache-key-collides", "pruning"),
    usual("mutates-input", "basics"),
    Mistake(
        "counts-prompt", "prompts", OTHER_MISTAKES,
        "Your code appears to count the prompt towards max_token. It limits only the tokens that "
        "the search adds.",
        [wrong.taking_steps(lambda steps, prompt: steps - prompt),
         wrong.taking_steps(lambda steps, prompt: steps - prompt + 1)],
    ),
    Stock(
        "steps-off-by-one", "prompts", OTHER_MISTAKES, off_by_one="max_token",
        explanation="Your search appears to take one step too many or too few. It adds at most "
        "max_token tokens, and the stop token counts as one of them.",
    ),
    usual("multiplies-probabilities", "precision", "Why logs",
          variants=[product(1.0, float) & order for order in (Change(), *TIE_ORDERS)]),
    usual("loses-precision", "precision"),
    usual("floors-scores", "precision"),
    usual("adds-probabilities", "basics"),
    usual("probabilities-as-logits", "basics"),
    usual("overwrites-parent-score", "pruning", "Each candidate's own score"),
    usual("miscounts-parent-score", "basics"),
    Mistake(
        "multiplies-logs", "basics", OTHER_MISTAKES,
        "Your code appears to multiply log-probabilities, which ranks sequences in the wrong "
        "order. Probabilities are multiplied, but their logs are added.",
        [product(-1.0, lambda prob: -math.log(prob)), product(1.0, math.log),
         product(-1.0, math.log)],
    ),
    usual("log-of-zero", "zeros", "Probability zero"),
    usual("greedy-search", "pruning"),
    usual("prunes-per-beam", "pruning", "One list for all candidates",
          also=[with_steps(split=wrong.cut_by_parent)]),
    usual("shortlist-per-parent", "pruning", also=[
        wrong.shortlisting(lambda width: width + 1), wrong.shortlisting(lambda width: 2 * width)]),
    usual("width-off-by-one", "pruning"),
    usual("keeps-the-wrong-ones", "pruning"),
    usual("width-exceeds-vocabulary", "basics"),
    # Where finished sequences hold slots, the last beam is the result: one convention, one cost.
    usual("finished-take-slots", "pruning", "Finished sequences", also=[
        with_steps(split=wrong.endings_stay_in_beam) & wrong.FINISHED_AND_ACTIVE,
        with_steps(split=wrong.cut_to_free_slots) & wrong.FINISHED_AND_ACTIVE,
        with_steps(split=wrong.cut_before_split) & wrong.FINISHED_AND_ACTIVE,
        with_steps(split=endings_recorded_in_slots),
        with_steps(split=wrong.every_ending_takes_a_slot)]),
    Mistake(
        "drops-unlikely-endings", "pruning", OTHER_MISTAKES,
        "Your code appears to finish a candidate only if it is among the best of its step. The "
        "transformers library does that. Here, every candidate that ends in the stop token is "
        "finished, however low its score.",
        [only_top_endings(lambda width: width), only_top_endings(lambda width: 2 * width)],
        right_for="length-penalty",
    ),
    usual("extends-finished", "basics",
          also=[with_steps(split=endings_go_on_too)]),
    usual("prompt-can-finish", "prompts"),
    usual("stop-token-not-scored", "basics"),
    Mistake(
        "ignores-stop-token", "basics", OTHER_MISTAKES,
        "Your code appears to treat the stop token like any other. A candidate that ends in it is "
        "finished: it is never extended, and it belongs in the result.",
        [with_arguments(stop_word_id=lambda args: -1)],
        cost=2 * MODERATE_COST,
    ),
    usual("stops-at-first-finish", "basics", "When to stop"),
    Mistake(
        "stops-early", "pruning", "When to stop",
        "Your search appears to end once several sequences have finished, or once a finished one "
        "has the best score. This problem asks for all the finished sequences, so go on while any "
        "sequence is active and steps remain.",
        [wrong.STOPS_AT_K_FINISHED,
         with_steps(can_stop=lambda s, beam: any(score >= beam[0][0] for score, _ in s.finished)),
         with_steps(can_stop=wrong.leader_has_ended)],
    ),
    Mistake(
        "truncates-results", "basics", OTHER_MISTAKES,
        "Your code appears to return only the best few finished sequences. beam_size limits the "
        "active sequences, not the results.",
        [wrong.ONE_BEAM_OF_RESULTS, with_steps(wanted=lambda s, ranked: ranked[:1])],
        cost=SMALL_COST,
    ),
    Mistake(
        "no-fallback", "unfinished", "If nothing finishes",
        "Your code appears to have no answer when nothing finishes. In that case, return the "
        "active sequences.",
        [wrong.ONLY_FINISHED, with_steps(contenders=lambda s, beam: s.finished or [s.finished[0]])],
        gives_up_unfinished, cost=SMALL_COST,
    ),
    Mistake(
        "mixes-unfinished", "basics", "If nothing finishes",
        "Your result appears to include sequences that were still active. They are returned only "
        "when nothing has finished.",
        [wrong.FINISHED_AND_ACTIVE, wrong.FINISHED_THEN_ACTIVE, with_steps(contenders=topped_up),
         with_steps(contenders=topped_up, in_order=lambda s, both: both)],
    ),
    Mistake(
        "length-normalised", "basics", OTHER_MISTAKES,
        "Your code appears to divide scores by length. Many libraries do, but here a score is "
        "just the sum of the log-probabilities.",
        [*(with_steps(ranked=by_length(divisor)) for divisor in DIVISORS),
         *(with_steps(in_order=by_length(divisor)) for divisor in DIVISORS[:2]),
         with_steps(extend=normalised_at_each_step)],
        right_for="length-penalty",
    ),
    usual("unsorted-results", "basics"),
    usual("drops-stop-token", "basics"),
    usual("returns-pairs", "basics"),
    usual("returns-only-best", "basics"),
]  # fmt: skip

"""Known mistakes in `nucleus-sampling`."""

import math
from itertools import accumulate

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.compare import agree
from beamjudge.problem import OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

from .._shared.distributions import Row, scaled, softmax, support
from .._shared.drawing import STOPS_AT_EQUAL, TAKES_THE_LIKELIEST, boundary_mistakes
from .sampler import (
    MIN_P_FIRST,
    TEMPERATURE_AFTER_TOP_P,
    TEMPERATURE_LAST,
    Sampler,
    at_least,
    is_fair,
    ranked,
)


def in_order(steps: tuple[str, ...]) -> Change:
    return with_steps(order=lambda s: steps)


def above_the_cut(s: Sampler, scores: Row) -> list[int]:
    return at_least(math.nextafter(sorted(scores)[-s.top_k], math.inf), scores)


def within_p(s: Sampler, totals: Row) -> int:
    return sum(total <= s.top_p for total in totals)


def cut_at_one(s: Sampler, scores: Row) -> list[int]:
    # Aim just below 1, so that the cut does not depend on how this total happens to round.
    s.top_p = min(s.top_p, 1 - 1e-15)
    return list(s.right.nucleus(scores))


def greedy_at_one(s: Sampler, scores: Row) -> list[int]:
    """argmax of "the total has reached p" is 0 when no total has."""
    order = ranked(scores)
    return s.right.nucleus(scores) if s.totals(order, scores)[-1] >= s.top_p else order[:1]


def higher_id_first(scores: Row) -> list[int]:
    return sorted(range(len(scores)), key=scores.__getitem__)[::-1]


def last_scaled_after(stage: int) -> Change:
    def probabilities(s: Sampler, scores: Row) -> Row:
        before = s.softmax(s.stages()[stage])
        return [prob if score > -math.inf else 0.0 for prob, score in zip(before, scores)]

    return with_steps(probabilities=probabilities)


def rejecting_to_zero(step: str) -> Change:
    def filtered(s: Sampler, scores: Row) -> Row:
        left = getattr(s.right, step)(scores)
        return scores if left == scores else [x if x > -math.inf else 0.0 for x in left]

    return with_steps(**{step: filtered})


def drawn_by_rank(s: Sampler, probs: Row) -> int:
    return s.draw(sorted(probs, reverse=True), s.u)


def by_rank_or_last_id(s: Sampler, probs: Row) -> int:
    totals = accumulate(sorted(probs, reverse=True))
    drawn = (token for token, total in zip(ranked(probs), totals) if s.passes(total, s.u))
    return next(drawn, s.fallback(probs))


def broke_down(attempt: Attempt) -> bool:
    return bool(attempt.error) or not 0 < sum(attempt.got[0]) < math.inf


def lost_the_nucleus(attempt: Attempt) -> bool:
    """Whether nothing is left where the first token alone crosses top_p."""
    s = Sampler(*attempt.args)
    return broke_down(attempt) and s.temperature > 0 and max(softmax(s.stages()[1])) > s.top_p


def left_the_range(attempt: Attempt) -> bool:
    a = attempt.args
    return broke_down(attempt) and abs(max(a.logits)) > 700 * a.temperature > 0


def turned_greedy(attempt: Attempt) -> bool:
    if attempt.error or attempt.args.top_p < 1:
        return False
    return len(support(attempt.got[0])) == 1 < len(support(attempt.expected[0]))


def lost_the_tail(attempt: Attempt) -> bool:
    if attempt.error or attempt.args.top_p < 1:
        return False
    probs, right = attempt.got[0], attempt.expected[0]
    without_tail = [0.0 if got == 0 and want < 1e-15 else want for got, want in zip(probs, right)]
    return without_tail != right and agree(probs, without_tail)


def does_not_sum_to_one(attempt: Attempt) -> bool:
    if attempt.error or not 0 < sum(attempt.got[0]) < 1 - 1e-6:
        return False
    return agree(scaled(attempt.got[0]), attempt.expected[0])


def kept_exactly_k(attempt: Attempt) -> bool:
    k, right = attempt.args.top_k, attempt.expected[0]
    return not attempt.error and len(support(attempt.got[0])) == k < len(support(right))


def kept_other_ties(attempt: Attempt) -> bool:
    if attempt.error or attempt.args.top_p == 1:
        return False
    logits, probs, right = attempt.args.logits, attempt.got[0], attempt.expected[0]
    # Only tokens with equal logits have changed places.
    yours, wanted = ([prob for _, prob in sorted(zip(logits, row))] for row in (probs, right))
    return agree(yours, wanted) and not agree(probs, right)


def is_too_fine_for_float32(attempt: Attempt) -> bool:
    return not is_fair(*attempt.args, margin=1e-6)


MISTAKES = [
    Mistake(
        "drops-crossing-token", "top-p", "The token that crosses p",
        "Your code appears to keep a token only if the running total is still at most top_p. The "
        "kept tokens then add up to less than top_p. The token that reaches top_p must stay too.",
        [with_steps(nucleus_size=lambda s, totals: max(within_p(s, totals), 1)),
         with_steps(nucleus_size=lambda s, totals: max(s.right.nucleus_size(totals) - 1, 1)),
         with_steps(nucleus_size=within_p)],
        lost_the_nucleus,
    ),
    Mistake(
        "one-too-many-at-p", "ties", OTHER_MISTAKES,
        "Your top-p appears to keep adding tokens until the total is above top_p. A total equal to "
        "top_p is already enough.",
        [with_steps(nucleus_size=lambda s, totals: 1 + within_p(s, totals))], cost=SMALL_COST,
    ),
    Mistake(
        "top-p-unsorted", "top-p", OTHER_MISTAKES,
        "Your top-p appears to take tokens in order of id, or from the least likely. It must keep "
        "the fewest tokens that reach top_p, so take the likeliest first.",
        [with_steps(nucleus_order=lambda s, scores: list(range(len(scores)))),
         with_steps(nucleus_order=lambda s, scores: ranked(scores)[::-1])],
    ),
    Mistake(
        "p-one-turns-greedy", "temperature", "Totals that are not exactly 1",
        "With top_p 1, your code sometimes keeps only one token. Because of rounding, the running "
        "total may never reach 1. A search such as argmax then finds nothing, and returns position "
        "0.",
        [with_steps(nucleus=greedy_at_one),
         with_arguments(top_p=lambda a: 1e-9 if a.top_p == 1 else a.top_p)],
        turned_greedy,
    ),
    Mistake(
        "p-one-drops-tail", "extremes", OTHER_MISTAKES,
        "With top_p 1, your code appears to remove very unlikely tokens. The running total is "
        "rounded to 1.0 before it reaches them, but top_p 1 must keep everything.",
        [with_steps(nucleus=cut_at_one)], lost_the_tail, cost=SMALL_COST,
    ),
    Mistake(
        "min-p-on-logits", "min-p", OTHER_MISTAKES,
        "Your code appears to compare each logit with min_p times the largest logit. Min-p "
        "compares probabilities. A test on logits changes when you add a constant to every logit, "
        "although the probabilities stay the same.",
        [with_steps(least_score=lambda s, scores: s.min_p * max(scores)),
         with_steps(least_score=lambda s, scores: min(s.min_p * max(scores), max(scores)))],
    ),
    Mistake(
        "min-p-absolute", "min-p", OTHER_MISTAKES,
        "Your code appears to compare each probability with min_p itself. The threshold is min_p "
        "times the largest probability, so it is lower when the model is unsure.",
        [with_steps(least_score=lambda s, x: max(x) + math.log(min(s.min_p / max(softmax(x)), 1))),
         with_steps(least_score=lambda s, x: max(x) + math.log(s.min_p / max(softmax(x))))],
    ),
    Mistake(
        "min-p-strict", "ties", OTHER_MISTAKES,
        "Your code appears to remove a token that is exactly at the min-p threshold. It must stay. "
        "Otherwise a min_p of 1 would remove even the likeliest token.",
        [with_steps(least_score=lambda s, x: math.nextafter(s.right.least_score(x), math.inf))],
        lambda attempt: attempt.args.min_p == 1 and broke_down(attempt), cost=SMALL_COST,
    ),
    Mistake(
        "temperature-twice", "temperature", OTHER_MISTAKES,
        "Your code appears to divide by the temperature twice, perhaps once before the filters and "
        "again in a softmax.",
        [with_steps(by_temperature=lambda s, scores: [x / s.temperature**2 for x in scores]),
         with_steps(order=lambda s: (*s.right.order(), "temperature"))],
    ),
    Mistake(
        "wrong-temperature", "temperature", OTHER_MISTAKES,
        "Your code appears to multiply by the temperature, or to apply it where rescaling undoes "
        "it. Divide the logits by it, so that a low temperature gives the likeliest token more "
        "probability.",
        [with_steps(by_temperature=lambda s, scores: [x * s.temperature for x in scores]),
         with_steps(by_temperature=lambda s, scores: scores)],
    ),
    Mistake(
        "softmax-twice", "temperature", OTHER_MISTAKES,
        "Your code appears to take the softmax of numbers that are already probabilities. That "
        "makes them more equal than they should be. To make probabilities sum to 1 again, divide "
        "them by their sum.",
        [with_arguments(logits=lambda a: softmax(a.logits)),
         with_steps(by_temperature=lambda s, scores: softmax(s.right.by_temperature(scores))),
         with_steps(probabilities=lambda s, scores: softmax(s.softmax(scores)))],
    ),
    Mistake(
        "temperature-after-filters", "order", "Order matters",
        "Your code appears to filter first and apply the temperature afterwards. The temperature "
        "changes the probabilities, and so which tokens top-p and min-p keep.",
        [in_order(TEMPERATURE_LAST), in_order(TEMPERATURE_AFTER_TOP_P)],
    ),
    Mistake(
        "top-p-ignores-top-k", "order", "Order matters",
        "Your top-p appears to add up the probabilities from before top-k. It must use only the "
        "tokens that top-k kept, rescaled to sum to 1.",
        [with_steps(totals=lambda s, order, _: s.right.totals(order, s.by_temperature(s.logits)))],
    ),
    Mistake(
        "min-p-before-top-p", "order", "Order matters",
        "Your code appears to apply min-p before top-p. Rescaling after min-p raises the "
        "probabilities that top-p adds up, so top-p keeps too few tokens.",
        [in_order(MIN_P_FIRST)],
    ),
    Mistake(
        "top-k-off-by-one", "top-k", OTHER_MISTAKES,
        "Your top-k appears to keep one token too many, or one too few. Count the tokens from 1, "
        "best first. Token number top_k stays, and so does any token with an equal logit.",
        [with_arguments(top_k=lambda a: a.top_k and a.top_k + 1),
         with_arguments(top_k=lambda a: a.top_k - (1 < a.top_k < len(a.logits))),
         with_steps(top_k_tokens=above_the_cut)],
    ),
    Mistake(
        "top-k-beyond-vocabulary", "top-k", OTHER_MISTAKES,
        "Your code fails when top_k is larger than the number of tokens. In that case, keep them "
        "all.",
        [with_steps(by_top_k=lambda s, x: s.only(s.top_k_tokens(x), x) if s.top_k else x)],
        lambda attempt: bool(attempt.error) and attempt.args.top_k > len(attempt.args.logits),
        cost=SMALL_COST,
    ),
    Mistake(
        "rejected-logits-zero", "order", "Removing a token",
        "Your code appears to give removed tokens a logit of 0. That is an ordinary logit, with "
        "weight exp(0) = 1. A removed token needs a probability of 0.",
        [with_steps(removed_score=lambda s: 0.0),
         *map(rejecting_to_zero, ["by_top_k", "by_top_p", "by_min_p"])],
    ),
    Mistake(
        "not-renormalised", "min-p", OTHER_MISTAKES,
        "After a filter, your code appears not to rescale the remaining probabilities. Divide them "
        "by their sum, so that they add up to 1 again.",
        [*map(last_scaled_after, range(3))], does_not_sum_to_one,
    ),
    Mistake(
        "top-k-cuts-ties", "ties", OTHER_MISTAKES,
        "Your code appears to keep exactly top_k tokens. Many samplers do that, but here you must "
        "also keep every token that ties with the last of them.",
        [with_steps(top_k_tokens=lambda s, scores: ranked(scores)[: s.top_k])],
        kept_exactly_k, cost=SMALL_COST,
    ),
    Mistake(
        "top-p-tie-order", "ties", OTHER_MISTAKES,
        "When top-p keeps only some of the tokens with equal logits, your code keeps the wrong "
        "ones. The lower id ranks first. Reversing a sorted list also reverses its ties, and an "
        "unstable sort can leave them in any order.",
        [with_steps(nucleus_order=lambda s, scores: higher_id_first(scores)),
         # An unstable sort often leaves short rows in order.
         with_steps(nucleus_order=lambda s, x: higher_id_first(x) if len(x) > 16 else ranked(x))],
        kept_other_ties, cost=SMALL_COST,
    ),
    Mistake(
        "draws-in-rank-order", "temperature", OTHER_MISTAKES,
        "Your draw appears to add up the probabilities from the likeliest token down. That is a "
        "valid way to sample, but here you must add them in order of token id. Otherwise u picks a "
        "different token.",
        [with_steps(token=lambda s, probs: ranked(probs)[drawn_by_rank(s, probs)]),
         with_steps(token=by_rank_or_last_id)],
        cost=SMALL_COST,
    ),
    Mistake(
        "left-in-rank-order", "temperature", OTHER_MISTAKES,
        "Your code appears to leave the probabilities sorted from the likeliest down. Put them "
        "back in order of token id, before you draw and before you return them.",
        [with_steps(distribution=lambda s: sorted(s.right.distribution(), reverse=True)),
         with_result(lambda result, a: (sorted(result[0], reverse=True), result[1]))],
    ),
    Mistake(
        "argmax-not-draw", "temperature", OTHER_MISTAKES,
        "Your code appears to return the likeliest token, where it should draw one with u.",
        [TAKES_THE_LIKELIEST],
    ),
    *boundary_mistakes("draw", "Totals that are not exactly 1", "u", STOPS_AT_EQUAL),
    Mistake(
        "wrong-form", "temperature", OTHER_MISTAKES,
        "Your code appears to return its answer in another form. Return a pair: first all V "
        "probabilities, with 0 for each token removed, and then the token.",
        [with_result(lambda result, a: result[::-1]), with_result(lambda result, a: result[0]),
         with_result(lambda result, a: result[1])],
        cost=SMALL_COST,
    ),
    Mistake(
        "overflows", "extremes", "Very large logits",
        "Your code appears to take exp of very large or very negative numbers. exp(1000) is too "
        "large for a float, and exp(-1000) becomes 0.0. The softmax depends only on the "
        "differences between logits, so you can avoid this.",
        [with_steps(softmax=lambda s, scores: scaled([*map(math.exp, scores)]))],
        left_the_range,
    ),
    Mistake(
        "zero-temperature", "extremes", OTHER_MISTAKES,
        "Your code goes wrong at temperature 0. Do not divide by 0, or by a small number in its "
        "place. The highest logit gets probability 1. If several tie, the one with the lowest id "
        "gets it.",
        [with_steps(greedy=lambda s: s.probabilities(s.stages()[-1])),
         with_arguments(temperature=lambda a: a.temperature or 1e-8),
         with_arguments(temperature=lambda a: a.temperature or 1e-5)],
        lambda attempt: attempt.args.temperature == 0, cost=SMALL_COST,
    ),
    Stock("loses-precision", "temperature", OTHER_MISTAKES, sign=is_too_fine_for_float32),
]  # fmt: skip

"""Known mistakes in `sequence-score`."""

import math
from collections.abc import Callable

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, SMALL_COST, Attempt, Mistake, Stock

from .._shared.distributions import Row, scaled, softmax
from .._shared.floats import is_nearly_right, log_or_minus_infinity
from .scorer import Scorer

# NumPy's and PyTorch's log of 0 is -inf, and Python's is an error.
LOGS = (log_or_minus_infinity, math.log)
UNSHIFTED = with_steps(shift=lambda s, row: 0.0)


def from_probability(log: Callable[[float], float]) -> Change:
    return with_steps(log_prob=lambda s, row, token: log(scaled(s.weights(row))[token]))


def from_product(log: Callable[[float], float]) -> Change:
    return with_steps(total=lambda s, terms: log(math.prod(map(math.exp, terms))))


def with_epsilon(epsilon: float) -> list[Change]:
    return [
        from_probability(lambda prob: math.log(prob + epsilon)),
        from_probability(lambda prob: math.log(max(prob, epsilon))),
    ]


def masked_as(stand_in: float) -> Change:
    return with_steps(read=lambda s, row: [max(logit, stand_in) for logit in row])


def down_the_column(s: Scorer, row: Row, token: int) -> float:
    column = [other[token] for other in s.logits]
    return float(s.right.log_prob(column, column.index(row[token])))


def unchecked_log_total(s: Scorer, row: Row) -> float:
    """NumPy and PyTorch give an infinity where Python raises an error."""
    try:
        return log_or_minus_infinity(sum(s.weights(row)))
    except OverflowError:
        return math.inf


def broke_down_below(attempt: Attempt, shift: float) -> bool:
    """Whether it failed as exp or log do, with a row's best logit too far from this shift."""
    if attempt.error not in (None, "OverflowError", "ZeroDivisionError", "ValueError"):
        return False
    is_far = any(abs(max(row) - shift) > 700 for row, _ in Scorer(*attempt.args).steps())
    return is_far and (bool(attempt.error) or not math.isfinite(attempt.got))


def has_a_floor(attempt: Attempt) -> bool:
    """Whether very unlikely tokens seem to cost a bounded amount, as with log(p + epsilon)."""
    terms = Scorer(*attempt.args).terms()
    lowest = max(attempt.expected, -745 * len(terms))
    highest = sum(math.log(math.exp(term) + 1e-5) for term in terms)
    return not attempt.error and lowest < attempt.got <= highest


def mishandles_a_mask(attempt: Attempt) -> bool:
    if attempt.error or not any(-math.inf in row for row in attempt.args.logits):
        return False
    return math.isnan(attempt.got) or -math.inf < attempt.got < -9000


def fails_with_nothing_to_score(attempt: Attempt) -> bool:
    is_empty = not Scorer(*attempt.args).positions()
    return is_empty and (bool(attempt.error) or math.isnan(attempt.got))


MISTAKES = [
    Mistake(
        "overflows", "extremes", "Overflow",
        "Your code appears to exponentiate logits that are far from 0. A float cannot hold "
        "exp(1000), and exp(-1000) is 0.0; but a softmax depends only on the differences in a row.",
        [UNSHIFTED, with_steps(shift=lambda s, row: max(0.0, *row)),
         *(UNSHIFTED & from_probability(log) for log in LOGS),
         UNSHIFTED & with_steps(log_total=unchecked_log_total)],
        lambda attempt: broke_down_below(attempt, 0.0),
    ),
    Mistake(
        "one-shift-for-all-rows", "extremes", "Overflow",
        "Your code appears to subtract one maximum from the whole table. A row far below that "
        "maximum then sums to 0.0: each row is a distribution of its own.",
        [with_steps(shift=lambda s, row: s.highest_logit),
         with_steps(shift=lambda s, row: s.highest_logit, log_total=unchecked_log_total)],
        lambda attempt: broke_down_below(attempt, Scorer(*attempt.args).highest_logit),
    ),
    Mistake(
        "log-of-softmax", "unlikely", "Underflow",
        "Your code appears to work out each probability and then take its log. A token 800 below "
        "the best has a probability of 0.0 as a float, though its log is an ordinary number.",
        [from_probability(log) for log in LOGS],
    ),
    Mistake(
        "multiplies-probabilities", "unlikely", "Underflow",
        "Your code appears to multiply the probabilities and take one log at the end. The product "
        "reaches 0.0 long before the sum of the logs is in any trouble.",
        [from_product(log) for log in LOGS],
    ),
    Mistake(
        "adds-epsilon", "unlikely", "Underflow",
        "Your code appears to keep probabilities away from 0 with an epsilon or a floor. All very "
        "unlikely tokens then score the same, and an impossible one becomes possible.",
        [form for epsilon in (1e-12, 1e-10, 1e-9, 1e-300) for form in with_epsilon(epsilon)],
        has_a_floor, cost=SMALL_COST,
    ),
    Mistake(
        "skips-normalising", "basics", "From logits to a score",
        "Your code appears to add up logits without dividing by their row's total. A logit is not "
        "a log-probability: it means something only beside the others in its row.",
        [with_steps(log_prob=lambda s, row, token: row[token]),
         with_steps(log_prob=lambda s, row, token: row[token] - max(row))],
        cost=LARGE_COST,
    ),
    Mistake(
        "softmax-twice", "basics", "From logits to a score",
        "Your code appears to take the softmax of a row that is already probabilities. Functions "
        "such as log_softmax and cross_entropy expect the raw logits.",
        [with_steps(read=lambda s, row: softmax(row))],
    ),
    Mistake(
        "adds-probabilities", "basics", "From logits to a score",
        "Your code appears to add up the probabilities themselves. The probability of a sequence "
        "is their product, so it is their logs that add up.",
        [from_probability(lambda prob: prob)],
    ),
    Mistake(
        "unbalanced-shift", "basics", "Overflow",
        "Your code appears to take the row's maximum off in one place and not in the other. The "
        "shift cancels only if the token's logit and the row's total both get it.",
        [with_steps(log_prob=lambda s, row, token: s.right.log_prob(row, token) + max(row)),
         with_steps(log_prob=lambda s, row, token: s.right.log_prob(row, token) - max(row))],
    ),
    Mistake(
        "wrong-axis", "basics", "From logits to a score",
        "Your code appears to normalise across positions. The probabilities that sum to 1 are "
        "those of the V tokens in one row.",
        [with_steps(log_prob=down_the_column)],
    ),
    Mistake(
        "wrong-row", "basics", "Which row scores which token",
        "Your code appears to score each token with the row at its own position. That row was "
        "computed after reading the token, and predicts the next one.",
        [with_steps(row_for=lambda s, position: s.logits[position])],
    ),
    Mistake(
        "scores-prompt", "prompts", "Which row scores which token",
        "Your code appears to score tokens of the prompt too. The prompt is given: only what "
        "follows it counts.",
        [with_arguments(prompt_len=lambda a: 1),
         with_arguments(prompt_len=lambda a: max(a.prompt_len - 1, 1)),
         with_arguments(prompt_len=lambda a: a.prompt_len - 1)],
    ),
    Mistake(
        "skips-a-token", "basics", "Which row scores which token",
        "Your code appears to leave out the first or the last token of the continuation. The first "
        "is predicted by the prompt's last row, and the last by the last row but one.",
        [with_steps(positions=lambda s: s.right.positions()[1:]),
         with_steps(positions=lambda s: s.right.positions()[:-1])],
    ),
    Mistake(
        "empty-continuation", "prompts", "Which row scores which token",
        "Your code goes wrong when the whole sequence is prompt. Nothing is scored then, and a sum "
        "of no terms is 0.0.",
        [with_result(lambda score, a: score if a.prompt_len < len(a.tokens) else math.nan)],
        fails_with_nothing_to_score, cost=SMALL_COST,
    ),
    Mistake(
        "wrong-quantity", "basics", "From logits to a score",
        "Your code appears to return something close to the score: its terms, their mean, its "
        "negative, the probability, or a log in another base. Return the sum of the natural logs.",
        [with_steps(total=lambda s, terms: sum(terms) / max(len(terms), 1)),
         with_steps(total=lambda s, terms: -sum(terms) / max(len(terms), 1)),
         with_steps(total=lambda s, terms: terms),
         with_result(lambda score, a: -score),
         with_result(lambda score, a: math.exp(score)),
         with_result(lambda score, a: score / math.log(2)),
         with_result(lambda score, a: score / math.log(10))],
        cost=SMALL_COST,
    ),
    Mistake(
        "mishandles-masks", "masks", "Masks",
        "Your code appears to skip a logit of -inf, replace it with a number, or multiply it by 0, "
        "which gives NaN. It adds nothing to its row's total, and its own token scores -inf.",
        [*map(masked_as, (-1e9, -1e10, -1e30)),
         with_steps(total=lambda s, terms: sum(filter(math.isfinite, terms))),
         with_steps(log_prob=lambda s, row, token: s.right.log_prob(row, token) + 0 * min(row))],
        mishandles_a_mask,
    ),
    Stock(
        "loses-precision", "basics", "How many digits survive",
        [with_result(lambda score, a: round(score, 6))], is_nearly_right,
    ),
]  # fmt: skip

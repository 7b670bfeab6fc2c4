"""Known mistakes in `sequence-score`."""

import math
from collections.abc import Callable

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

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
        "Your code appears to take exp of logits that are far from 0. exp(1000) is too large for a "
        "float, and exp(-1000) becomes 0.0. The softmax depends only on the differences within a "
        "row, so you can avoid this.",
        [UNSHIFTED, with_steps(shift=lambda s, row: max(0.0, *row)),
         *(UNSHIFTED & from_probability(log) for log in LOGS),
         UNSHIFTED & with_steps(log_total=unchecked_log_total)],
        lambda attempt: broke_down_below(attempt, 0.0),
    ),
    Mistake(
        "one-shift-for-all-rows", "extremes", "Overflow",
        "Your code appears to subtract one maximum from the whole table. In a row far below that "
        "maximum, every exp then becomes 0.0. Use each row's own maximum.",
        [with_steps(shift=lambda s, row: s.highest_logit),
         with_steps(shift=lambda s, row: s.highest_logit, log_total=unchecked_log_total)],
        lambda attempt: broke_down_below(attempt, Scorer(*attempt.args).highest_logit),
    ),
    Mistake(
        "log-of-softmax", "unlikely", "Underflow",
        "Your code appears to compute each probability and then take its log. If a logit is 800 "
        "below the largest, its probability is too small for a float and becomes 0.0. Its log is "
        "an ordinary number.",
        [from_probability(log) for log in LOGS],
    ),
    Mistake(
        "multiplies-probabilities", "unlikely", "Underflow",
        "Your code appears to multiply the probabilities and take one log at the end. A product of "
        "many probabilities becomes too small for a float, and turns into 0.0. A sum of logs does "
        "not.",
        [from_product(log) for log in LOGS],
    ),
    Mistake(
        "adds-epsilon", "unlikely", "Underflow",
        "Your code appears to add a tiny number to each probability, or to set a minimum for it. "
        "All very unlikely tokens then get the same score, and an impossible token becomes "
        "possible.",
        [form for epsilon in (1e-12, 1e-10, 1e-9, 1e-300) for form in with_epsilon(epsilon)],
        has_a_floor, cost=SMALL_COST,
    ),
    Mistake(
        "skips-normalising", "basics", OTHER_MISTAKES,
        "Your code appears to add up logits as if they were log-probabilities. They are not: a "
        "token's probability also depends on the other logits in its row.",
        [with_steps(log_prob=lambda s, row, token: row[token]),
         with_steps(log_prob=lambda s, row, token: row[token] - max(row))],
        cost=LARGE_COST,
    ),
    Mistake(
        "softmax-twice", "basics", OTHER_MISTAKES,
        "Your code appears to take the softmax of a row that is already probabilities. Functions "
        "such as log_softmax and cross_entropy expect the raw logits.",
        [with_steps(read=lambda s, row: softmax(row))],
    ),
    Mistake(
        "adds-probabilities", "basics", OTHER_MISTAKES,
        "Your code appears to add up the probabilities themselves. The probability of a sequence "
        "is their product, so add up their logs.",
        [from_probability(lambda prob: prob)],
    ),
    Mistake(
        "unbalanced-shift", "basics", OTHER_MISTAKES,
        "Your code appears to subtract the row's maximum in one place but not in the other. "
        "Subtract it both from the token's logit and from each logit in the row's total.",
        [with_steps(log_prob=lambda s, row, token: s.right.log_prob(row, token) + max(row)),
         with_steps(log_prob=lambda s, row, token: s.right.log_prob(row, token) - max(row))],
    ),
    Mistake(
        "wrong-axis", "basics", OTHER_MISTAKES,
        "Your code appears to take the softmax down the columns, across positions. Take it along "
        "each row: the probabilities of the V tokens at one position sum to 1.",
        [with_steps(log_prob=down_the_column)],
    ),
    Mistake(
        "wrong-row", "basics", "Which row scores which token",
        "Your code appears to score each token with the row at its own position. That row was "
        "computed after reading the token, and predicts the next one.",
        [with_steps(row_for=lambda s, position: s.logits[position])],
    ),
    Mistake(
        "scores-prompt", "prompts", OTHER_MISTAKES,
        "Your code appears to score tokens of the prompt too. Score only the tokens after the "
        "prompt.",
        [with_arguments(prompt_len=lambda a: 1),
         with_arguments(prompt_len=lambda a: max(a.prompt_len - 1, 1)),
         with_arguments(prompt_len=lambda a: a.prompt_len - 1)],
    ),
    Mistake(
        "skips-a-token", "basics", OTHER_MISTAKES,
        "Your code appears to leave out the first or the last token of the continuation. The "
        "prompt's last row predicts the first. The second-last row of all predicts the last.",
        [with_steps(positions=lambda s: s.right.positions()[1:]),
         with_steps(positions=lambda s: s.right.positions()[:-1])],
    ),
    Mistake(
        "empty-continuation", "prompts", OTHER_MISTAKES,
        "Your code goes wrong when the whole sequence is the prompt. There is then nothing to "
        "score, so return 0.0.",
        [with_result(lambda score, a: score if a.prompt_len < len(a.tokens) else math.nan)],
        fails_with_nothing_to_score, cost=SMALL_COST,
    ),
    Mistake(
        "wrong-quantity", "basics", OTHER_MISTAKES,
        "Your code appears to return something related to the score, such as its separate terms, "
        "their mean, its negative, the probability, or a log in another base. Return the sum of "
        "the natural logs.",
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
        "which gives NaN. Such a logit adds 0 to its row's total. If its token is the one being "
        "scored, the score is -inf.",
        [*map(masked_as, (-1e9, -1e10, -1e30)),
         with_steps(total=lambda s, terms: sum(filter(math.isfinite, terms))),
         with_steps(log_prob=lambda s, row, token: s.right.log_prob(row, token) + 0 * min(row))],
        mishandles_a_mask,
    ),
    Stock(
        "loses-precision", "basics", "How many digits are right?",
        [with_result(lambda score, a: round(score, 6))], is_nearly_right,
    ),
]  # fmt: skip

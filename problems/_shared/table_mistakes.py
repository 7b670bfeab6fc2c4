"""Known mistakes of both `tied-beam` and `viterbi`, whose methods have the steps used here."""

import math
from collections.abc import Callable

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.problem import SMALL_COST, Attempt, Mistake, Stock

from .distributions import log_softmax
from .floats import log_or_minus_infinity, single
from .table_answers import true_score
from .tables import path_score


def on_entries(change: Callable[[float], float]) -> Change:
    return with_steps(read=lambda self, row: list(map(change, row)))


def on_score(change: Callable[[float], float]) -> Change:
    return with_result(lambda result, args: (result[0], change(result[1])))


def on_sequence(change: Callable[[list[int]], list[int]]) -> Change:
    return with_result(lambda result, args: (change(list(result[0])), result[1]))


# The sequence is chosen wrongly, and then given its true score.
RESCORED = with_result(lambda result, a: (result[0], path_score(a.start, a.trans, result[0])))


def has_wrong_length(attempt: Attempt) -> bool:
    return not attempt.error and 0 < len(attempt.got[0]) != attempt.args.T


def underflowed(attempt: Attempt) -> bool:
    if attempt.expected[1] > -700:
        return False
    return attempt.error == "ValueError" if attempt.error else attempt.got[1] in (0, -math.inf)


def is_just_off(attempt: Attempt) -> bool:
    if attempt.error or (actual := true_score(attempt)) is None:
        return False
    score, right_score = attempt.got[1], attempt.expected[1]
    if score == actual == right_score:
        return False
    looks_rounded = score == round(score, 12) or abs(score) < 1e-6
    slack = 1e-5 * abs(right_score) + (0.006 if looks_rounded else 0)
    return bool(abs(score - right_score) <= slack and abs(actual - right_score) <= slack)


def misread_model(section: str) -> list[Mistake | Stock]:
    return [
        Stock(
            "wrong-length", "basics", section,
            [with_arguments(T=lambda a: max(a.T, 2))], has_wrong_length, off_by_one="T",
            explanation="Your sequence does not have T tokens. The first token counts towards T, "
            "so only T − 1 more follow it.",
        ),
        Mistake(
            "transposed-trans", "basics", section,
            "Your code appears to read the table the wrong way round. In trans[a][b], a is the "
            "token already there, and b the one that follows it.",
            [with_arguments(trans=lambda a: list(zip(*a.trans)))],
        ),
        Mistake(
            "ignores-start", "basics", section,
            "Your code appears to leave out the entry from `start`. It is part of every score, "
            "and of the choice of the first token.",
            [with_arguments(start=lambda a: [0.0] * len(a.start)),
             with_result(lambda result, a: (result[0], result[1] - a.start[result[0][0]]))],
        ),
        Mistake(
            "counts-start-twice", "basics", section,
            "Your code appears to add the entry from `start` twice. A score has one entry from "
            "`start`, and one from `trans` for each later token.",
            [with_arguments(start=lambda a: [2 * entry for entry in a.start]),
             with_result(lambda result, a: (result[0], result[1] + a.start[result[0][0]]))],
        ),
        Mistake(
            "treats-entries-as-logits", "basics", section,
            "Your code appears to rescale each row, as log_softmax does. The entries are "
            "log-probabilities already. Use them as they are, even if a row's probabilities do "
            "not add up to 1.",
            [with_steps(read=lambda self, row: log_softmax(row))],
        ),
    ]  # fmt: skip


def multiplies_probabilities(section: str, multiplying: Change) -> Mistake:
    product = on_entries(math.exp) & multiplying
    return Mistake(
        "multiplies-probabilities", "precision", section,
        "Your code appears to turn the logs back into probabilities and multiply them. A product "
        "of small numbers becomes 0.0, and then all sequences look equally good. Keep scores as "
        "logs.",
        [product & on_score(math.log), product & on_score(log_or_minus_infinity),
         product, product & RESCORED],
        underflowed,
    )  # fmt: skip


def loses_precision(section: str, *loose_comparisons: Change) -> Mistake:
    return Mistake(
        "loses-precision", "precision", section,
        "Your scores are nearly right, but lose digits. Possible causes are float32, rounding, or "
        "treating close scores as equal. Scores must be right to twelve digits, and only exactly "
        "equal scores are a tie.",
        [on_entries(single) & on_score(single),
         on_score(lambda score: round(score, 6)), on_score(lambda score: round(score, 12)),
         *loose_comparisons],
        is_just_off, cost=SMALL_COST,
    )  # fmt: skip


def slips_of_form(section: str) -> list[Mistake]:
    """List these last: joined with other mistakes, they change the result after those do."""
    return [
        Mistake(
            "reversed-sequence", "basics", section,
            "Your sequence appears to come out last token first.",
            [on_sequence(lambda sequence: sequence[::-1])], cost=SMALL_COST,
        ),
        Mistake(
            "negated-score", "basics", section,
            "Your score appears to have the wrong sign. If you negate scores for a heap or a "
            "sort, negate the score again before you return it.",
            [on_score(lambda score: -score)], cost=SMALL_COST,
        ),
        Mistake(
            "swapped-pair", "basics", section,
            "Your code appears to return the score first. The result is [sequence, score].",
            [with_result(lambda result, args: result[::-1])], cost=SMALL_COST,
        ),
        Mistake(
            "omits-score", "basics", section,
            "Your code appears to return the sequence alone. The result is [sequence, score].",
            [with_result(lambda result, args: result[0])], cost=SMALL_COST,
        ),
    ]  # fmt: skip

"""Problems in which the learner builds a start/trans model: checking it, and the usual slips."""

import math
from collections.abc import Iterator
from typing import Any

from beamjudge.authoring.steps import Method, with_steps
from beamjudge.compare import close
from beamjudge.problem import MODERATE_COST, Attempt, Mistake

from .floats import log_or_minus_infinity as log
from .floats import single
from .tables import Row, Table


class Construction(Method):
    """Builds a model from weights. A subclass says what the weights are."""

    def __init__(self, V: int, T: int, B: int) -> None:
        self.V, self.T, self.B = V, T, B

    def run(self) -> tuple[Row, Table]:
        rows = [self.start_weights(), *map(self.next_weights, range(self.V))]
        start, *trans = ([self.entry(p) for p in self.probabilities(row)] for row in rows)
        return start, trans

    def start_weights(self) -> Row:
        raise NotImplementedError

    def next_weights(self, token: int) -> Row:
        raise NotImplementedError

    def only(self, *tokens: int) -> Row:
        """Equal weights for these tokens, and 0 for the others."""
        return [float(token in tokens) for token in range(self.V)]

    def probabilities(self, weights: Row) -> Row:
        total = sum(weights)
        return [weight / total for weight in weights]

    def entry(self, probability: float) -> float:
        return log(probability)


UNIFORM = with_steps(
    start_weights=lambda self: [1.0] * self.V, next_weights=lambda self, token: [1.0] * self.V
)


def total_probability(row: Row) -> float:
    try:
        return math.fsum(map(math.exp, row))
    except OverflowError:
        return math.inf


def model_fault(start: Row, trans: Table, V: int) -> str | None:
    """Why this is not a model over V tokens whose rows each sum to 1, or None if it is."""
    if len(trans) != V:
        return f"trans has {len(trans)} rows; expected V = {V}."
    for name, row in [("start", start), *((f"trans[{a}]", row) for a, row in enumerate(trans))]:
        if len(row) != V:
            return f"{name} has {len(row)} entries; expected V = {V}."
        if any(map(math.isnan, row)):
            return f"{name} holds NaN, which is not a log-probability."
        if not close(total := total_probability(row), 1.0):
            return f"As probabilities, {name} sums to {total:.15g}; expected 1."
    return None


def arithmetics(start: Row, trans: Table) -> Iterator[tuple[Row, Table]]:
    """The model in floats, then scaled to integers, which add exactly. Either may be used."""
    yield start, trans
    ratios = {
        entry: entry.as_integer_ratio()
        for row in (start, *trans)
        for entry in row
        if entry > -1e200
    }
    scale = max(denominator for _, denominator in ratios.values())
    exact = {entry: top * (scale // bottom) for entry, (top, bottom) in ratios.items()}
    # What is left is no better than impossible: no such entry is on a path that can win.
    impossible = -scale * 10**201
    rows = [[exact.get(entry, impossible) for entry in row] for row in (start, *trans)]
    yield rows[0], rows[1:]


def clearly_worse(score: Any, other: Any) -> bool:
    """Whether `score` is below `other` by more than the tolerance, in either arithmetic."""
    # As a ratio, since exact scores can be too large for a float.
    return bool(score < other and (score == 0 or not close(other / score, 1.0)))


def rows_of(attempt: Attempt) -> list[Row]:
    """The model's rows, if it has the right shape."""
    V = attempt.args.V
    rows = [] if attempt.error else [attempt.got[0], *attempt.got[1]]
    return rows if [len(row) for row in rows] == [V] * (V + 1) else []


def holds_probabilities(attempt: Attempt) -> bool:
    start, *trans = rows_of(attempt) or [[]]
    parts = [start, [entry for row in trans for entry in row]]
    return any(any(part) and all(0 <= entry <= 1 for entry in part) for part in parts)


def sums_are_off(attempt: Attempt) -> bool:
    totals = map(total_probability, rows_of(attempt))
    return any(not close(total, 1.0) for total in totals) and not holds_probabilities(attempt)


def is_valid(attempt: Attempt) -> bool:
    return not attempt.error and not model_fault(attempt.got[0], attempt.got[1], attempt.args.V)


def invalid_models(group: str, section: str) -> list[Mistake]:
    return [
        Mistake(
            "not-normalised", group, section,
            "Some row does not sum to 1 as probabilities, to twelve digits. Every row counts, even "
            "one that no search reaches. A rounded log, float32, a log in another base, or a small "
            "number in place of 0 is enough to break it.",
            [with_steps(entry=lambda self, p: round(log(p), 4)),
             with_steps(entry=lambda self, p: single(log(p))),
             with_steps(entry=lambda self, p: log(p) / log(2)),
             with_steps(entry=lambda self, p: log(p or 1e-9)),
             with_steps(probabilities=lambda self, weights: weights)],
            sums_are_off, cost=MODERATE_COST,
        ),
        Mistake(
            "probabilities-not-logs", group, section,
            "Your entries appear to be probabilities. The model is made of their logs, which are "
            "never above 0.",
            [with_steps(entry=lambda self, p: p)], holds_probabilities, cost=MODERATE_COST,
        ),
    ]  # fmt: skip

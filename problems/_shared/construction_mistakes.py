"""Building a start/trans model in steps, and the slips that make one invalid."""

import math
from collections.abc import Callable
from typing import Any

from beamjudge.authoring.steps import Method, with_result, with_steps
from beamjudge.compare import close
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake

from .constructions import Rivals, total_probability
from .floats import log_or_minus_infinity as log
from .floats import single
from .tables import Row, Table

# For a model that works for greedy decoding only, which is about half of each problem.
HALF_DONE_COST = 0.5
# More than float32's rounding, relative to a sum.
_FLOAT32_SLACK = 1e-6
# More than rounding each log to two places.
_ROUNDING_SLACK = 0.01


class Construction(Method):
    """Builds a model from weights. A subclass says what the weights are."""

    def __init__(self, V: int, T: int, B: int) -> None:
        self.V, self.T, self.B = V, T, B

    def run(self) -> tuple[Row, Table]:
        rows = [self.start_weights(), *map(self.next_weights, range(self.V))]
        start, *trans = (self.entries(row) for row in rows)
        return start, trans

    def start_weights(self) -> Row:
        raise NotImplementedError

    def next_weights(self, token: int) -> Row:
        raise NotImplementedError

    def only(self, *tokens: int) -> Row:
        """Equal weights for these tokens, and 0 for the others."""
        return [float(token in tokens) for token in range(self.V)]

    def entries(self, weights: Row) -> Row:
        total = sum(weights)
        return [self.entry(weight / total) for weight in weights]

    def entry(self, probability: float) -> float:
        return log(probability)


UNIFORM = with_steps(
    start_weights=lambda self: [1.0] * self.V, next_weights=lambda self, token: [1.0] * self.V
)


def _are_probabilities(rows: Table) -> bool:
    entries = [entry for row in rows for entry in row]
    return any(entries) and all(0 <= entry <= 1 for entry in entries)


def _normalised(row: Row) -> Row:
    """A row that is nearly right stays as it is, so that its ties stay too."""
    total = total_probability(row)
    is_off = 0 < total < math.inf and abs(total - 1) >= _FLOAT32_SLACK
    return [entry - math.log(total) for entry in row] if is_off else row


def _has_zeros_for_impossible(row: Row) -> bool:
    """Whether it would sum to 1 without its entries of 0, as after `log(w) if w else 0`."""
    return 0 in row and abs(total_probability([*filter(None, row)]) - 1) < _FLOAT32_SLACK


def _without_zeros(row: Row, token: int) -> Row:
    # A row of zeros hides which token was certain. It is most often the row's own.
    certain = None if any(row) else token
    return [entry if entry or other == certain else -math.inf for other, entry in enumerate(row)]


def _resized(items: list[Any], size: int, filler: Any) -> list[Any]:
    return [*items, filler][:size]


def meant_model(attempt: Attempt, may_guess: bool = False) -> tuple[Row, Table] | None:
    """The returned model with its slips mended, so that they do not hide a fault in the idea.

    It is None if the model cannot be searched. Where rows are far from summing to 1, what was
    meant is a guess. That may be used to give credit, but not to find fault.
    """
    if attempt.error:
        return None
    (start, trans), V = attempt.got, attempt.args.V
    if any(abs(len(each) - V) > 1 for each in (start, trans, *trans)):
        return None
    if any(entry >= 1e200 for row in (start, *trans) for entry in row):
        return None
    # Normalising a row of zeros gives NaN.
    start, *trans = ([-math.inf if math.isnan(x) else x for x in row] for row in (start, *trans))
    (start,), trans = (
        [list(map(log, row)) for row in part] if _are_probabilities(part) else part
        for part in ([start], trans)
    )
    start, *trans = (_resized(row, V, -math.inf) for row in (start, *_resized(trans, V, start)))
    if any(map(_has_zeros_for_impossible, (start, *trans))):
        start, trans = _without_zeros(start, 0), list(map(_without_zeros, trans, range(V)))
    totals = filter(None, map(total_probability, (start, *trans)))
    if not may_guess and any(abs(total - 1) > _ROUNDING_SLACK for total in totals):
        return None
    return _normalised(start), list(map(_normalised, trans))


def _has_wrong_size(attempt: Attempt) -> bool:
    start, trans = attempt.got
    return any(len(each) != attempt.args.V for each in (start, trans, *trans))


def _slip_in_entries(start: Row, trans: Table) -> str | None:
    """The id of the mistake that makes these numbers invalid."""
    if _are_probabilities([start]) or _are_probabilities(trans):
        return "probabilities-not-logs"
    totals = [total_probability(row) for row in (start, *trans)]
    if all(close(total, 1.0) for total in totals):
        return None
    is_float32 = all(single(entry) == entry for row in (start, *trans) for entry in row)
    sums_nearly = all(abs(total - 1) < _FLOAT32_SLACK for total in totals)
    return "loses-precision" if is_float32 and sums_nearly else "not-normalised"


def invalid_models(group: str, section: str, rivals: Rivals) -> list[Mistake]:
    def has_slip(slip: str) -> Callable[[Attempt], bool]:
        return lambda attempt: _slip_in_entries(*attempt.got) == slip

    def otherwise_works(attempt: Attempt) -> bool:
        if not (model := meant_model(attempt, may_guess=True)):
            return False
        worse, better = rivals(*model, attempt.args.T, attempt.args.B)
        return worse < better and not math.isclose(worse, better, rel_tol=_FLOAT32_SLACK)

    return [
        Mistake(
            "wrong-size", group, OTHER_MISTAKES,
            "Some list has the wrong length. start needs V entries, and trans needs V rows of V "
            "entries each.",
            [with_result(lambda model, args: ([*model[0], -math.inf], model[1]))],
            _has_wrong_size, is_only_fault=otherwise_works,
        ),
        Mistake(
            "not-normalised", group, section,
            "The probabilities in some row do not sum to 1, to twelve digits. Every row counts, "
            "even one that the search never uses. Do not round the logs or use another base, and "
            "use exactly -inf for an impossible token.",
            [with_steps(entry=lambda self, p: round(log(p), 4)),
             with_steps(entry=lambda self, p: log(p) / log(2)),
             with_steps(entry=lambda self, p: log(p or 1e-9)),
             with_steps(entry=lambda self, p: log(p or 1))],
            has_slip("not-normalised"), is_only_fault=otherwise_works,
        ),
        Mistake(
            "probabilities-not-logs", group, section,
            "Your entries appear to be probabilities. Return their natural logs, which are "
            "never above 0.",
            [with_steps(entry=lambda self, p: p)],
            has_slip("probabilities-not-logs"), is_only_fault=otherwise_works,
        ),
        # There is no model to look at, so the idea behind it earns nothing yet.
        Mistake(
            "log-of-zero", group, section,
            "Your code raises ValueError, as math.log does for a weight of 0. The entry for an "
            "impossible token is -math.inf.",
            [with_steps(entry=lambda self, p: math.log(p))], cost=LARGE_COST,
        ),
        Mistake(
            "loses-precision", group, OTHER_MISTAKES,
            "Your entries appear to be float32, so the rows sum to 1 only to about seven digits. "
            "They need twelve, which takes float64.",
            [with_steps(entry=lambda self, p: single(log(p)))],
            has_slip("loses-precision"), is_only_fault=otherwise_works, cost=SMALL_COST,
        ),
    ]  # fmt: skip

"""Checking a start/trans model that a learner has built. Handouts hold a copy of this file."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from beamjudge.compare import close

Row = Sequence[Any]
Table = Sequence[Row]
# Takes start, trans, T and B. Gives the score that must be worse, and the one that must be better.
Rivals = Callable[[Row, Table, int, int], tuple[Any, Any]]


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


def meets_goal(rivals: Rivals, start: Row, trans: Table, T: int, B: int) -> bool:
    return any(clearly_worse(*rivals(*model, T, B)) for model in arithmetics(start, trans))

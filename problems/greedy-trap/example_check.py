"""Judges the example of greedy-trap, in which V = 2, T = 2 and B = 1."""

from typing import Any

from .._shared.constructions import Row, Table, meets_goal, model_fault


def greedy_and_best(start: Row, trans: Table, T: int, B: int) -> tuple[Any, Any]:
    first = start.index(max(start))
    best = max(score + max(row) for score, row in zip(start, trans))
    return start[first] + max(trans[first]), best


def check(V: int, T: int, B: int, result: tuple[Row, Table]) -> str | None:
    if fault := model_fault(*result, V):
        return fault
    if meets_goal(greedy_and_best, *result, T, B):
        return None
    return "Greedy decoding is not trapped: no sequence scores clearly higher than its own."

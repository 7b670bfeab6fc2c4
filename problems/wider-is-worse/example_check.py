"""Judges the example of wider-is-worse, in which V = 3, T = 3 and B = 1."""

from typing import Any

from .._shared.constructions import Row, Table, meets_goal, model_fault


def wide_and_narrow(start: Row, trans: Table, T: int, B: int) -> tuple[Any, Any]:
    def final_score(width: int) -> Any:
        firsts = sorted((-start[a], a) for a in range(3))[:width]
        pairs = sorted((cost - trans[a][b], a, b) for cost, a in firsts for b in range(3))[:width]
        return max(max(trans[b]) - cost for cost, _, b in pairs)

    return final_score(2), final_score(1)


def check(V: int, T: int, B: int, result: tuple[Row, Table]) -> str | None:
    if fault := model_fault(*result, V):
        return fault
    if meets_goal(wide_and_narrow, *result, T, B):
        return None
    return "Width 2 does not end with a clearly worse score than width 1."

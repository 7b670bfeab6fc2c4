"""How `wider-is-worse` is judged: by running both searches on the learner's model."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from beamjudge.inputs import Steps, Whole, Width
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from .._shared.constructions import meets_goal, model_fault
from .._shared.tables import Row, Table, TableSearch, search_tree
from .lure import Lure

LENGTHS = range(3, 9)
SIZES = range(3, 21)


def three_steps(rng: Random) -> Iterator[Args]:
    return ((V, 3, 1) for V in SIZES)


def greedy(rng: Random) -> Iterator[Args]:
    for V in SIZES:
        lengths = LENGTHS[1:] if V <= 14 else [4, rng.randint(5, 7), 8]
        yield from ((V, T, 1) for T in lengths)


def wider(rng: Random) -> Iterator[Args]:
    for V in (5, 6, 7):
        yield from ((V, T, B) for T in LENGTHS for B in range(2, V - 2))
    for V in range(8, 21):
        yield V, rng.choice(LENGTHS), 2
        yield V, 3, rng.randrange(3, V - 2)
    yield from [(20, 4, 17), (20, 8, rng.randrange(3, 17))]


def widest(rng: Random) -> Iterator[Args]:
    for V in SIZES[1:]:
        lengths = LENGTHS if V <= 8 else [3, 8] if V == 20 else [rng.choice(LENGTHS[: 2 + V % 3])]
        yield from ((V, T, V - 2) for T in lengths)


def wide_and_narrow(start: Row, trans: Table, T: int, B: int) -> tuple[Any, Any]:
    return TableSearch.solve(start, trans, T, B + 1)[1], TableSearch.solve(start, trans, T, B)[1]


def check(attempt: Attempt) -> str | None:
    (V, T, B), (start, trans) = attempt.args, attempt.got
    if fault := model_fault(start, trans, V):
        return fault
    if meets_goal(wide_and_narrow, start, trans, T, B):
        return None
    return f"Width {B + 1} does not end with a clearly worse score than width {B}."


def explain(attempt: Attempt) -> Explanation:
    (V, T, B), (start, trans) = attempt.args, attempt.got
    if model_fault(start, trans, V):
        return Explanation()
    narrow, narrow_score = TableSearch.solve(start, trans, T, B)
    wide, wide_score = TableSearch.solve(start, trans, T, B + 1)
    tree = replace(
        search_tree(start, trans, T, B + 1),
        winner_label=f"width {B + 1}",
        marked=narrow,
        marked_label=f"width {B}",
    )
    notes = [
        f"Width {B} ends with {list(narrow)}, which scores {narrow_score:.6g}. "
        f"Width {B + 1} ends with {list(wide)}, which scores {wide_score:.6g}.",
        tree.where_lost(narrow[:-1]) or f"Width {B + 1} never prunes {list(narrow[:-1])}.",
    ]
    return Explanation(notes, tree)


PROBLEM = Problem(
    function="wider_is_worse",
    returns=tuple[list[float], list[list[float]]],
    examples=[(3, 3, 1)],
    groups=[
        Group("three-steps", 0.15, three_steps),
        Group("greedy", 0.25, greedy),
        Group("wider", 0.35, wider),
        Group("widest", 0.25, widest),
    ],
    method=Lure,
    usual_cost=MODERATE_COST,
    inputs={
        "V": Whole(3, 20),
        "T": Steps(3, 8),
        "B": Width(1, 18).where("must be at most V − 2", lambda a: a.B <= a.V - 2),
    },
    check=check,
    wanted="any normalised model on which width B + 1 ends worse than width B",
    explain=explain,
)

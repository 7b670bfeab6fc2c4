"""How `greedy-trap` is judged: by a checker, since many constructions are right."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from beamjudge.inputs import Steps, Whole, Width
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from .._shared.constructions import meets_goal, model_fault
from .._shared.tables import ExactSearch, TableSearch, search_tree
from .exploration import EXPLORATION
from .trap import Trap, found_and_best

LENGTHS = range(2, 9)
SIZES = range(2, 21)


def first_step(rng: Random) -> Iterator[Args]:
    return ((V, 2, 1) for V in SIZES)


def greedy(rng: Random) -> Iterator[Args]:
    for V in SIZES:
        lengths = LENGTHS[1:] if V <= 6 else [3, rng.randint(4, 7), 8]
        yield from ((V, T, 1) for T in lengths)


def wider(rng: Random) -> Iterator[Args]:
    for V in SIZES[2:4]:
        yield from ((V, T, B) for T in LENGTHS for B in range(2, V - 1))
    for V in SIZES[4:]:
        yield V, rng.choice(LENGTHS[1:]), 2
        yield V, rng.choice(LENGTHS[1:3]), rng.randrange(3, V - 1)
        # Two tokens leave the least room for a trap. Every width is tried.
        yield from ((V, 2, B) for B in range(2, V - 1))
    yield from ((20, 8, B) for B in (2, 10, 18))


def widest(rng: Random) -> Iterator[Args]:
    for V in SIZES[1:]:
        lengths = LENGTHS if V <= 5 else [2, 3, 8] if V == 20 else [2, rng.choice(LENGTHS[1:])]
        yield from ((V, T, V - 1) for T in lengths)


def check(attempt: Attempt) -> str | None:
    (V, T, B), (start, trans) = attempt.args, attempt.got
    if fault := model_fault(start, trans, V):
        return fault
    if meets_goal(found_and_best, start, trans, T, B):
        return None
    return f"A beam of width {B} is not trapped: no sequence scores clearly higher than its own."


def explain(attempt: Attempt) -> Explanation:
    (V, T, B), (start, trans) = attempt.args, attempt.got
    if model_fault(start, trans, V):
        return Explanation()
    found, score = TableSearch.solve(start, trans, T, B)
    best, highest = ExactSearch.solve(start, trans, T)
    tree = replace(search_tree(start, trans, T, B), marked=best, marked_label="best")
    notes = [
        f"The beam ends with {list(found)}, which scores {score:.6g}. "
        f"The best sequence is {list(best)}, which scores {highest:.6g}.",
        tree.where_lost(best) if best != found else None,
    ]
    return Explanation(notes, replace(tree, winner_label="beam"))


PROBLEM = Problem(
    function="greedy_trap",
    returns=tuple[list[float], list[list[float]]],
    examples=[(2, 2, 1)],
    groups=[
        Group("first-step", 0.15, first_step),
        Group("greedy", 0.25, greedy),
        Group("wider", 0.35, wider),
        Group("widest", 0.25, widest),
    ],
    method=Trap,
    usual_cost=MODERATE_COST,
    inputs={
        "V": Whole(2, 20),
        "T": Steps(2, 8),
        "B": Width(1, 19).where("must be less than V", lambda a: a.B < a.V),
    },
    check=check,
    wanted="any normalised model on which the beam misses the best sequence",
    exploration=EXPLORATION,
    explain=explain,
)

"""How `viterbi` is judged."""

import math
from collections.abc import Iterator
from dataclasses import replace

from beamjudge.problem import Args, Attempt, Explanation, Group, Problem
from beamjudge.tree import Tree

from .._shared.table_answers import check_answer, true_score
from .._shared.tables import ExactSearch, Row, Table, best_score
from . import cases
from .trellis import Trellis

_MOST_DRAWN_STEPS = 12


def trace(start: Row, trans: Table, T: int) -> Tree:
    tree = ExactSearch.solved(start, trans, T).tree()
    by_last_token = sorted(tree.nodes, key=lambda node: node.path[-1])
    return replace(tree, nodes=tuple(by_last_token), winner_label="best")


def allowed(start: Row, trans: Table, T: int) -> bool:
    finite = {entry for row in (start, *trans) for entry in row} - {-math.inf}
    if not (1 <= len(start) <= 20 and 1 <= T <= 3000 and finite and max(finite) <= 0):
        return False
    # Leaves time to copy a whole path for every candidate.
    if len(start) * T > 15_000:
        return False
    # No sum is rounded, in any order, so a tie on paper is a tie in floats.
    last_bit = math.ulp(T * min(finite))
    exact = all(entry % last_bit == 0 for entry in finite)
    return exact and best_score(start, trans, T) > -math.inf


def smaller(start: Row, trans: Table, T: int) -> Iterator[Args]:
    for length in sorted({1, 2, 3, 4, T // 2, T * 9 // 10, T - 1}):
        if 0 < length < T:
            yield start, trans, length
    tokens = range(len(start))
    for kept in ([token for token in tokens if token != gone] for gone in reversed(tokens)):
        yield [start[v] for v in kept], [[trans[a][b] for b in kept] for a in kept], T
    if T > 1:
        yield from ((row, trans, T - 1) for row in trans[:4])
    for grid in (1, 2, 4):
        first, *rest = (
            [round(entry * grid) / grid if entry > -math.inf else entry for entry in row]
            for row in (start, *trans)
        )
        if (first, rest) == (start, trans):
            break
        yield first, rest, T


def explain(attempt: Attempt) -> Explanation:
    (start, trans, T), yours, best = attempt.args, attempt.got[0], attempt.expected[0]
    notes = []
    if yours != best and true_score(attempt) is not None:
        at = next(at for at in range(T) if yours[at] != best[at])
        notes.append(f"Your token at position {at} is {yours[at]}; expected {best[at]}.")
        if true_score(attempt) == -math.inf:
            notes.append("Your sequence uses an entry of -inf, which is forbidden.")
    if T > _MOST_DRAWN_STEPS:
        return Explanation(notes)
    return Explanation(notes, replace(trace(start, trans, T), marked=tuple(yours)))


PROBLEM = Problem(
    function="viterbi",
    returns=tuple[list[int], float],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("exact", 0.2, cases.exact),
        Group("forbidden", 0.1, cases.forbidden),
        Group("precision", 0.1, cases.precision),
        Group("ties", 0.25, cases.ties),
        Group("long", 0.1, cases.long),
        Group("limits", 0.1, cases.limits),
    ],
    method=Trellis,
    size=lambda start, trans, T: len(start) * T,
    allowed=allowed,
    smaller=smaller,
    check=check_answer,
    trace=trace,
    explain=explain,
    seconds=5,
)

"""How `viterbi` is judged."""

import math
from dataclasses import replace

from beamjudge.inputs import ListOf, LogProb, Steps, Vocabulary
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem
from beamjudge.tree import Tree

from .._shared.floats import sums_are_exact
from .._shared.table_answers import check_answer, true_score
from .._shared.tables import ExactSearch, Row, Table, best_score
from . import cases
from .trellis import Trellis

V = Vocabulary(1, 20)
ROW = ListOf(LogProb(-2e30, -1e-22, also=[0, -math.inf]), V)
# The limit on V × T leaves time to copy a whole path for every candidate.
LENGTH = Steps(1, 3000).where(
    "must keep V × T within 15,000", lambda a: len(a.start) * a.T <= 15_000
)
_MOST_DRAWN_STEPS = 12


def trace(start: Row, trans: Table, T: int) -> Tree:
    tree = ExactSearch.solved(start, trans, T).tree()
    by_last_token = sorted(tree.nodes, key=lambda node: node.path[-1])
    return replace(tree, nodes=tuple(by_last_token), winner_label="best")


def is_fair(start: Row, trans: Table, T: int) -> bool:
    """Some sequence is possible, and a tie on paper is a tie in floats."""
    finite = {entry for row in (start, *trans) for entry in row} - {-math.inf}
    return sums_are_exact(finite, T) and best_score(start, trans, T) > -math.inf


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
    usual_cost=MODERATE_COST,
    inputs={"start": ROW, "trans": ListOf(ROW, V), "T": LENGTH},
    size=lambda start, trans, T: len(start) * T,
    allowed=is_fair,
    check=check_answer,
    trace=trace,
    explain=explain,
    seconds=5,
)

"""How `tied-beam` is judged."""

from dataclasses import replace

from beamjudge.inputs import ListOf, LogProb, Steps, Vocabulary, Width
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem

from .._shared.floats import sums_are_exact
from .._shared.table_answers import check_answer, true_score
from .._shared.tables import Row, Table, TableSearch, margins, search_tree
from . import cases

V = Vocabulary(1, 20)
ROW = ListOf(LogProb(-1e70, -1e-30, also=[0]), V)


def is_fair(start: Row, trans: Table, T: int, B: int) -> bool:
    """Whether each decision is the same in every order of addition."""
    entries = {*start, *(entry for row in trans for entry in row)}
    ties_are_safe = len(entries) == 1 or sums_are_exact(entries, T)
    return all(gap > 1e-11 or (gap == 0 and ties_are_safe) for gap in margins(start, trans, T, B))


def explain(attempt: Attempt) -> Explanation:
    yours, winner = tuple(attempt.got[0]), attempt.expected[0]
    tree = replace(search_tree(*attempt.args), marked=yours)
    if true_score(attempt) is None or list(yours) == winner:
        return Explanation(tree=tree)
    how = "loses the tie to" if true_score(attempt) == attempt.expected[1] else "is behind"
    lost = tree.where_lost(yours[:-1]) or f"At the last step, {list(yours)} {how} {winner}."
    return Explanation([lost], tree)


PROBLEM = Problem(
    function="beam_search",
    returns=tuple[list[int], float],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.2, cases.basics),
        Group("pruning", 0.25, cases.pruning),
        Group("precision", 0.15, cases.precision),
        Group("ties", 0.25, cases.ties),
        Group("limits", 0.15, cases.limits),
    ],
    method=TableSearch,
    usual_cost=MODERATE_COST,
    inputs={"start": ROW, "trans": ListOf(ROW, V), "T": Steps(1, 8), "B": Width(1, 20)},
    # The work is in the steps: most of a large table is never read.
    size=lambda start, trans, T, B: len(start) * T * (1 + B / 20),
    allowed=is_fair,
    check=check_answer,
    trace=search_tree,
    explain=explain,
)

"""How `shrinking-beam` is judged."""

from beamjudge.problem import Attempt, Explanation, Group

from .._shared.callback_problem import callback_problem
from .._shared.scored_results import beam_notes, ranking_fault
from . import cases
from .search import ShrinkingSearch


def explain(attempt: Attempt) -> Explanation:
    notes, tree = beam_notes(ShrinkingSearch.trace(*attempt.args), attempt)
    return Explanation([*notes, tree.where_lost(tree.marked or ())], tree)


PROBLEM = callback_problem(
    ShrinkingSearch,
    function="shrinking_beam_search",
    returns=list[tuple[list[int], float]],
    examples=[cases.EXAMPLE],
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("pruning", 0.1, cases.pruning),
        Group("shrinking", 0.3, cases.shrinking),
        Group("small-pools", 0.15, cases.small_pools),
        Group("edges", 0.1, cases.edges),
        Group("precision", 0.1, cases.precision),
        Group("limits", 0.1, cases.limits),
    ],
    check=ranking_fault,
    explain=explain,
)

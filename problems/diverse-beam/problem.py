"""How `diverse-beam` is judged."""

from dataclasses import replace

from beamjudge.inputs import Number, Whole, Width
from beamjudge.problem import Attempt, Explanation, Exploration, Group

from .._shared.callback_problem import callback_problem
from .._shared.scored_results import marked, ranking_fault
from . import cases
from .search import DiverseSearch, group_trees


def _by_group(attempt: Attempt) -> list[Attempt]:
    entries = zip(attempt.got, attempt.expected)
    return [attempt._replace(got=got, expected=expected) for got, expected in entries]


def check(attempt: Attempt) -> str | None:
    if len(attempt.got) != (groups := attempt.args.num_groups):
        return f"Your result has length {len(attempt.got)}; expected num_groups = {groups}."
    for group, entry in enumerate(_by_group(attempt)):
        if fault := ranking_fault(entry, f"Your result[{group}]"):
            return fault
    return None


def explain(attempt: Attempt) -> Explanation:
    tree = DiverseSearch.trace(*attempt.args)
    for group, entry in enumerate(_by_group(attempt)):
        if ranking_fault(entry):
            row = f"group {group}"
            tree = replace(marked(tree, entry), marked_row=row)
            alone = replace(tree, nodes=tuple(node for node in tree.nodes if node.row == row))
            return Explanation([alone.where_lost(tree.marked or ())], tree)
    return Explanation(tree=tree)


PROBLEM = callback_problem(
    DiverseSearch,
    function="diverse_beam_search",
    returns=list[list[tuple[list[int], float]]],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.1, cases.basics),
        Group("groups", 0.15, cases.groups),
        Group("penalty", 0.3, cases.penalty),
        Group("finishing", 0.2, cases.finishing),
        Group("edges", 0.1, cases.edges),
        Group("precision", 0.05, cases.precision),
        Group("limits", 0.1, cases.limits),
    ],
    inputs={
        "beam_size": Width(1, 20, changes_scores=True),
        "num_groups": Whole(1, 20).where(
            "must divide beam_size", lambda args: args.beam_size % args.num_groups == 0
        ),
        "diversity": Number(0, 1000, simplest=1.0),
    },
    check=check,
    exploration=Exploration(group_trees),
    explain=explain,
)

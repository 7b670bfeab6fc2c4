"""How `callback-beam` is judged."""

from dataclasses import replace

from beamjudge.problem import Attempt, Explanation, Group

from .._shared.callback_problem import callback_problem
from .._shared.scored_results import beam_notes, order_fault, sequence_fault
from . import cases
from .search import PlainSearch


def check(attempt: Attempt) -> str | None:
    if attempt.got == attempt.expected:
        return None
    if fault := sequence_fault(attempt):
        return fault
    scores = {path: score for score, path in PlainSearch.solved(*attempt.args).returned}
    return order_fault(attempt.got, scores)


def explain(attempt: Attempt) -> Explanation:
    notes, tree = beam_notes(PlainSearch.trace(*attempt.args), attempt)
    if tree.marked is not None:
        return Explanation([*notes, tree.where_lost(tree.marked)], tree)
    misplaced = (tuple(got) for got, right in zip(attempt.got, attempt.expected) if got != right)
    return Explanation(notes, replace(tree, marked=next(misplaced, None), marked_label="too early"))


PROBLEM = callback_problem(
    PlainSearch,
    function="beam_search",
    returns=list[list[int]],
    examples=[cases.EXAMPLE],
    groups=[
        Group("basics", 0.2, cases.basics),
        Group("pruning", 0.2, cases.pruning),
        Group("prompts", 0.1, cases.prompts),
        Group("zeros", 0.15, cases.zeros),
        Group("unfinished", 0.1, cases.unfinished),
        Group("precision", 0.15, cases.precision),
        Group("limits", 0.1, cases.limits),
    ],
    check=check,
    explain=explain,
)

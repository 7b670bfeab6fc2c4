"""How `length-penalty` is judged."""

from beamjudge.compare import brief
from beamjudge.inputs import Choice, Number
from beamjudge.problem import Attempt, Explanation, Group
from beamjudge.tree import Path

from .._shared.callback_problem import callback_problem
from .._shared.scored_results import beam_notes, ranking_fault
from . import cases
from .search import NormalisedSearch


def _fate(search: NormalisedSearch, sequence: Path) -> str | None:
    """What the right search made of a sequence."""
    for log_prob, path in search.finished:
        if path == sequence:
            division = f"{log_prob:.4g} / {search.length(path)}**{search.alpha:g}"
            score = search.score(log_prob, path)
            return f"{brief(list(path))} finishes with the score {division} = {score:.4g}."
    for index in range(len(search.history)):
        for rank, node in enumerate(search.nodes(index), start=1):
            if node.fate == "pruned" and sequence[: len(node.path)] == node.path:
                return f"At step {index + 1}, {brief(list(node.path))} ranks {rank} and is dropped."
    if len(search.history) < min(search.length(sequence), search.steps):
        return f"The search stops after step {len(search.history)}."
    return None


def explain(attempt: Attempt) -> Explanation:
    search = NormalisedSearch.solved(*attempt.args)
    notes, tree = beam_notes(search.tree(), attempt)
    differing = (right for yours, right in zip(attempt.got, attempt.expected) if yours != right)
    subject = tree.marked or next((tuple(sequence) for sequence, _ in differing), None)
    return Explanation([*notes, _fate(search, subject) if subject else None], tree)


PROBLEM = callback_problem(
    NormalisedSearch,
    function="normalised_beam_search",
    returns=list[tuple[list[int], float]],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.1, cases.basics),
        Group("lengths", 0.25, cases.lengths),
        Group("finishing", 0.2, cases.finishing),
        Group("stopping", 0.2, cases.stopping),
        Group("edges", 0.1, cases.edges),
        Group("precision", 0.05, cases.precision),
        Group("limits", 0.1, cases.limits),
    ],
    inputs={
        "alpha": Number(-2, 3, simplest=1.0),
        "early_stopping": Choice("never", True, False),
    },
    check=ranking_fault,
    explain=explain,
)

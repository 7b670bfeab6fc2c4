"""How `beam-step` is judged."""

from dataclasses import replace

from beamjudge.compare import brief, close
from beamjudge.inputs import Distribution, ListOf, LogProb, Size, Token, Vocabulary, Width
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem

from . import cases
from .step import Step, has_no_tie, trace

V = Vocabulary(1, 50)
PARENTS, LENGTH = Size("the number of sequences", 1, 20), Size("their length", 1, 30)
INPUTS = {
    "sequences": ListOf(ListOf(Token(V), LENGTH), PARENTS).where(
        "must all be different", lambda a: len(set(map(tuple, a.sequences))) == len(a.sequences)
    ),
    "scores": ListOf(LogProb(-1000, 0), PARENTS),
    "probs": ListOf(Distribution(V, smallest=1e-6), PARENTS),
    "beam_size": Width(1, 20),
}


def check(attempt: Attempt) -> str | None:
    got, expected = attempt.got, attempt.expected
    for place, ((yours, score), (right, right_score)) in enumerate(zip(got, expected), start=1):
        if yours != right:
            return (
                f"Sequence {place} of your result is {brief(yours)}, but should be {brief(right)}."
            )
        if not close(score, right_score):
            return f"Your score for {brief(yours)} is {score!r}, but should be {right_score!r}."
    if len(got) != len(expected):
        return f"The length of your result is {len(got)}, but should be {len(expected)}."
    return None


def explain(attempt: Attempt) -> Explanation:
    """Draws the step, and marks the best candidate that the solution should not have kept."""
    tree = trace(*attempt.args)
    kept = {tuple(sequence) for sequence, _ in attempt.got}
    wrongly_kept = (n.path for n in tree.nodes if n.fate == "pruned" and n.shown_as in kept)
    if marked := next(wrongly_kept, None):
        return Explanation([tree.where_lost(marked)], replace(tree, marked=marked))
    return Explanation(tree=tree)


PROBLEM = Problem(
    function="beam_step",
    returns=list[tuple[list[int], float]],
    examples=[cases.EXAMPLE],
    groups=[
        Group("scores", 0.3, cases.scores),
        Group("pool", 0.4, cases.pool),
        Group("zeros", 0.2, cases.zeros),
        Group("limits", 0.1, cases.limits),
    ],
    usual_cost=MODERATE_COST,
    method=Step,
    inputs=INPUTS,
    allowed=has_no_tie,
    check=check,
    unchanged=("sequences", "scores", "probs"),
    trace=trace,
    explain=explain,
)

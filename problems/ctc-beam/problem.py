"""How `ctc-beam` is judged."""

from beamjudge.compare import brief, close
from beamjudge.inputs import Distribution, ListOf, Token, Vocabulary, Width
from beamjudge.problem import MODERATE_COST, Attempt, Group, Problem

from . import cases
from .picture import explain
from .search import PrefixSearch, is_fair

V = Vocabulary(2, 30)


def check(attempt: Attempt) -> str | None:
    yours, right = ([labels for labels, _ in pairs] for pairs in (attempt.got, attempt.expected))
    for labels in yours:
        if labels not in right:
            return f"Your result has {brief(labels)}, which should not be in the last beam."
        if yours.count(labels) > 1:
            return f"Your result has {brief(labels)} more than once."
    if missing := [labels for labels in right if labels not in yours]:
        return f"Your result lacks {brief(missing[0])}."
    for labels, score in attempt.got:
        if not close(score, wanted := attempt.expected[right.index(labels)][1]):
            return f"Your score for {brief(labels)} is {score!r}; expected {wanted!r}."
    return None if yours == right else "Your prefixes are not in order, best first."


PROBLEM = Problem(
    function="ctc_beam_search",
    returns=list[tuple[list[int], float]],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.2, cases.basics),
        Group("repeats", 0.2, cases.repeats),
        Group("pruning", 0.2, cases.pruning),
        Group("blanks", 0.1, cases.blanks),
        Group("zeros", 0.1, cases.zeros),
        Group("precision", 0.1, cases.precision),
        Group("limits", 0.1, cases.limits),
    ],
    method=PrefixSearch,
    usual_cost=MODERATE_COST,
    inputs={
        "probs": ListOf(Distribution(V, smallest=1e-300), (0, 400)),
        "beam_size": Width(1, 16),
        "blank": Token(V),
    },
    allowed=is_fair,
    check=check,
    explain=explain,
    seconds=4,
)

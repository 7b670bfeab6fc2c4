"""How `ctc-beam` is judged."""

from beamjudge.inputs import Distribution, ListOf, Token, Vocabulary, Width
from beamjudge.problem import MODERATE_COST, Group, Problem

from .._shared.scored_results import pairs_fault
from . import cases
from .picture import explain, trace
from .search import PrefixSearch, is_fair

V = Vocabulary(2, 30)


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
        "beam_size": Width(1, 16, changes_scores=True),
        "blank": Token(V),
    },
    allowed=is_fair,
    check=pairs_fault,
    trace=trace,
    explain=explain,
    seconds=4,
)

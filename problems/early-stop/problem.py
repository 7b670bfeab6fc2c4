"""How `early-stop` is judged."""

from dataclasses import replace

from beamjudge.compare import brief
from beamjudge.problem import Attempt, Explanation, Group

from .._shared.callback_problem import callback_problem
from .._shared.scored_results import impossibility
from . import cases
from .search import SPARE_CALLS, SettledSearch


def check(attempt: Attempt) -> str | None:
    if attempt.got != attempt.expected:
        flaw = impossibility(attempt.got, attempt.args) or "is not the full search's best"
        return f"Your result, {brief(attempt.got)}, {flaw}."
    calls = len(attempt.calls)
    if calls > SPARE_CALLS and calls > (budget := SettledSearch.solved(*attempt.args).budget()):
        return f"Your result is right, but took {calls} model calls, and the budget is {budget}."
    return None


class ReportedSearch(SettledSearch):
    """A report says when the result is settled. Finding out why is the exercise."""

    def step_note(self, number: int) -> str:
        return ""


def explain(attempt: Attempt) -> Explanation:
    tree = ReportedSearch.trace(*attempt.args)
    if attempt.got != attempt.expected:
        yours = tuple(attempt.got)
        return Explanation([tree.where_lost(yours)], replace(tree, marked=yours))
    asked = [call[0] for call in attempt.calls]
    repeated = next((each for at, each in enumerate(asked) if each in asked[:at]), None)
    again = repeated and f"You asked the model about {brief(repeated)} more than once."
    return Explanation([f"The result is settled after step {len(tree.steps())}.", again], tree)


PROBLEM = callback_problem(
    SettledSearch,
    function="early_stop_search",
    returns=list[int],
    examples=[cases.EXAMPLE],
    groups=[
        Group("basics", 0.1, cases.basics),
        Group("pruning", 0.1, cases.pruning),
        Group("safety", 0.2, cases.safety),
        Group("budget", 0.4, cases.budget),
        Group("edges", 0.05, cases.edges),
        Group("precision", 0.05, cases.precision),
        Group("limits", 0.1, cases.limits),
    ],
    check=check,
    metered=("next_token_fn",),
    explain=explain,
)

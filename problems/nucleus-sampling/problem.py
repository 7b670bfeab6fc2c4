"""How `nucleus-sampling` is judged."""

import math
from itertools import accumulate, compress

from beamjudge.compare import agree, brief, difference
from beamjudge.inputs import ListOf, Logit, Number, Vocabulary, Whole
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem

from .._shared.distributions import shown, softmax, support
from . import cases
from .sampler import Sampler, is_fair

INPUTS = {
    "logits": ListOf(Logit(-1000, 1000, also=[-math.inf]), Vocabulary(1, 2000))
    .where("must have a finite logit", lambda a: max(a.logits) > -math.inf)
    .where(
        "must stay between -1,000 and 1,000 when divided by the temperature",
        lambda a: all(abs(x) <= 1000 * (a.temperature or 1) or math.isinf(x) for x in a.logits),
    ),
    "temperature": Number(0.01, 100, also=[0], simplest=1),
    "top_k": Whole(0, 10**9, simplest=0),
    "top_p": Number(0, 1, excluding=[0], simplest=1),
    "min_p": Number(0, 1, simplest=0),
    "u": Number(0, 1, excluding=[1]),
}


def check(attempt: Attempt) -> str | None:
    (probs, token), (right_probs, right_token) = attempt.got, attempt.expected
    if agree(probs, right_probs):
        if token == right_token:
            return None
        return f"Your probabilities are right. Your token is {token}; expected {right_token}."
    if len(probs) == len(right_probs) and all(map(math.isfinite, probs)):
        if (kept := support(probs)) != (right_kept := support(right_probs)):
            return f"You keep the tokens {brief(kept)}; expected {brief(right_kept)}."
        if abs(sum(probs) - 1) > 1e-6:
            return f"Your probabilities sum to {sum(probs):.6g}; expected 1."
    return f"Your {difference(probs, right_probs, 'probs')}"


def explain(attempt: Attempt) -> Explanation:
    s, (probs, _) = Sampler(*attempt.args), attempt.expected
    if len(probs) > 8 or s.temperature == 0:
        return Explanation()
    if agree(attempt.got[0], probs):
        return Explanation([f"The running totals are {shown(list(accumulate(probs)))}."])
    steps = ("the temperature", "top-k", "top-p", "min-p")
    are_on = (True, s.top_k > 0, s.top_p < 1, s.min_p > 0)
    notes = [f"After {step}: {shown(softmax(row))}." for step, row in zip(steps, s.stages())]
    return Explanation(list(compress(notes, are_on)))


PROBLEM = Problem(
    function="sample",
    returns=tuple[list[float], int],
    inputs=INPUTS,
    examples=cases.EXAMPLES,
    groups=[
        Group("temperature", 0.15, cases.temperature),
        Group("top-k", 0.1, cases.top_k),
        Group("top-p", 0.15, cases.top_p),
        Group("min-p", 0.1, cases.min_p),
        Group("order", 0.15, cases.order),
        Group("ties", 0.1, cases.ties),
        Group("draw", 0.1, cases.draws),
        Group("extremes", 0.1, cases.extremes),
        Group("limits", 0.05, cases.limits),
    ],
    method=Sampler,
    usual_cost=MODERATE_COST,
    allowed=is_fair,
    check=check,
    explain=explain,
)

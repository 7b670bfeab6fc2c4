"""How `sequence-score` is judged."""

import math

from beamjudge.compare import close
from beamjudge.inputs import ListOf, Logit, Size, Token, Vocabulary, Whole
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem

from . import cases
from .scorer import Scorer, is_fair

V, LENGTH = Vocabulary(1, 2000), Size("length", 1, 4000, simplest=2)
INPUTS = {
    "logits": ListOf(ListOf(Logit(-1000, 1000, also=[-math.inf]), V), LENGTH)
    .where("must have a finite logit in every row", lambda a: min(map(max, a.logits)) > -math.inf)
    .where("must hold at most 20,000 logits", lambda a: sum(map(len, a.logits)) <= 20_000),
    "tokens": ListOf(Token(V), LENGTH),
    "prompt_len": Whole(1, 4000).where(
        "must be at most len(tokens)", lambda a: a.prompt_len <= len(a.tokens)
    ),
}


def check(attempt: Attempt) -> str | None:
    if close(attempt.got, attempt.expected):
        return None
    return f"Your score is {attempt.got!r}; expected {attempt.expected!r}."


def explain(attempt: Attempt) -> Explanation:
    s = Scorer(*attempt.args)
    terms = [
        f"row {at - 1} gives token {s.tokens[at]} the log-probability {term:.6g}"
        for at, term in zip(s.positions()[:4], s.terms())
    ]
    if not terms:
        return Explanation(["The whole sequence is the prompt, so nothing is scored."])
    more = "; and so on" if len(s.positions()) > len(terms) else ""
    return Explanation([f"Step by step: {'; '.join(terms)}{more}."])


PROBLEM = Problem(
    function="sequence_score",
    returns=float,
    inputs=INPUTS,
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.25, cases.basics),
        Group("prompts", 0.15, cases.prompts),
        Group("extremes", 0.2, cases.extremes),
        Group("unlikely", 0.15, cases.unlikely),
        Group("masks", 0.15, cases.masks),
        Group("limits", 0.1, cases.limits),
    ],
    method=Scorer,
    usual_cost=MODERATE_COST,
    allowed=is_fair,
    check=check,
    explain=explain,
)

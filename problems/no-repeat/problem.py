"""How `no-repeat` is judged."""

import math
from collections.abc import Iterator

from beamjudge.compare import brief, close
from beamjudge.inputs import ListOf, Logit, Number, Size, Token, Vocabulary, Whole
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem

from . import cases
from .editor import Editor


class NgramLength(Whole):
    """With n 1 there is no context to match, so it makes a poor example of most mistakes."""

    def is_corner(self, value: int) -> bool:
        return value == 1


V, HYPOTHESES, LENGTH = Vocabulary(1, 5000), Size("hypotheses", 1, 8), Size("length", 0, 2000)
INPUTS = {
    "logits": ListOf(ListOf(Logit(-1000, 1000, also=[-math.inf]), V), HYPOTHESES),
    "sequences": ListOf(ListOf(Token(V), LENGTH), HYPOTHESES).where(
        "must keep hypotheses × length × V at 500,000 or less",
        lambda a: sum(map(len, a.logits)) * len(a.sequences[0]) <= 500_000,
    ),
    "n": NgramLength(0, 10, simplest=0),
    "penalty": Number(0.1, 10, simplest=1),
}


def about_token(e: Editor, sequence: list[int], token: int) -> Iterator[str]:
    if e.penalty != 1:
        use = "occurs, so it is penalised once" if token in sequence else "does not occur"
        yield f"In {brief(sequence)}, token {token} {use}."
    if 0 < e.n <= len(sequence) + 1:
        age = "is already there" if token in e.banned(sequence) else "is new"
        ngram = [*e.context(sequence), token]
        yield f"After {brief(sequence)}, token {token} would complete {ngram}, which {age}."


def explain(attempt: Attempt) -> Explanation:
    """Says why the first logit that differs has the value that it has."""
    e = Editor(*attempt.args)
    for sequence, yours, row in zip(e.sequences, attempt.got, attempt.expected):
        for token, pair in enumerate(zip(yours, row)):
            if not close(*pair):
                return Explanation(list(about_token(e, sequence, token)))
    return Explanation()


PROBLEM = Problem(
    function="no_repeat",
    returns=list[list[float]],
    inputs=INPUTS,
    examples=cases.EXAMPLES,
    groups=[
        Group("penalty", 0.15, cases.penalty),
        Group("signs", 0.15, cases.signs),
        Group("counts", 0.1, cases.counts),
        Group("blocking", 0.2, cases.blocking),
        Group("edges", 0.15, cases.edges),
        Group("batches", 0.15, cases.batches),
        Group("limits", 0.1, cases.limits),
    ],
    method=Editor,
    usual_cost=MODERATE_COST,
    explain=explain,
)

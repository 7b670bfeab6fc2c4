"""How `no-repeat` is judged."""

import math
from collections.abc import Iterator

from beamjudge.compare import brief, close
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from .._shared.distributions import Row, renumbered, rounder, without
from . import cases
from .editor import Editor


def allowed(logits: list[Row], sequences: list[list[int]], n: int, penalty: float) -> bool:
    V, length = len(logits[0]), len(sequences[0])
    return (
        len(logits) == len(sequences) <= 8
        and all(len(tokens) == length and max(tokens, default=0) < V for tokens in sequences)
        and all(abs(logit) <= 1000 or logit == -math.inf for row in logits for logit in row)
        and (length <= 2000 and V <= 5000 and 0 <= n <= 10 and 0.1 <= penalty <= 10)
        and len(logits) * length * V <= 500_000
    )


def smaller(
    logits: list[Row], sequences: list[list[int]], n: int, penalty: float
) -> Iterator[Args]:
    V, length = len(logits[0]), len(sequences[0])
    for at in range(len(logits)) if len(logits) > 1 else ():
        yield [logits[at]], [sequences[at]], n, penalty
        yield logits[:at] + logits[at + 1 :], sequences[:at] + sequences[at + 1 :], n, penalty
    for lower in range(n):
        yield logits, sequences, lower, penalty
    for strength in (1.0, 2.0):
        if strength == penalty:
            break
        yield logits, sequences, n, strength
    width = 1 if length <= 12 else length // 4
    for at in range(0, length, width):
        yield logits, [tokens[:at] + tokens[at + width :] for tokens in sequences], n, penalty
    if V > 12:
        folded = [[token % (V // 2) for token in tokens] for tokens in sequences]
        yield [row[: V // 2] for row in logits], folded, n, penalty
    for gone in reversed(range(V)) if 2 < V <= 12 else ():
        fewer = [renumbered(tokens, gone) for tokens in sequences]
        yield [without(row, gone) for row in logits], fewer, n, penalty
    for rows in rounder(logits):
        yield rows, sequences, n, penalty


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
    size=lambda logits, sequences, n, penalty: len(logits) * (len(logits[0]) + len(sequences[0])),
    allowed=allowed,
    smaller=smaller,
    explain=explain,
)

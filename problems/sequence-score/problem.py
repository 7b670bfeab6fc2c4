"""How `sequence-score` is judged."""

from collections.abc import Iterator

from beamjudge.compare import close
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from .._shared.distributions import Row, renumbered, rounder, without
from . import cases
from .scorer import Scorer, allowed


def smaller(logits: list[Row], tokens: list[int], prompt_len: int) -> Iterator[Args]:
    length, V = len(tokens), len(logits[0])
    for count in sorted({length - 2, length // 2, 1} & set(range(1, length)), reverse=True):
        yield logits[:-count], tokens[:-count], min(prompt_len, length - count)
        yield logits[count:], tokens[count:], max(prompt_len - count, 1)
    if V > 4:
        half = V // 2
        yield [row[:half] for row in logits], [token % half for token in tokens], prompt_len
    for gone in reversed(range(V)) if 2 < V <= 8 else ():
        yield [without(row, gone) for row in logits], renumbered(tokens, gone), prompt_len
    for rows in rounder(logits):
        yield rows, tokens, prompt_len
    if any(logits[-1]):
        yield [*logits[:-1], [0.0] * V], tokens, prompt_len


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
        return Explanation(["The whole sequence is prompt, so nothing is scored."])
    more = "; and so on" if len(s.positions()) > len(terms) else ""
    return Explanation([f"Step by step: {'; '.join(terms)}{more}."])


PROBLEM = Problem(
    function="sequence_score",
    returns=float,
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
    size=lambda logits, tokens, prompt_len: len(logits) * len(logits[0]),
    allowed=allowed,
    smaller=smaller,
    check=check,
    explain=explain,
)

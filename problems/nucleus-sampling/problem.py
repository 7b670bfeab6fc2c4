"""How `nucleus-sampling` is judged."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from beamjudge.compare import agree, brief, difference
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from .._shared.distributions import Row, rounder, shown, softmax, support, without
from . import cases
from .sampler import Sampler, allowed

# Temperature, top-k, top-p and min-p that change nothing.
OFF = (1.0, 0, 1.0, 0.0)
STEPS = ("the temperature", "top-k", "top-p", "min-p")


def smaller(logits: Row, *settings: Any) -> Iterator[Args]:
    def changed(index: int, value: float) -> Args:
        return *settings[:index], value, *settings[index + 1 :]

    V, top_k = len(logits), settings[1]
    for index, off in enumerate(OFF):
        yield logits, *changed(index, off)
    rows = [logits[: V // 2], logits[V // 2 :]] if V > 4 else []
    rows += [without(logits, token) for token in range(V)] if 1 < V <= 12 else []
    for row in rows:
        yield row, *settings
        yield row, *changed(1, max(top_k - V + len(row), 0))
    for [row] in rounder([logits]):
        yield row, *settings
    for index in (2, 3, 4):
        for [[value]] in rounder([[settings[index]]]):
            yield logits, *changed(index, value)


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
    sampler, (probs, _) = Sampler(*attempt.args), attempt.expected
    if len(probs) > 8 or sampler.temperature == 0:
        return Explanation()
    if agree(attempt.got[0], probs):
        return Explanation([f"The running totals are {shown(list(accumulate(probs)))}."])
    stages = zip(STEPS, sampler.stages(), attempt.args[1:], (None, *OFF[1:]))
    return Explanation(
        [
            f"After {step}: {shown(softmax(row))}."
            for step, row, value, off in stages
            if value != off
        ]
    )


PROBLEM = Problem(
    function="sample",
    returns=tuple[list[float], int],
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
    size=lambda logits, *settings: len(logits),
    allowed=allowed,
    smaller=smaller,
    check=check,
    explain=explain,
)

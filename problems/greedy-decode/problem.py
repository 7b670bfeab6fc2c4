"""How `greedy-decode` is judged."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from beamjudge.compare import brief
from beamjudge.inputs import Distribution, ListOf, PrefixModel, Steps, Token, Vocabulary, Whole
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .loop import Loop, Tokens, trace
from .scripts import replaying

V = Vocabulary(1, 300)
INPUTS = {
    "prompt": ListOf(Token(V), (1, 500)),
    "next_token_fn": PrefixModel(Distribution(V)),
    "context_size": Whole(1, 400),
    "max_new_tokens": Steps(0, 300),
    "stop_sequences": ListOf(ListOf(Token(V), (1, 20)), (0, 8), simplest=0),
}


def is_fair(*args: Any) -> bool:
    """At each step, the likeliest token ties exactly or leads by as much as the spec says."""
    leaders = (sorted({0.0, *row})[-2:] for row in Loop.solved(*args).rows)
    return all(first - second >= 1e-10 * first for second, first in leaders)


def smaller(prompt: Tokens, model: Any, context: int, steps: int, stops: Any) -> Iterator[Args]:
    """Changes that alter the windows, each with a new table that gives the same answers."""
    if not (rows := Loop.solved(prompt, model, context, steps, stops).rows):
        return
    for cut in sorted({0, 1, len(prompt) // 2, len(prompt) - 1} - {len(prompt)}, reverse=True):
        for start in (prompt[cut:], prompt[: len(prompt) - cut]):
            for size in (min(context, len(start) + steps), max(context - cut, 1)):
                yield start, replaying(start, rows, size), size, steps, stops
    if len(rows) > 1:
        yield prompt, replaying(prompt, rows[1:], context), context, steps - 1, stops


def _agreeing(first: Tokens, second: Tokens) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second))))


def check(attempt: Attempt) -> str | None:
    got, expected = attempt.got, attempt.expected
    if got == expected:
        return None
    at = _agreeing(got, expected)
    if at == len(got):
        return f"Your response ends too soon: its length is {at}; expected {len(expected)}."
    if at == len(expected):
        return f"Your response goes on too long: its length is {len(got)}; expected {at}."
    return f"Token {at + 1} of your response is {got[at]}; expected {expected[at]}."


def explain(attempt: Attempt) -> Explanation:
    loop = Loop.solved(*attempt.args)
    at = _agreeing(attempt.got, loop.response)
    if at == min(len(attempt.got), len(loop.response)):
        stop = loop.response[len(attempt.expected) :]
        ending = f"ends with the stop sequence {brief(stop)}" if stop else "holds no stop sequence"
        note = f"The model writes {brief(loop.response)}, which {ending}."
        return Explanation([note] if loop.stops else [])
    window, row = loop.windows[at], loop.rows[at]
    note = f"At step {at + 1} the window is {brief(window)}, with probabilities {brief(row)}."
    asked = [call[0] for call in attempt.calls]
    if at < len(asked) and asked[:at] == loop.windows[:at] and asked[at] != window:
        note = f"At step {at + 1} your window is {brief(asked[at])}; expected {brief(window)}."
    tree = replace(trace(*attempt.args), marked=(*loop.prompt, *attempt.got))
    return Explanation([note], tree)


PROBLEM = Problem(
    function="greedy_decode",
    returns=list[int],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.2, cases.basics),
        Group("window", 0.2, cases.window),
        Group("ties", 0.1, cases.ties),
        Group("stops", 0.2, cases.stops),
        Group("overlaps", 0.1, cases.overlaps),
        Group("boundaries", 0.1, cases.boundaries),
        Group("limits", 0.1, cases.limits),
    ],
    method=Loop,
    usual_cost=MODERATE_COST,
    inputs=INPUTS,
    allowed=is_fair,
    smaller=smaller,
    check=check,
    unchanged=("prompt",),
    trace=trace,
    explain=explain,
)

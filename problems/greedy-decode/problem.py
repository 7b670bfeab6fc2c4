"""How `greedy-decode` is judged."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from beamjudge.compare import brief
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from . import cases
from .loop import Loop, NextToken, Tokens, trace
from .scripts import replaying, saying

_MOST_TABLE_ROWS = 12


def allowed(
    prompt: Tokens, model: NextToken, context: int, steps: int, stops: list[Tokens]
) -> bool:
    if not (1 <= len(prompt) <= 500 and 1 <= context <= 400 and 0 <= steps <= 300):
        return False
    if len(stops) > 8 or not all(1 <= len(stop) <= 20 for stop in stops):
        return False
    vocabulary = len(model(prompt))
    if not max(max(tokens) for tokens in (prompt, *stops)) < vocabulary <= 300:
        return False
    rows = Loop.solved(prompt, model, context, steps, stops).rows
    leaders = (sorted({0.0, *row})[-2:] for row in rows)
    return all(first - second >= 1e-10 * first for second, first in leaders)


def smaller(
    prompt: Tokens, model: NextToken, context: int, steps: int, stops: list[Tokens]
) -> Iterator[Args]:
    for fewer in sorted({1, 2, 3, steps // 2, steps * 7 // 8, steps - 1} & set(range(steps))):
        yield prompt, model, context, fewer, stops
    for gone in range(len(stops)):
        yield prompt, model, context, steps, stops[:gone] + stops[gone + 1 :]
    loop = Loop.solved(prompt, model, context, steps, stops)
    if not 0 < len(loop.rows) <= _MOST_TABLE_ROWS:
        return
    settings = [(prompt, min(context, 8)), (prompt[-1:], context)]
    if len(prompt) > 1:
        settings += [(prompt[1:], context), (prompt[1:], max(context - 1, 1))]
    for start, size in settings:
        if len(start) < len(prompt) or size < context:
            yield start, replaying(start, loop.rows, size), size, steps, stops
    if len(loop.rows) > 1:
        yield prompt, replaying(prompt, loop.rows[1:], context), context, steps - 1, stops
    # Number the tokens that matter from 0, and give them round probabilities.
    used = sorted({token for tokens in (prompt, loop.response, *stops) for token in tokens})
    start, script, *ends = (
        [*map(used.index, tokens)] for tokens in (prompt, loop.response, *stops)
    )
    if len(used) + 1 <= len(loop.rows[0]):
        yield start, saying(start, script, context, ends), context, steps, ends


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
    size=lambda prompt, model, context, steps, stops: (
        len(prompt) + 2 * steps + sum(map(len, stops)) + len(model(prompt))
    ),
    allowed=allowed,
    smaller=smaller,
    check=check,
    unchanged=("prompt",),
    trace=trace,
    explain=explain,
)

"""How `continuous-batching` is judged."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from beamjudge.compare import brief
from beamjudge.grid import Cell, Grid
from beamjudge.inputs import Custom, ListOf, Size, Token, Vocabulary, Whole
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .models import HashedTokens, TableTokens
from .server import Server

V, REQUESTS = Vocabulary(2, 50), Size("the number of requests", 0, 100)
_MOST_ROWS = 40
_MOST_TOKENS_COUNTED = 1000


def is_counted(model: Any, prompts: list[list[int]], limits: list[int], *rest: Any) -> bool:
    """On the very largest inputs, the call numbers in the result show the schedule."""
    return sum(limits) <= _MOST_TOKENS_COUNTED


def simpler_models(model: TableTokens | HashedTokens, *rest: Any) -> Iterator[Args]:
    """One token for every sequence; a table of what the right calls ask; fewer rows."""
    for token in range(min(model.vocabulary, 3)):
        yield TableTokens(model.vocabulary, {}, token), *rest
    asked = [tuple(each) for call in Server.solved(model, *rest).history for each in call.values()]
    if len(asked) > _MOST_ROWS:
        return
    for otherwise in range(min(model.vocabulary, 3)):
        rows = {each: token for each, token in zip(asked, model(asked)) if token != otherwise}
        yield TableTokens(model.vocabulary, rows, otherwise), *rest
    if isinstance(model, TableTokens):
        for dropped in model.rows:
            rows = {each: token for each, token in model.rows.items() if each != dropped}
            yield replace(model, rows=rows), *rest


def first_wrong_call(attempt: Attempt) -> str | None:
    if not is_counted(*attempt.args):
        return None
    history = Server.solved(*attempt.args).history
    for number, (call, running) in enumerate(zip_longest(attempt.calls, history), start=1):
        if running is None:
            return f"call {number} is not needed: no request is left."
        right = list(running.values())
        if call is None:
            return f"call {number} is missing. It should hold {brief(right)}."
        if call[0] != right and Counter(map(tuple, call[0])) != Counter(map(tuple, right)):
            return f"call {number} holds {brief(call[0])}, and should hold {brief(right)}."
    return None


def check(attempt: Attempt) -> str | None:
    got, expected = attempt.got, attempt.expected
    if len(got) != len(expected):
        return f"The length of your result is {len(got)}, but should be {len(expected)}."
    for request, ((tokens, call), (right_tokens, right_call)) in enumerate(zip(got, expected)):
        if tokens != right_tokens:
            return f"Request {request} gets {brief(tokens)}, but should get {brief(right_tokens)}."
        if call != right_call:
            return f"Request {request} finishes at call {call}; expected call {right_call}."
    fault = first_wrong_call(attempt)
    return fault and f"Your result is right, but your {fault}"


def schedule_grid(*args: Any) -> Grid:
    server = Server.solved(*args)
    return Grid(
        "The right token for each request in each call",
        [f"call {number}" for number in range(1, len(server.history) + 1)],
        {f"request {request}": _cells(server, request) for request in server.requests},
    )


def _cells(server: Server, request: int) -> list[Cell]:
    tokens, last = server.answer[request]
    names = [f"{token} stop" if token == server.stop_id else str(token) for token in tokens]
    waiting, after = last - len(tokens), len(server.history) - last
    return [Cell("waits")] * waiting + [Cell(name, shade=0.6) for name in names] + [Cell()] * after


def explain(attempt: Attempt) -> Explanation:
    fault = attempt.got != attempt.expected and first_wrong_call(attempt)
    grid = schedule_grid(*attempt.args)
    wrong = (name for name, a, b in zip(grid.rows, attempt.got, attempt.expected) if a != b)
    marked = grid._replace(marked=next(wrong, None))
    return Explanation([f"Your {fault}" if fault else None], grid=marked if grid.columns else None)


PROBLEM = Problem(
    function="serve",
    returns=list[tuple[list[int], int]],
    examples=[cases.EXAMPLE],
    groups=[
        Group("alone", 0.15, cases.alone),
        Group("together", 0.2, cases.together),
        Group("refill", 0.4, cases.refill),
        Group("edges", 0.15, cases.edges),
        Group("limits", 0.1, cases.limits),
    ],
    method=Server,
    usual_cost=MODERATE_COST,
    inputs={
        "step_fn": Custom(lambda rng, sizes: HashedTokens(sizes[V], rng.getrandbits(20)), size=V),
        "prompts": ListOf(ListOf(Token(V), (1, 50)), REQUESTS),
        "limits": ListOf(Whole(0, 50), REQUESTS),
        "slots": Whole(1, 32),
        "stop_id": Token(V),
    },
    size=lambda model, prompts, limits, slots, stop_id: 1 + sum(map(len, prompts)) + sum(limits),
    smaller=simpler_models,
    check=check,
    unchanged=("prompts", "limits"),
    metered=("step_fn",),
    counted=is_counted,
    grid=schedule_grid,
    explain=explain,
    seconds=10,
)

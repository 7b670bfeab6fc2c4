"""How `kv-cache` is judged."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from beamjudge import inputs
from beamjudge.compare import agree, brief
from beamjudge.grid import Cell, Grid
from beamjudge.inputs import Choice, Custom, ListOf, Size, Steps, Token, Vocabulary
from beamjudge.inputs.kind import Sizes
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .decoder import Decoder, has_no_tie
from .models import Projection
from .work import most_calls, most_tokens, tokens_passed

V, BATCH, WIDTH = Vocabulary(2, 20), Size("batch", 1, 8), Size("width", 1, 40)


def random_model(rng: Random, sizes: Sizes) -> Projection:
    model = cases.random_model(rng, sizes[V], rng.randint(1, 4), positions=7)
    return replace(model, counted=rng.random() < 0.3)


def random_mask(rng: Random, sizes: Sizes) -> list[list[int]]:
    lengths = [rng.randint(1, sizes[WIDTH]) for _ in range(sizes[BATCH])]
    return cases.left_padded(lengths, sizes[WIDTH])


def simpler_models(model: Projection, *rest: Any) -> Iterator[Args]:
    for count in range(1, min(len(model.by_position), 5)):
        yield replace(model, by_position=model.by_position[:count]), *rest
    values = range(2 * model.d, 2 * model.d + model.vocabulary)
    for d in range(1, min(model.d, 3)):
        yield model.with_columns([*range(d), *range(model.d, model.d + d), *values]), *rest
    # Scores of 0 make every output a plain average. Then whole numbers alone.
    for first_kept in (values.start, 0):
        by_token, by_position = (
            [
                [_whole(x, at in values) if at >= first_kept else 0.0 for at, x in enumerate(row)]
                for row in table
            ]
            for table in (model.by_token, model.by_position)
        )
        yield Projection(by_token, by_position, model.counted), *rest


def _whole(number: float, stays_positive: bool) -> float:
    return float(math.ceil(number) if stays_positive else round(number))


def first_wrong_output(attempt: Attempt) -> tuple[int, int] | None:
    """Its row and position. A row with too many or too few outputs is not compared."""
    for row, ((_, yours), (_, right)) in enumerate(zip(attempt.got, attempt.expected)):
        if len(yours) == len(right) and not agree(yours, right):
            return row, list(map(agree, yours, right)).index(False)
    return None


def check(attempt: Attempt) -> str | None:
    got, expected = attempt.got, attempt.expected
    if len(got) != len(expected):
        return f"The number of rows in your result is {len(got)}, but should be {len(expected)}."
    if wrong := first_wrong_output(attempt):
        row, position = wrong
        yours, right = (brief(result[row][1][position]) for result in (got, expected))
        return f"In row {row}, your output at position {position} is {yours}; expected {right}."
    for row, ((tokens, outputs), (right_tokens, right_outputs)) in enumerate(zip(got, expected)):
        if tokens != right_tokens:
            yours, right = brief(tokens), brief(right_tokens)
            return f"In row {row}, your new tokens are {yours}; expected {right}."
        if len(outputs) != len(right_outputs):
            return (
                f"In row {row}, the number of your outputs is {len(outputs)}; "
                f"expected {len(right_outputs)}."
            )
    return excess_work(attempt) if attempt.args.project.counted else None


def excess_work(attempt: Attempt) -> str | None:
    lead = "Your result on this input is right, but you"
    if (tokens := tokens_passed(attempt.calls)) > (most := most_tokens(attempt.args)):
        return f"{lead} passed {tokens} tokens to `project`. The limit is {most}."
    if (calls := len(attempt.calls)) > (most := most_calls(attempt.args)):
        return f"{lead} called `project` {calls} times. The limit is {most}."
    return None


def weights_grid(*args: Any, row: int = 0, marked: int | None = None) -> Grid:
    decoder = Decoder.solved(*args)
    padding, weights = decoder.padding[row], decoder.weights[row]
    columns = range(len(weights))
    return Grid(
        f"The right weights in row {row}, by position",
        [f"key {column - padding}" if column >= padding else "padding" for column in columns],
        {
            f"query {position}": [
                Cell(f"{seen[at]:.2f}", shade=seen[at]) if at in seen else Cell() for at in columns
            ]
            for position, seen in enumerate(weights[padding:])
        },
        marked=None if marked is None else f"query {marked}",
    )


def explain(attempt: Attempt) -> Explanation:
    calls = "; ".join(f"project({brief(t)}, {brief(p)})" for t, p in attempt.calls[:4])
    note = calls and f"Your calls: {calls}{'; ...' * (len(attempt.calls) > 4)}"
    if wrong := first_wrong_output(attempt):
        row, position = wrong
        return Explanation([note], grid=weights_grid(*attempt.args, row=row, marked=position))
    return Explanation([note])


PROBLEM = Problem(
    function="cached_decode",
    returns=list[tuple[list[int], list[list[float]]]],
    examples=cases.EXAMPLES,
    groups=[
        Group("prompt", 0.15, cases.prompt),
        Group("cache", 0.2, cases.cache),
        Group("padding", 0.2, cases.padding),
        Group("work", 0.4, cases.work),
        Group("limits", 0.05, cases.limits),
    ],
    method=Decoder,
    usual_cost=MODERATE_COST,
    inputs={
        "project": Custom(random_model, size=V),
        "tokens": inputs.Array(ListOf(ListOf(Token(V), WIDTH), BATCH), "int64"),
        "mask": inputs.Array(
            ListOf(ListOf(Choice(1, 0), WIDTH), BATCH).drawn_by(random_mask), "int64"
        ).where(
            "must have 0s and then at least one 1 in each row",
            lambda a: all(row == sorted(row) and row[-1] for row in a.mask.tolist()),
        ),
        "steps": Steps(1, 40),
    },
    size=lambda model, tokens, mask, steps: (
        (tokens.size + len(tokens) * steps) * (model.d + model.vocabulary)
    ),
    allowed=has_no_tie,
    smaller=simpler_models,
    check=check,
    metered=("project",),
    counted=lambda project, *rest: project.counted,
    grid=weights_grid,
    explain=explain,
    seconds=4,
    megabytes=1024,
)

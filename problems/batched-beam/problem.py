"""How `batched-beam` is judged."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from random import Random
from typing import Any

import numpy as np

from beamjudge import inputs
from beamjudge.compare import agree, brief
from beamjudge.inputs import Custom, ListOf, Logit, Size, Steps, Token, Vocabulary, Whole, Width
from beamjudge.inputs.kind import ROUNDING_LEVELS, Kind, Sizes
from beamjudge.models import TableModel
from beamjudge.problem import (
    MODERATE_COST,
    Args,
    Attempt,
    Explanation,
    Exploration,
    Group,
    Problem,
    same_result,
)
from beamjudge.tree import Path, Tree

from . import cases
from .models import Array, HashedSteps, TableSteps
from .search import ArraySearch, is_fair

V, BATCH = Vocabulary(2, 50_257), Size("batch", 1, 8)
# The rows of a `TableSteps` are simplified as those of a plain table of logits are.
_TABLE = inputs.PrefixModel(ListOf(Logit(-1000, 1000, also=[-math.inf]), V))
_MOST_ROWS = 90


def random_model(rng: Random, sizes: Sizes) -> HashedSteps:
    return HashedSteps(sizes[V], rng.randrange(10**6), holes=rng.choice([0.0, 0.0, 0.3]))


def _rows(model: TableSteps | HashedSteps) -> list[Sequence[float]]:
    return [*model.rows.values(), model.otherwise] if isinstance(model, TableSteps) else []


def allowed(
    model: TableSteps | HashedSteps, tokens: Array, cache: Array, width: int, steps: int, stop: int
) -> bool:
    if any(max(row) == -math.inf for row in _rows(model)):
        return False
    return is_fair(ArraySearch.solved(model, tokens, cache, width, steps, stop))


def simpler_models(
    model: TableSteps | HashedSteps, tokens: Array, cache: Array, width: int, steps: int, stop: int
) -> Iterator[Args]:
    if isinstance(model, TableSteps):
        table = TableModel(model.rows, model.otherwise)
        rounded = (_TABLE.rounded(table, level) for level in ROUNDING_LEVELS)
        for other in chain(rounded, _TABLE.smaller(table), _TABLE.plainer(table)):
            yield replace(model, **vars(other)), tokens, cache, width, steps, stop
    elif len(tokens) * model.vocabulary**steps <= _MOST_ROWS * (model.vocabulary - 1):
        items = np.arange(len(tokens))[:, None]
        yield _tabulated(model, tokens, cache, steps), tokens, items, width, steps, stop


def _tabulated(model: HashedSteps, tokens: Array, cache: Array, steps: int) -> TableSteps:
    """The same logits, for caches that start as the items' numbers."""
    rows: dict[Path, Sequence[float]] = {}
    read = list(enumerate(tokens.tolist()))
    for _ in range(steps):
        logits, cache = model([path[-1] for path in read], cache)
        rows.update(zip(read, logits.tolist()))
        read = [(*path, token) for path, token in product(read, range(model.vocabulary))]
        cache = cache.repeat(model.vocabulary, axis=0)
    return TableSteps(rows, [*range(model.vocabulary)], model.counted)


def check(attempt: Attempt) -> str | None:
    if len(attempt.got) == len(attempt.expected):
        for item, (got, expected) in enumerate(zip(attempt.got, attempt.expected)):
            for place, (yours, right) in enumerate(zip(got, expected), start=1):
                if yours[0] != right[0]:
                    subject, values = f"hypothesis {place}", (brief(yours[0]), brief(right[0]))
                elif not agree(yours[1], right[1]):
                    subject, values = f"score for {brief(yours[0])}", (yours[1], right[1])
                else:
                    continue
                return f"In item {item}, your {subject} is {values[0]}; expected {values[1]}."
    return same_result(attempt) or excess_calls(attempt)


def excess_calls(attempt: Attempt) -> str | None:
    calls, most = len(attempt.calls), attempt.args.max_steps
    if not attempt.args.step_fn.counted or calls <= most:
        return None
    return f"Your result on this input is right, but took {calls} calls; expected at most {most}."


def explain(attempt: Attempt) -> Explanation:
    """The tree of the first item that is wrong, with an extra or a missing hypothesis marked."""
    for item, (got, expected) in enumerate(zip(attempt.got, attempt.expected)):
        extra = [pair[0] for pair in got if not any(agree(pair, right) for right in expected)]
        missing = [pair[0] for pair in expected if not any(agree(yours, pair) for yours in got)]
        if not (extra or missing):
            continue
        path, stop = tuple((extra or missing)[0]), attempt.args.stop_id
        if path[-1:] == (stop,):
            # A finished hypothesis stays in the tree, padded with the stop token.
            path += (stop,) * attempt.args.max_steps
        tree = ArraySearch.solved(*attempt.args).tree(item)
        tree = replace(tree, marked=path, marked_label="yours" if extra else "missing")
        which = f"The tree is item {item}'s." if len(attempt.expected) > 1 else None
        return Explanation([which, tree.where_lost(path)], tree)
    return Explanation()


def item_trees(*args: Any) -> dict[str, Tree]:
    search = ArraySearch.solved(*args)
    return {f"item {item}": search.tree(item) for item in range(search.batch)}


def has_usable_rows(model: TableSteps | HashedSteps) -> bool:
    rows = _rows(model)
    in_range = all(abs(logit) <= 1000 or logit == -math.inf for row in rows for logit in row)
    return in_range and all(max(row) > -math.inf for row in rows)


INPUTS: dict[str, Kind] = {
    "step_fn": Custom(random_model, size=V),
    "tokens": inputs.Array(ListOf(Token(V), BATCH), "int64"),
    "cache": inputs.Array(ListOf(ListOf(Whole(0, 1000, simplest=0), (1, 3)), BATCH), "int64"),
    "beam_size": Width(1, 32),
    "max_steps": Steps(1, 64).where(
        "times batch, beam_size and V must be at most 2,000,000",
        lambda a: len(a.tokens) * a.beam_size * a.step_fn.vocabulary * a.max_steps <= 2e6,
    ),
    "stop_id": Token(V),
}
# Item 0's two likeliest first tokens lead nowhere, and its third is almost surely followed by 0.
_LATE_WINNER = TableSteps(
    {(0, 0): [0.4, 0.3, 0.25, -2], (0, 0, 2): [3, 0, 0, 0], (0, 1): [0, 1, 2, -1]},
    [0.5, 0.2, 0, -1],
)
EXPLORATION = Exploration(
    item_trees,
    presets={"A beam loses the best path": (_LATE_WINNER, *cases.EXAMPLE[1:3], 2, 2, 3)},
    inputs=INPUTS
    | {
        "step_fn": INPUTS["step_fn"].where(
            "must hold logits from -1000 to 1000, or -inf, with a finite one in each row",
            lambda a: has_usable_rows(a.step_fn),
        )
    },
)

PROBLEM = Problem(
    function="batched_beam_search",
    returns=list[list[tuple[list[int], float]]],
    examples=[cases.EXAMPLE],
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("parents", 0.2, cases.parents),
        Group("batches", 0.15, cases.batches),
        Group("finishing", 0.2, cases.finishing),
        Group("logits", 0.1, cases.logits),
        Group("calls", 0.1, cases.calls),
        Group("limits", 0.1, cases.limits),
    ],
    method=ArraySearch,
    usual_cost=MODERATE_COST,
    inputs=INPUTS,
    size=lambda model, tokens, cache, width, steps, stop: (
        len(tokens) * model.vocabulary * steps * (1 + width / 4)
        + 10 * isinstance(model, HashedSteps)
    ),
    allowed=allowed,
    smaller=simpler_models,
    check=check,
    metered=("step_fn",),
    counted=lambda step_fn, *rest: step_fn.counted,
    trace=lambda *args: ArraySearch.solved(*args).tree(0),
    exploration=EXPLORATION,
    explain=explain,
    seconds=10,
    megabytes=1024,
)

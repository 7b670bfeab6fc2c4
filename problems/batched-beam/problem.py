"""How `batched-beam` is judged."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from beamjudge.compare import agree, brief
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem, same_result
from beamjudge.tree import Path

from . import cases
from .models import Array, HashedSteps, TableSteps
from .search import ArraySearch, allowed

_MOST_ROWS = 90


def smaller(
    model: TableSteps | HashedSteps, tokens: Array, cache: Array, width: int, steps: int, stop: int
) -> Iterator[Args]:
    for fewer in sorted({1, 2, steps // 2, steps - 1} & set(range(1, steps))):
        yield model, tokens, cache, width, fewer, stop
    for item in range(len(tokens)) if len(tokens) > 1 else ():
        yield model, np.delete(tokens, item), np.delete(cache, item, axis=0), width, steps, stop
    for narrower in sorted({1, 2, width // 2, width - 1} & set(range(1, width))):
        yield model, tokens, cache, narrower, steps, stop
    if isinstance(model, TableSteps):
        for table in _simpler_tables(model, cache, steps):
            yield table, tokens, cache, width, steps, stop
        return
    V = model.vocabulary
    for size in sorted({3, 4, V // 2, V - 1} & set(range(2, V))):
        bonus = {min(token, size - 1): extra for token, extra in model.bonus.items()}
        fewer_tokens = replace(model, vocabulary=size, bonus=bonus)
        yield fewer_tokens, tokens % size, cache, width, steps, min(stop, size - 1)
    if len(tokens) * V**steps <= _MOST_ROWS * (V - 1):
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


def _simpler_tables(model: TableSteps, cache: Array, steps: int) -> Iterator[TableSteps]:
    def keeping(wanted: Callable[[Path], bool]) -> TableSteps:
        return replace(model, rows={path: row for path, row in model.rows.items() if wanted(path)})

    yield keeping(lambda path: False)
    yield keeping(lambda path: path[0] in cache and len(path) <= steps + 1)
    for digits in (None, 1, 2):
        rows = {
            path: [round(logit, digits) if logit > -math.inf else logit for logit in row]
            for path, row in model.rows.items()
        }
        if rows == model.rows:
            break
        yield replace(model, rows=rows)
    for gone in sorted(model.rows, key=len):
        yield keeping(lambda path, gone=gone: path[: len(gone)] != gone)  # type: ignore[misc]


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
    size=lambda model, tokens, cache, width, steps, stop: (
        len(tokens) * model.vocabulary * steps * (1 + width / 4)
        + 10 * isinstance(model, HashedSteps)
    ),
    allowed=allowed,
    smaller=smaller,
    check=check,
    metered=("step_fn",),
    counted=lambda step_fn, *rest: step_fn.counted,
    trace=lambda *args: ArraySearch.solved(*args).tree(0),
    explain=explain,
    seconds=10,
    megabytes=1024,
)

"""The hidden cases.

The whole last beam is returned, with its scores, and every row of logits is different. So a row
that reaches the model with the wrong token or cache changes the answer if any descendant survives.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import permutations
from random import Random
from typing import Any

import numpy as np

from beamjudge.problem import Args, drawn
from beamjudge.tree import Path

from .._shared.round_models import table_model
from .models import HashedSteps, TableSteps
from .search import ArraySearch, is_fair

_WEIGHTS = {
    (0, 0): [5, 3, 2],
    (0, 0, 0): [4, 5, 1],
    (0, 0, 1): [1, 1, 18],
    (0, 1): [1, 3, 6],
    (0, 1, 1): [7, 2, 1],
}
_EXAMPLE_ROWS = {read: [math.log(weight) for weight in row] for read, row in _WEIGHTS.items()}
EXAMPLE = (TableSteps(_EXAMPLE_ROWS, [0, 0, 0]), np.array([0, 1]), np.array([[0], [0]]), 2, 2, 2)

# Batch, vocabulary, width, steps.
Shape = tuple[int, int, int, int]
Bites = Callable[[ArraySearch], bool]


def _case(draw: Callable[[], Args], bites: Bites) -> Args:
    def accept(*args: Any) -> bool:
        search = ArraySearch.solved(*args)
        return bites(search) and is_fair(search)

    return drawn(draw, accept)[0]


def _always(search: ArraySearch) -> bool:
    return True


@cache
def _whole_rows(V: int) -> list[tuple[int, ...]]:
    return list(permutations(range(-2, 4), V))


def _on_paper(
    rng: Random,
    shape: Shape,
    bites: Bites = _always,
    *,
    stops: bool = False,
    edit: Callable[[list[float]], list[float]] = list,
    after_stop: bool = False,
    counted: bool = False,
) -> Args:
    """A table of whole-number logits. Unless it `stops`, the stop token is too unlikely to keep."""
    batch, V, width, steps = shape

    def draw() -> Args:
        stop = rng.randrange(V)

        def row() -> list[float]:
            logits: list[float] = [*rng.choice(_whole_rows(V))]
            if not stops:
                logits[stop] = -30
            return edit(logits)

        others = [token for token in range(V) if token != stop]
        tokens = [stop] * batch if after_stop else rng.choices(others, k=batch)
        rows: dict[Path, Sequence[float]] = {}
        for item, token in enumerate(tokens):
            rows |= table_model(row, (item, token), steps, stop).rows
        model = TableSteps(rows, row(), counted)
        return model, np.array(tokens), np.arange(batch)[:, None], width, steps, stop

    return _case(draw, bites)


def _hashed(rng: Random, shape: Shape, *, ending: float = -30, **settings: Any) -> Args:
    """`ending` is added to the stop token's logit.

    With four tokens or more, a spread of a few units and no holes, no score is near 0, and ties
    come by a chance too small to filter. Other settings need `_sifted`.
    """
    batch, V, width, steps = shape
    bonus = settings.pop("bonus", {})
    stop = rng.randrange(V - len(bonus))
    tokens = [(stop + rng.randrange(1, V)) % V for _ in range(batch)]
    salt, memory = rng.randrange(10**6), rng.randint(1, 3)
    model = HashedSteps(V, salt, bonus={stop: ending, **bonus}, grows=bool(salt % 2), **settings)
    rows = np.array(rng.sample(range(1000), batch * memory)).reshape(batch, memory)
    return model, np.array(tokens), rows, width, steps, stop


def _sifted(rng: Random, shape: Shape, bites: Bites = _always, **settings: Any) -> Args:
    return _case(partial(_hashed, rng, shape, **settings), bites)


def _beams(search: ArraySearch) -> list[list[Path]]:
    return [[path for path, _ in search.beam(item)] for item in range(search.batch)]


def _siblings_survive(search: ArraySearch) -> bool:
    (beam,) = _beams(search)
    return len({path[:-1] for path in beam}) < len(beam)


def _changes_slot(search: ArraySearch) -> bool:
    """An ancestor of a result took a slot other than its parent's, and was then extended."""
    steps = list(enumerate(search.history))[1:]
    return any(len({s.paths.index(path[:n]) for n, s in steps}) > 1 for path in search.paths)


def _ends_early(search: ArraySearch) -> bool:
    """A result finished with steps to spare, while another went on to the last."""
    lengths = {len(path) for path in _beams(search)[0]}
    return search.steps in lengths and len(lengths) > 1


def _ending_moves(search: ArraySearch) -> bool:
    """A finished hypothesis is overtaken, and must still be finished in its new slot."""
    for ending in _beams(search)[0]:
        rows = [[*map(search.trimmed, step.paths)] for step in search.history[len(ending) :]]
        if len({paths.index(ending) for paths in rows}) > 1:
            return True
    return False


def _pushes_out(search: ArraySearch) -> bool:
    ended = {search.trimmed(p) for step in search.history for p in step.paths if search.stop in p}
    return bool(ended - set(_beams(search)[0]))


def _one_item_ends_first(search: ArraySearch) -> bool:
    longest = [max(map(len, beam)) for beam in _beams(search)]
    return min(longest) < max(longest)


def _has_empty_slots(search: ArraySearch) -> bool:
    return any(len(beam) < search.width for beam in _beams(search))


def basics(rng: Random) -> Iterator[Args]:
    for shape in [(1, 3, 1, 1), (1, 3, 2, 1), (1, 3, 1, 2), (1, 4, 3, 1), (1, 3, 1, 3)] * 3:
        yield _on_paper(rng, shape)
    for shape in [(1, 3, 2, 2), (1, 4, 2, 2), (1, 4, 3, 2)] * 3:
        yield _on_paper(rng, shape, _siblings_survive)
    for _ in range(18):
        yield _hashed(rng, (1, rng.randint(6, 12), rng.randint(1, 5), rng.randint(1, 2)))


def parents(rng: Random) -> Iterator[Args]:
    for _ in range(8):
        yield _on_paper(rng, (1, 3, 2, 3), _changes_slot)
    for _ in range(22):
        yield _hashed(rng, (1, rng.randint(5, 9), rng.randint(2, 4), rng.randint(3, 4)))
    yield _sifted(rng, (1, 6, 4, 8), _changes_slot)


def batches(rng: Random) -> Iterator[Args]:
    for shape in [(2, 3, 1, 1), (2, 3, 2, 1), (2, 3, 1, 2), (2, 3, 2, 2), (3, 3, 2, 2)] * 3:
        yield _on_paper(rng, shape)
    for _ in range(18):
        shape = rng.randint(2, 4), rng.randint(5, 8), rng.randint(1, 4), rng.randint(1, 2)
        yield _hashed(rng, shape)
    # More items than an item has candidates.
    for shape in [(3, 2, 1, 1), (8, 2, 2, 2)]:
        yield _sifted(rng, shape, ending=0)
    # Items that do not differ at all, and items that differ only in their caches.
    model, tokens, row, *rest = _hashed(rng, (1, 5, 2, 2))
    yield model, tokens.repeat(2), row.repeat(2, axis=0), *rest
    yield model, tokens.repeat(2), np.concatenate([row, row + 1]), *rest


def finishing(rng: Random) -> Iterator[Args]:
    yield EXAMPLE
    on_paper = partial(_on_paper, rng, stops=True)
    for _ in range(4):
        yield on_paper((1, 3, 2, 2), _ends_early)
        yield on_paper((1, 3, 2, 1), after_stop=True)
        yield on_paper((2, 3, 1, 2), _one_item_ends_first)
        yield on_paper((1, 3, 2, 3), _ends_early)
        yield _sifted(rng, (1, 4, 3, 4), _ending_moves, ending=0)
    for _ in range(3):
        yield _sifted(rng, (1, 3, 2, 2), _pushes_out, ending=-1, spread=5)
        yield _sifted(rng, (3, 4, 2, 4), _one_item_ends_first, ending=0.5)
    yield on_paper((2, 3, 2, 2), after_stop=True)
    for _ in range(18):
        shape = rng.randint(1, 3), rng.randint(4, 7), rng.randint(2, 4), rng.randint(2, 5)
        yield _hashed(rng, shape, ending=rng.choice([-1, 0, 1]))


def logits(rng: Random) -> Iterator[Args]:
    def shifted(by: float, row: list[float]) -> list[float]:
        # Close together, so that no score is too near 0 to keep twelve digits.
        return [by + logit / 8 for logit in row]

    def one_at(value: float, row: list[float]) -> list[float]:
        row[rng.randrange(len(row))] = value
        return row

    for by in (800, -800, 999, -996):
        for shape in [(1, 4, 1, 1), (1, 4, 2, 2)]:
            yield _on_paper(rng, shape, edit=partial(shifted, by))
    for _ in range(3):
        yield _on_paper(rng, (1, 3, 3, 1), stops=True, edit=partial(one_at, -1000))
        yield _on_paper(rng, (1, 3, 3, 1), stops=True, edit=partial(one_at, -math.inf))
        yield _on_paper(rng, (1, 2, 3, 1), stops=True)
        yield _on_paper(rng, (1, 2, 4, 2), stops=True)
        yield _sifted(rng, (1, 4, 9, 2), _has_empty_slots, holes=0.4)
        yield _sifted(rng, (1, 6, 3, 2), holes=0.3)
        yield _sifted(rng, (1, 6, 2, 2), spread=1e-8)
    # Rows far apart in one call: no single shift is safe for both.
    apart = TableSteps({(0, 0): [990, 990.5, 990.75, 989]}, [-990, -989.25, -990.5, -991])
    yield apart, np.array([0, 0]), np.array([[0], [1]]), 2, 1, 3
    # Each exp is a float but their sum is not; exp is subnormal; the row is nearly normalised.
    nearly = [round(math.log(prob), 9) for prob in (0.5, 0.3, 0.2)]
    for row in ([709, 708.875, 708.75], [-722, -722.125, -722.25], nearly):
        yield TableSteps({}, row), np.array([0]), np.array([[0]]), 2, 1, 2
    # A ten-billionth decides the cut, and then the order, in either direction.
    for row in ([0, 1e-10, -30], [1e-10, 0, -30]):
        for width in (1, 2):
            yield TableSteps({}, row), np.array([0]), np.array([[0]]), width, 1, 2
    # The same between the children of two parents.
    for nudge, width in [(4e-10, 2), (-4e-10, 2), (4e-10, 3), (-4e-10, 3)]:
        cousins = TableSteps({(0, 0, 1): [nudge, -1, -40]}, [0, -1, -40])
        yield cousins, np.array([0]), np.array([[0]]), width, 2, 2
    # Faint tokens that together change the normaliser in its tenth digit.
    yield _sifted(rng, (1, 300, 2, 1), spread=0.5, low=-28, bonus={298: 28, 299: 28})
    # Two very unlikely tokens in a row still make a hypothesis.
    yield _sifted(rng, (1, 4, 32, 2), ending=-990, bonus={3: -980})


def calls(rng: Random) -> Iterator[Args]:
    for shape in [(1, 3, 2, 2), (2, 3, 1, 1), (2, 3, 2, 2), (1, 3, 1, 1)] * 2:
        yield _on_paper(rng, shape, counted=True)
    for shape in [(3, 6, 1, 4), (8, 5, 2, 2), (8, 40, 32, 2)]:
        yield _hashed(rng, shape, counted=True)
    yield _sifted(rng, (4, 4, 1, 5), _one_item_ends_first, ending=0.5, counted=True)


def limits(rng: Random) -> Iterator[Args]:
    yield _hashed(rng, (8, 40, 32, 3), ending=0)
    yield _hashed(rng, (1, 4, 32, 6), ending=0)
    yield _hashed(rng, (2, 5, 3, 64), ending=-300)
    yield _sifted(rng, (1, 5, 2, 40), spread=1e-6)
    yield _sifted(rng, (3, 5, 6, 4), _has_empty_slots, ending=0, holes=0.6)
    # Going on costs 2,000 a step, and the beam has room for it: scores reach -60,000.
    costly = TableSteps({(0, 0): [0, 0.5]}, [-1000, 1000])
    yield costly, np.array([0]), np.array([[0]]), 32, 31, 1
    # The last token of the largest vocabulary is the one to follow.
    yield _hashed(rng, (2, 50_257, 2, 2), spread=6, bonus={50_256: 7})

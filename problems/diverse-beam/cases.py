"""The hidden cases.

Short endings would crowd the long ones out of a result, and hide the penalties. So most of these
models cannot stop before their last step.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from beamjudge.models import TableModel
from beamjudge.problem import Args

from .._shared import callback_cases as shared
from .._shared.callback_cases import (
    Draw,
    Row,
    Shape,
    going_on,
    hundredths,
    some_zeros,
    then,
    uneven,
)
from .search import DiverseSearch

_GOING = [0.6, 0.4, 0.0]
_MODEL = TableModel({(1,): _GOING, (1, 0): _GOING, (1, 1): _GOING}, [0.0, 0.0, 1.0])
EXAMPLES = [([1], _MODEL, 3, 2, 2, 2, diversity) for diversity in (0.5, 0.25)]


def _draw(
    rng: Random, groups: int, diversities: Sequence[float] = (0.25, 0.5, 1.0)
) -> Draw[DiverseSearch]:
    return Draw(rng, DiverseSearch, lambda width: (width * groups, groups, rng.choice(diversities)))


def _ending_last(
    draw: Draw[DiverseSearch],
    shape: Shape,
    bites: Callable[[DiverseSearch], object] = lambda search: True,
    row: Row = going_on,
) -> Args:
    return draw.table(shape, then(row, shape[1] - 1, hundredths), bites)


def _pays(search: DiverseSearch) -> bool:
    """The second group follows the first, and so carries a penalty."""
    return bool(search.answer[0][0][0] == search.answer[1][0][0])


def _turns(search: DiverseSearch) -> bool:
    return not _pays(search)


def _pays_double(search: DiverseSearch) -> bool:
    """At step 2, the first group keeps one token twice, and the second takes it all the same."""
    first, second = ([path[-1] for _, path in kept] for kept, _, _ in search.history[2:4])
    return first[0] == first[1] and first[0] in second


def _one_group_ends_first(search: DiverseSearch) -> bool:
    """And another goes on to change its result."""
    alive = [sum(bool(kept) for kept, _, _ in search.history[g :: search.groups]) for g in (0, 1)]
    longest = max(len(path) for entry in search.answer for path, _ in entry) - len(search.prompt)
    return longest > min(alive) + 1


def _only_some_finish(search: DiverseSearch) -> bool:
    return any(search.pools) and not all(search.pools)


def _one_group_could_fill_the_result(search: DiverseSearch) -> bool:
    """More than its share of the best endings are the first group's."""
    return bool(search.ranked(search.pools[0])[search.width][0] > search.answer[1][-1][1])


def _sometimes_forced(rng: Random, V: int, stop: int, depth: int) -> list[float]:
    if depth and rng.random() < 0.4:
        return [float(token == stop) for token in range(V)]
    return going_on(rng, V, stop, depth)


def basics(rng: Random) -> Iterator[Args]:
    # One group: plain search.
    for draw in (_draw(rng, 1), _draw(rng, 1, [0.0])):
        for shape in [(2, 1, 1), (3, 2, 1), (3, 2, 2), (3, 3, 2), (2, 3, 2), (4, 2, 3)]:
            yield draw.table(shape)
            yield _ending_last(draw, shape)
    # Equal scores among the results.
    yield [0], TableModel({}, [0.25, 0.25, 0.5]), 2, 4, 2, 1, 1.0


def groups(rng: Random) -> Iterator[Args]:
    for count in (2, 3):
        for shape in [(3, 2, 1), (4, 2, 2), (3, 3, 1), (4, 2, 1), (3, 3, 2)]:
            yield _ending_last(_draw(rng, count, [0.0]), shape)
            yield _draw(rng, count, [0.0]).table(shape)
    # The second group turns away at once and pays nothing, so how it is charged plays no part.
    for shape in [(3, 2, 1), (4, 2, 1)] * 6:
        yield _ending_last(_draw(rng, 2, [5.0]), shape, _turns)


def penalty(rng: Random) -> Iterator[Args]:
    yield from EXAMPLES
    for _ in range(4):
        yield _ending_last(_draw(rng, 2), (3, 2, 1), _pays)
        yield _ending_last(_draw(rng, 2), (3, 3, 1), _turns)
        yield _ending_last(_draw(rng, 2), (3, 3, 1), _pays)
        yield _ending_last(_draw(rng, 2, [0.25]), (3, 3, 2), _pays_double)
        yield _ending_last(_draw(rng, 3), (3, 2, 1))
        yield _ending_last(_draw(rng, 3), (4, 3, 1))
    for count, shape in [(2, (5, 4, 3)), (4, (4, 4, 1)), (3, (4, 4, 2)), (2, (4, 6, 2))]:
        yield _ending_last(_draw(rng, count, [rng.uniform(0.1, 2)]), shape, row=uneven(0))


def finishing(rng: Random) -> Iterator[Args]:
    draw = _draw(rng, 2, [1.0, 2.0])
    # The second group needs the fourth likeliest token that goes on, and the stop token is ahead.
    rows = {(0,): [0.4, 0.25, 0.1, 0.05, 0.2], (0, 2): [1.0, 0.0, 0.0, 0.0, 0.0]}
    yield [0], TableModel(rows, [0.0, 0.0, 0.0, 0.0, 1.0]), 2, 4, 4, 2, 5.0
    # The first group's result is settled at step 2, but what it goes on to choose still counts.
    yield [0], TableModel({(0, 0): [0.1, 0.0, 0.9]}, _GOING), 3, 2, 2, 2, 1.0
    for _ in range(4):
        yield draw.table((3, 2, 1))
        yield draw.table((3, 2, 2))
        # Fewer finish than there are slots.
        yield draw.table((3, 2, 2), then(hundredths, 1, going_on))
        yield draw.table((3, 3, 2), bites=_one_group_could_fill_the_result)
        yield draw.table((3, 2, 1), going_on)
        yield draw.table((3, 2, 1), then(going_on, 1, some_zeros), _only_some_finish)
        yield draw.table((3, 4, 1), _sometimes_forced, _one_group_ends_first)
    for shape in [(3, 3, 2), (4, 3, 2), (3, 3, 3)] * 2:
        yield draw.table(shape, then(going_on, 1, hundredths))
    for _ in range(2):
        yield _draw(rng, 3, [1.0]).table((4, 4, 1), _sometimes_forced, _one_group_ends_first)


def edges(rng: Random) -> list[Args]:
    return shared.edges(_draw(rng, 2, [0.0]))


def precision(rng: Random) -> Iterator[Args]:
    yield from shared.precision(_draw(rng, 1))
    for diversity in (1e-9, 1e-6, 1000.0):
        yield _ending_last(_draw(rng, 2, [diversity]), (3, 3, 1), row=uneven(0))
    # The only token there is costs the largest penalty.
    yield [0], TableModel({}, [1.0, 0.0]), 1, 2, 1, 2, 1000.0


def limits(rng: Random) -> Iterator[Args]:
    # The last of the most groups pays for all the others.
    yield [0], TableModel({}, [1.0, 0.0]), 1, 20, 1, 20, 1.0
    yield _draw(rng, 1).hashed((22, 1, 20), stop=3, never=(3,))
    yield _draw(rng, 1).hashed((22, 2, 20), stop=3, never=(3,))
    yield _draw(rng, 2).table((3, 5, 10), uneven(0))
    # A penalty that forbids drives the last group down to the twentieth likeliest token.
    for count in (2, 20):
        yield _draw(rng, count, [1000.0]).hashed((22, 1, 20 // count), stop=0, never=(0,))
    yield _draw(rng, 20).hashed((50, 2, 1), stop=49, never=(49,))
    yield _draw(rng, 4).hashed((50, 3, 5), stop=0, zeros=0.5)
    yield _ending_last(_draw(rng, 20, [0.1, 1000.0]), (4, 2, 1), row=uneven(0))
    yield _draw(rng, 2, [0.01]).hashed((20, 100, 1), stop=7, never=(7,))
    # The last token of the largest vocabulary is the one that both groups follow.
    yield [0], TableModel({}, [0.0] + [0.01] * 48 + [0.52]), 3, 2, 0, 2, 1.0
    yield from shared.limits(_draw(rng, 1))

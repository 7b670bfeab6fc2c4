"""The hidden cases.

Where the stop token is always possible, the result lists every hypothesis that was ever extended,
so each slot of the beam, at each step, is part of the answer.
"""

from collections.abc import Iterator
from random import Random

from beamjudge.models import TableModel
from beamjudge.problem import Args

from .._shared import callback_cases as shared
from .._shared import callback_stories as stories
from .._shared.callback_cases import Draw, Row, going_on, some_zeros
from .search import PlainSearch

EXAMPLE = ([0], TableModel({(0,): [0.3, 0.5, 0.2]}, [0.0, 0.0, 1.0]), 2, 2, 2)


def _last_parent_has_the_best_child(search: PlainSearch) -> bool:
    first, second = search.history[:2]
    return second.kept[0][1][:-1] == first.kept[-1][1]


def _ending_leads(search: PlainSearch) -> bool:
    return search.history[0].ended[0] > search.history[0].kept[0]


def _one_likely(exponent: int) -> Row:
    def row(rng: Random, V: int, stop: int, depth: int) -> list[float]:
        probs = [float(f"{digits}e-{exponent}") for digits in rng.sample(range(10, 100), V)]
        probs[(stop + rng.randrange(1, V)) % V] = 1.0
        return probs

    return row


def basics(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, PlainSearch)
    yield from shared.unpruned(draw)
    for shape in [(2, 6, 2), (3, 3, 20), (4, 2, 12), (3, 4, 20)] * 2:
        yield draw.hashed(shape, sharpness=2)
    # More results than slots.
    yield [0], TableModel({}, [0.6, 0.4]), 4, 1, 1


def pruning(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, PlainSearch)
    yield from draw.tables([(3, 2, 1), (3, 3, 1), (4, 2, 2), (3, 3, 2), (3, 3, 3)] * 2)
    for bites in (shared.one_parent_fills_the_beam, _last_parent_has_the_best_child, _ending_leads):
        yield from draw.tables([(3, 3, 2)] * 5, bites=bites)
    yield from draw.tables([(3, 2, 1), (4, 2, 2)] * 2, bites=_ending_leads)
    for shape in [(4, 3, 2), (4, 4, 3), (5, 3, 4), (3, 5, 5), (6, 3, 2), (3, 6, 2), (5, 4, 7)] * 3:
        yield draw.hashed(shape, sharpness=rng.choice([1, 3]))
    yield from shared.lookalikes(draw)
    yield from map(stories.twins, (12, 40))


def prompts(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, PlainSearch)
    yield from shared.prompts(draw)
    for V, steps in [(2, 0), (2, 1), (4, 0), (4, 1)] * 2:
        yield draw.table((V, steps, V))
        yield draw.table((V, steps, V), prompt=lambda stop: [int(not stop), stop, stop, 0])
    for length in (2, 3, 12, 300, 1000):
        yield draw.hashed((4, 3, 2), prompt=rng.choices(range(4), k=length))


def zeros(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, PlainSearch)
    yield EXAMPLE
    yield from shared.zeros(draw)
    for width in (1, 3):
        # Cannot stop until step 3.
        yield [0], TableModel({(0,): [1.0, 0.0], (0, 0): [1.0, 0.0]}, [0.3, 0.7]), 4, width, 1
    yield from draw.tables([(3, 1, 2), (3, 2, 3)] * 2, some_zeros, lambda search: search.finished)
    for shape in [(5, 4, 3), (6, 4, 8), (4, 6, 2)] * 2:
        yield draw.hashed(shape, zeros=0.4)


def unfinished(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, PlainSearch)
    shapes = [(2, 1, 1), (3, 1, 1), (3, 1, 2), (3, 1, 5), (3, 2, 2), (4, 2, 3), (3, 3, 2)]
    yield from draw.tables(shapes * 2, going_on)
    yield [0], TableModel({}, [0.5, 0.5, 0.0]), 2, 4, 2
    for shape in [(4, 4, 3), (5, 3, 6), (6, 2, 20), (3, 8, 2)]:
        yield draw.hashed(shape, stop=1, never=(1,))


def precision(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, PlainSearch)
    yield from shared.precision(draw)
    # The beam itself sinks below any epsilon, below float32, and to where products are 0.0.
    for exponent in (18, 50, 170, 320):
        yield from draw.tables([(4, 2, 2), (3, 3, 3)], _one_likely(exponent))
    for sign in (1, -1):
        yield [0], TableModel({}, [0.4 + sign * 2e-11, 0.4 - sign * 2e-11, 0.2]), 2, 1, 2
        # The order of the results is finer than a cut: these are twice the tolerance apart.
        yield from stories.barely_ordered(sign * 1.5e-12)
    # Probabilities that are exact in binary, and results of different lengths that tie.
    for row in ([0.25, 0.75], [0.5, 0.5], [0.75, 0.25], [1e-49, 1.0]):
        yield [0], TableModel({}, row), 3, 1, 0
    # Measuring from the leader does not prevent underflow.
    yield from map(stories.straggler, (3, 20))
    # The likely token stops, so what stays active sinks below any floor or wider float type.
    yield [0], TableModel({}, [1e-300, 1.0]), 200, 1, 1
    yield [0], TableModel({}, [1e-300, 3e-300, 1.0]), 30, 1, 2
    # Nothing here is unlikely, but 200 steps at 1 in 50 still multiply to 0.0.
    level = [0.02 + step * 1e-7 for step in rng.sample(range(-49, 49, 2), 49)]
    level.insert(rng.randrange(10, 40), 0.02 + 49e-7)
    yield [0], TableModel({}, level), 200, 1, 5


def limits(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, PlainSearch)
    yield from map(draw.hashed, [(22, 2, 20), (6, 3, 20), (20, 3, 19)])
    yield draw.hashed((50, 2, 20), stop=49)
    yield draw.hashed((50, 4, 20), stop=0, sharpness=4)
    # The most results there can be: a full beam, finishing at every step.
    yield draw.hashed((3, 200, 20))
    # The longest sequence there can be.
    yield stories.long_context(200)
    yield from shared.limits(draw)

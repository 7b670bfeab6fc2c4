"""The hidden cases.

Outside `budget` and `limits`, max_token is no more than the search needs, so that a right answer
found by the full search loses no marks there.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from random import Random

from beamjudge.models import TableModel
from beamjudge.problem import Args

from .._shared import callback_cases as shared
from .._shared.callback_cases import Draw, going_on, hundredths, some_zeros, then, uneven
from .search import SettledSearch

EXAMPLE = ([0], TableModel({(0,): [0.6, 0.3, 0.1]}, [0.3, 0.2, 0.5]), 50, 2, 2)

Cases = Callable[[Random], Iterable[Args]]


def _no_step_to_save(cases: Cases) -> Cases:
    @wraps(cases)
    def trimmed(rng: Random) -> Iterator[Args]:
        for prompt, model, steps, width, stop in cases(rng):
            search = SettledSearch.solved(prompt, model, steps, width, stop)
            going = search.history and search.history[-1][0]
            yield prompt, model, len(search.history) if going else steps, width, stop

    return trimmed


def _length(search: SettledSearch) -> int:
    return len(search.answer) - len(search.prompt)


def _overtaken(search: SettledSearch, endings: int = 1) -> bool:
    """Whether this many had finished before the step that finishes the winner."""
    return sum(len(path) < len(search.answer) for _, path in search.finished) >= endings


def _overtaken_from_mid_beam(search: SettledSearch) -> bool:
    """An early ending beats the last of the beam, though not its leader."""
    kept, _, ended = search.history[0]
    return _overtaken(search) and ended[0][0] > kept[-1][0]


def _last_slot_wins(search: SettledSearch) -> bool:
    slots = [path for kept, _, _ in search.history for _, path in kept[search.width - 1 :]]
    return search.answer[:-1] in slots


def _second_child_wins(search: SettledSearch) -> bool:
    leader, second = (path for _, path in search.history[1][0])
    return leader[:-1] == second[:-1] and search.answer[:-1] == second


def _winner_missed_the_top(search: SettledSearch) -> bool:
    kept = search.history[_length(search) - 1][0]
    return len(kept) == search.width and search.best() < kept[-1][0]


def _active_leads(search: SettledSearch) -> bool:
    return search.history[-1][0][0][0] > search.best()


def _saves_steps(search: SettledSearch) -> bool:
    return len(search.history) + 2 <= search.steps


def _old_ending_settles(search: SettledSearch) -> bool:
    """And nothing that finishes in the last step leads its pool."""
    kept, _, ended = search.history[-1]
    return _saves_steps(search) and _length(search) < len(search.history) and ended[0] < kept[0]


def _rarely_stopping(rng: Random, V: int, stop: int, depth: int) -> list[float]:
    row = going_on(rng, V, stop, depth)
    row[row.index(max(row))] = round(max(row) - 0.01, 2)
    row[stop] = 0.01
    return row


def _last_of_many(rng: Random, V: int, width: int) -> Args:
    """Only the hypothesis in the last slot goes on to finish."""
    stop = rng.randrange(V)
    first, other = uneven(0)(rng, V, stop, 0), uneven(0)(rng, V, stop, 1)
    last = first.index(sorted(first)[-width])
    rows = {(0,): first, (0, last): [float(token == stop) for token in range(V)]}
    return [0], TableModel(rows, other), 2, width, stop


@_no_step_to_save
def basics(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, SettledSearch)
    for shape in [(2, 1, 1), (3, 1, 2), (2, 2, 1), (3, 2, 4)] * 3:
        yield draw.table(shape, bites=lambda search: not _overtaken(search))
    for shape in [(3, 1, 2), (2, 2, 1), (3, 2, 2)] * 2:
        yield draw.table(shape, then(going_on, shape[1] - 1, hundredths), _active_leads)
    for shape in [(2, 1, 1), (3, 1, 2), (3, 2, 2), (4, 2, 3), (3, 3, 2)] * 2:
        yield draw.table(shape, going_on)
    # 0.6 × 0.7 just beats 0.4 × 1, and 0.6 × 0.6 just loses: only the right sum gets both.
    for second in ([0.7, 0.3, 0.0], [0.6, 0.4, 0.0]):
        yield [0], TableModel({(0,): [0.6, 0.4, 0.0], (0, 0): second}, [0.0, 1.0, 0.0]), 2, 2, 2


@_no_step_to_save
def pruning(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, SettledSearch)
    for _ in range(8):
        yield draw.table((3, 2, 2), then(going_on, 1, hundredths), _last_slot_wins)
        yield draw.table((3, 3, 2), then(going_on, 2, hundredths), _second_child_wins)
        yield draw.table((3, 2, 1), then(going_on, 1, hundredths), _winner_missed_the_top)
        # The likeliest sequence of all begins with a token that the beam drops.
        low, high = rng.choice([(0.1, 0.6), (0.2, 0.6), (0.2, 0.7), (0.3, 0.6)])
        rows = {(0,): [high, round(1 - high, 1), 0.0], (0, 0): [round(1 - low, 1), 0.0, low]}
        yield [0], TableModel(rows, [0.0, 0.0, 1.0]), 2, 1, 2
    yield _last_of_many(rng, 7, 5)
    for _ in range(2):
        # The beam is wider than the vocabulary.
        yield draw.table((3, 3, 4), then(uneven(0), 2, some_zeros), _last_slot_wins)


@_no_step_to_save
def safety(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, SettledSearch)
    for _ in range(9):
        yield draw.table((2, 2, 1), bites=_overtaken)
        yield draw.table((3, 2, 2), bites=_overtaken_from_mid_beam)
        yield draw.table(
            (3, 3, 2), then(_rarely_stopping, 2, hundredths), lambda s: _overtaken(s, 2)
        )
    for steps in (4, 5, 7, 12):
        late = then(uneven(1e-6), steps - 1, uneven(5))
        yield draw.table((3, steps, 2), late, lambda search: _length(search) > 3)
    for gap in (1e-3, 1e-6, 1e-10):
        # The leader is ahead by a hair, and loses nothing more.
        rows = {(0,): [0.5 + gap, 0.5 - gap], (0, 0): [1.0, 0.0]}
        yield [0], TableModel(rows, [0.0, 1.0]), 3, 1, 1


def budget(rng: Random) -> Iterator[Args]:
    # Slots to spare, which a finished sequence must not take.
    for width in (2, 3):
        yield [0], TableModel({}, [0.1, 0.9]), 30, width, 0
    draw = Draw(rng, SettledSearch)
    yield EXAMPLE
    for shape in [(2, 4, 1), (3, 3, 2), (3, 4, 2), (4, 4, 3), (3, 6, 2)] * 3:
        yield draw.table(shape, bites=_saves_steps)
    for shape in [(3, 4, 2), (4, 4, 2), (4, 5, 3)] * 3:
        yield draw.table(shape, then(hundredths, 1, _rarely_stopping), _old_ending_settles)
    for shape in [(3, 5, 2), (4, 5, 3), (3, 8, 2)] * 2:
        yield draw.table(shape, then(going_on, 2, hundredths), _saves_steps)
    # The best finished score is exactly 0.
    yield [0], TableModel({}, [1e-18, 1.0]), 5, 1, 1
    for gap in (1e-3, 1e-10):
        # The ending is ahead by a hair, and that is enough.
        yield [0], TableModel({(0,): [0.5 - gap, 0.5 + gap]}, [1.0, 0.0]), 5, 1, 1


@_no_step_to_save
def edges(rng: Random) -> list[Args]:
    return shared.edges(Draw(rng, SettledSearch))


@_no_step_to_save
def precision(rng: Random) -> Iterator[Args]:
    return shared.precision(Draw(rng, SettledSearch))


def limits(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, SettledSearch)
    yield _last_of_many(rng, 50, 20)
    yield draw.table((25, 5, 20), then(uneven(0), 2, uneven(300)), _saves_steps)
    yield draw.table((3, 200, 1), bites=_saves_steps)
    # The first ending stands until the very last step.
    yield [0], TableModel({(0,): [0.9, 0.1], (0,) * 200: [0.4, 0.6]}, [1.0, 0.0]), 200, 3, 1
    # Overtaken, and then settled, where every probability has underflowed.
    rows = {(0,) * 194: [0.9, *[0.0] * 48, 0.1], (0,) * 195: [0.1, *[0.0] * 48, 0.9]}
    yield [0], TableModel(rows, [0.0208, *[0.0204] * 48, 0.0]), 200, 1, 49
    yield from shared.limits(draw)

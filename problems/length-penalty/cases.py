"""The hidden cases. Only `stopping` and `limits` ever stop early."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from beamjudge.models import TableModel
from beamjudge.problem import Args

from .._shared import callback_cases as shared
from .._shared.callback_cases import Draw, going_on, hundredths, then, uneven
from .search import NormalisedSearch

_MODEL = TableModel(
    {(1,): [0.4, 0.1, 0.5], (1, 0): [0.7, 0.1, 0.2], (1, 1): [0.7, 0.1, 0.2]}, [0.1, 0.0, 0.9]
)
EXAMPLES = [([1], _MODEL, 3, 2, 2, 1.0, mode) for mode in ("never", True)]


def _draw(
    rng: Random, alphas: Sequence[float] = (0.0,), mode: bool | str = "never"
) -> Draw[NormalisedSearch]:
    return Draw(rng, NormalisedSearch, lambda width: (width, rng.choice(alphas), mode))


def _differs_from(mode: bool | str) -> Callable[[NormalisedSearch], bool]:
    def bites(search: NormalisedSearch) -> bool:
        return bool(search.in_mode(mode).answer != search.answer)

    return bites


def _ending_misses_the_top(search: NormalisedSearch) -> bool:
    """Though it is among the best twice-the-width, and would have been in the result."""
    return any(
        search.score(*hypothesis) > search.answer[-1][1]
        for kept, pruned, ended in search.history
        for hypothesis in search.ranked(kept + pruned + ended)[search.width : 2 * search.width]
        if hypothesis[1][-1] == search.stop
    )


def _replacement_wins(search: NormalisedSearch) -> bool:
    """A result descends from a hypothesis that is active only because another finished."""
    late = {
        path for kept, _, ended in search.history for _, path in kept[search.width - len(ended) :]
    }
    return any(path[:end] in late for path, _ in search.answer for end in range(len(path)))


def _mixes_endings(search: NormalisedSearch) -> bool:
    return len({path[-1] == search.stop for path, _ in search.answer}) == 2


def _endings_fill_the_top(rng: Random, width: int) -> Args:
    """At step 2 the endings outrank all that go on, and each of those becomes a result."""
    weights = rng.sample(range(100, 200), width)
    first = [weight / sum(weights) for weight in weights]
    model = TableModel({(0,): [*first, 0.0]}, [0.1, *[0.0] * (width - 1), 0.9])
    return [0], model, 3, width, width, 3.0, "never"


def basics(rng: Random) -> Iterator[Args]:
    return shared.unpruned(_draw(rng))


def lengths(rng: Random) -> Iterator[Args]:
    for alpha in (1.0, 2.0, 0.5, -1.0, 0.6):
        draw = _draw(rng, [alpha])
        for shape in [(2, 1, 2), (2, 2, 3), (2, 3, 4), (3, 2, 7), (2, 4, 5)]:
            yield draw.table(shape)
        yield draw.table((3, 3, 2), bites=_mixes_endings)
        yield draw.table((4, 4, 3), uneven(1), _mixes_endings)
    # Every length gets the same score.
    yield [0], TableModel({}, [0.5, 0.5]), 3, 4, 1, 1.0, "never"
    for alpha in (-2.0, 3.0, rng.uniform(0, 1), rng.uniform(1, 3)):
        yield _draw(rng, [alpha]).hashed((4, 6, 4))


def finishing(rng: Random) -> Iterator[Args]:
    for _ in range(6):
        yield _draw(rng).table((3, 2, 1), bites=_ending_misses_the_top)
        yield _draw(rng).table((4, 3, 2), bites=_ending_misses_the_top)
        yield _draw(rng, [1.0, 2.0]).table((3, 2, 1), bites=_replacement_wins)
        yield _draw(rng, [1.0, 2.0]).table((4, 3, 2), bites=_replacement_wins)
        yield _draw(rng).table((4, 3, 2), then(going_on, 2, hundredths))
    yield _endings_fill_the_top(rng, 3)
    for shape in [(4, 4, 3), (5, 5, 2), (3, 6, 3), (6, 3, 5)] * 2:
        yield _draw(rng, [0.0, 1.0]).hashed(shape)


def stopping(rng: Random) -> Iterator[Args]:
    yield from EXAMPLES
    for shape in [(2, 2, 1), (2, 3, 2), (3, 3, 2), (2, 4, 2), (3, 4, 2)]:
        yield _draw(rng, [1.0, 2.0], True).table(shape, bites=_differs_from("never"))
        yield _draw(rng, [1.0, 2.0], False).table(shape, bites=_differs_from("never"))
        yield _draw(rng, [1.0, 2.0]).table(shape, bites=_differs_from(False))
    for shape in [(2, 3, 2), (3, 4, 3), (2, 4, 3)] * 2:
        yield _draw(rng, [0.0, 1.0], True).table(shape, bites=_differs_from(False))
        yield _draw(rng, [0.5, 1.0], False).table(shape, bites=_differs_from(True))
    for _ in range(5):
        yield _draw(rng, [-1.0]).table((2, 6, 2), then(uneven(0.1), 2, uneven(9)), _ends_in_time)
        yield _draw(rng, [1.0, 2.0], False).table((2, 4, 2), bites=_stops_narrowly)
    for shape in [(2, 7, 2), (3, 7, 2)] * 2:
        yield _draw(rng, [1.0]).table(shape, uneven(1), _differs_from(False))
    # With a negative alpha, only ending at the very next step is good enough.
    for steps, first in [(3, 0.8), (4, 0.75), (6, 0.85)]:
        model = TableModel({(0,): [first, round(1 - first, 2)], (0, 0): [0.6, 0.4]}, [0.0, 1.0])
        yield [0], model, steps, 2, 1, -1.0, "never"
    # With a positive one, a hypothesis that loses nothing more wins only at the greatest length.
    for steps, going in [(2, 0.4), (3, 0.35), (4, 0.3), (5, 0.25), (6, 0.23), (12, 0.15)]:
        yield [0], TableModel({(0,): [going, 1 - going]}, [1.0, 0.0]), steps, 1, 1, 1.0, "never"
    for alpha, going in [(0.0, 0.25 + 1e-10), (1.0, 0.05 - 1e-11)]:
        # The best active hypothesis passes the test of rule 9 by a hair, or fails it by one.
        rows = {(0,): [0.8, 0.2], (0, 0): [going, 1 - going]}
        yield [0], TableModel(rows, [0.0, 1.0]), 3, 2, 1, alpha, False
    # It wins with steps to spare, though it is behind at its present length.
    for steps in (3, 4, 5):
        yield [0], TableModel({(0,): [0.4, 0.6]}, [0.0, 1.0]), steps, 1, 1, 1.0, "never"
    # The test comes late, where the length is far from the width and from max_token.
    for V, steps, width in [(2, 9, 2), (3, 9, 2), (3, 9, 3)]:
        late = then(going_on, 4, uneven(2))
        yield _draw(rng, [1.0, 2.0], False).table((V, steps, width), late, _differs_from(True))
    for mode in (True, False):
        # The beam empties just as the last of beam_size hypotheses finishes.
        yield [0], TableModel({(0,): [0.6, 0.4]}, [0.0, 1.0]), 3, 2, 1, 1.0, mode
        for shape in [(3, 8, 3), (4, 8, 2), (3, 100, 2), (4, 2, 6)]:
            yield _draw(rng, [-0.5, 0.0, 0.6, 1.0], mode).table(shape, uneven(2))


def _ends_in_time(search: NormalisedSearch) -> bool:
    """A hypothesis that would be hopeless at the greatest length ends sooner, and gets in."""
    early = search.in_mode(True)
    if early.answer == search.answer:
        return False
    return bool(early.history[-1][0][0][0] / search.steps**search.alpha < early.answer[-1][1])


def _stops_narrowly(search: NormalisedSearch) -> bool:
    """One more token of length would decide the test of rule 9 the other way."""
    if not search.history[-1][0]:
        return False
    log_prob, path = search.history[-1][0][0]
    hopeful = search.score(log_prob, (*path, 0)) > search.answer[-1][1]
    return hopeful and _differs_from("never")(search)


def edges(rng: Random) -> list[Args]:
    return shared.edges(_draw(rng))


def precision(rng: Random) -> Iterator[Args]:
    return shared.precision(_draw(rng))


def limits(rng: Random) -> Iterator[Args]:
    yield _draw(rng).hashed((22, 1, 20))
    yield _draw(rng, [1.0], True).hashed((22, 2, 20))
    yield _draw(rng, [0.6], False).hashed((50, 4, 20), stop=49)
    yield _draw(rng, [2.0]).hashed((20, 6, 20), stop=0)
    yield _draw(rng, [3.0]).hashed((20, 100, 2), stop=3)
    yield _draw(rng, [-2.0], False).table((4, 30, 3), then(uneven(0), 25, uneven(2)))
    yield _endings_fill_the_top(rng, 20)
    # A negative alpha multiplies the score, here by 10,000.
    yield [2], TableModel({}, [0.2, 0.8, 0.0]), 100, 1, 2, -2.0, False
    yield from shared.limits(_draw(rng, [1.0], False))

"""The hidden cases of `sequence-score`. Each hazard appears only in its own group and `limits`."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from beamjudge.problem import Args, drawn

from .._shared.distributions import Row
from .scorer import Step, is_fair

EXAMPLES: list[Args] = [
    ([[0.0, 0.0], [1.0, 3.0], [5.0, 0.0]], [1, 0, 0], 1),
    ([[0.0, 0.0], [1000.0, -1000.0], [5.0, 0.0]], [1, 0, 1], 2),
]

StepKind = Callable[[Random, int], Step]


def whole(rng: Random, V: int) -> Step:
    return [float(logit) for logit in rng.sample(range(-3, 5), V)], rng.randrange(V)


def fractional(rng: Random, V: int) -> Step:
    return [8 * rng.random() - 4 for _ in range(V)], rng.randrange(V)


def near(level: float, rng: Random, V: int) -> Step:
    """A row that begins at `level` and runs a few units towards 0."""
    row = [level - math.copysign(gap, level) for gap in [0, *rng.sample(range(1, 7), V - 1)]]
    rng.shuffle(row)
    return row, rng.randrange(V)


def either_end(rng: Random, V: int) -> Step:
    return near(rng.choice([-1000.0, 1000.0]), rng, V)


def sunk(depths: tuple[float, ...], rng: Random, V: int) -> Step:
    row, token = whole(rng, V)
    row[token] = -rng.choice(depths)
    return row, token


def others_masked(rng: Random, V: int) -> Step:
    row, token = whole(rng, V)
    for other in rng.sample([v for v in range(V) if v != token], rng.randint(1, V - 1)):
        row[other] = -math.inf
    return row, token


def masked(rng: Random, V: int) -> Step:
    return sunk((math.inf,), rng, V)


def assembled(rng: Random, steps: list[Step], prompt_len: int = 1) -> Args:
    """The input in which each step's row predicts its token. The last row is a decoy."""
    V = len(steps[0][0])
    decoy: Row = [float(rng.randint(-3, 4)) for _ in range(V)]
    tokens = [rng.randrange(V), *(token for _, token in steps)]
    return [*(row for row, _ in steps), decoy], tokens, prompt_len


def small(rng: Random, count: int, kinds: Sequence[StepKind], prompt_len: int = 1) -> list[Args]:
    def draw() -> Args:
        V = rng.randint(2, 4)
        return assembled(rng, [kind(rng, V) for kind in kinds], prompt_len)

    return drawn(draw, is_fair, count)


def basics(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    yield [[2.0], [-3.0], [1.0]], [0, 0, 0], 1
    for length in (1, 2, 3, 4):
        yield from small(rng, 9, [whole] * length)
        yield from small(rng, 4, [fractional] * length)
    # Rows that look normalised already: probabilities, and their logs to a few places.
    yield assembled(rng, [([0.25, 0.75], 0)])
    for digits in (3, 6, 9):
        yield assembled(rng, [([round(math.log(prob), digits) for prob in (0.25, 0.75)], 0)])


def prompts(rng: Random) -> Iterator[Args]:
    yield [[1.0, 2.0]], [0], 1
    for prompt_len in (2, 3, 5):
        for length in (0, 1, 2, 3):
            yield from small(rng, 3, [whole] * (prompt_len - 1 + length), prompt_len)


def extremes(rng: Random) -> Iterator[Args]:
    high, low = partial(near, 1000.0), partial(near, -1000.0)
    yield from small(rng, 6, [high])
    yield from small(rng, 6, [low])
    # One shift for the whole table leaves the low row with nothing but zeros.
    yield from small(rng, 6, [high, low])
    yield from small(rng, 6, [whole, high])
    yield from small(rng, 8, [either_end] * 3)
    # Here exp gives a subnormal number: no error is raised, but most digits are gone.
    yield from small(rng, 4, [partial(near, -740.0)])
    yield assembled(rng, [([-722.0, -723.0], 1)])
    # Each exp is a float, but their sum is not.
    for level, count in ((709.0, 3), (705.0, 120)):
        yield assembled(rng, [([*[level] * count, level - 9], count)])


def unlikely(rng: Random) -> Iterator[Args]:
    yield from small(rng, 8, [partial(sunk, (30.0, 50.0, 120.0))])
    yield from small(rng, 10, [partial(sunk, (800.0, 1000.0))])
    yield from small(rng, 6, [whole, partial(sunk, (800.0, 1000.0))])
    # Each probability is a float, but their product is not.
    yield from small(rng, 10, [partial(sunk, (400.0, 500.0))] * 2)
    yield from small(rng, 2, [partial(sunk, (735.0,))])
    # Unlikely tokens count in the normaliser too: one alone, and many that only matter together.
    for depth, count in ((12.0, 1), (18.0, 1), (26.0, 1), (31.0, 300)):
        yield assembled(rng, [([-1.0, 0.0, *[-depth] * count], 0)])


def masks(rng: Random) -> Iterator[Args]:
    yield [[-math.inf, 3.0], [0.0, 0.0]], [0, 1], 1
    yield from small(rng, 8, [others_masked, whole])
    yield from small(rng, 6, [others_masked] * 3)
    for kinds in ([masked], [masked, whole], [whole, masked], [masked, masked]):
        yield from small(rng, 4, kinds)


def limits(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    # A masked token inside the prompt is not scored, so it does no harm.
    yield from small(rng, 5, [masked, whole], prompt_len=2)

    pool = [fractional(rng, 5) for _ in range(200)]
    yield assembled(rng, rng.choices(pool, k=3999))
    yield assembled(rng, rng.choices(pool, k=3999), 3990)

    wide = [fractional(rng, 2000)[0] for _ in range(3)]
    wide[0][-1] = wide[1][0] = 12.0
    yield assembled(rng, list(zip(wide, [rng.randrange(1999), 1999, 0])))

    def spanning() -> Step:
        row, token = either_end(rng, 4)
        row[token] = -1000.0
        row[token - 1] = -math.inf
        return row, token

    yield assembled(rng, rng.choices([spanning() for _ in range(100)], k=1500), 3)
    # The mask's stand-in must lie below every real logit, and a clamp must not lift one.
    yield [[-1000.0, -math.inf, -999.0], [0.0, 0.0, 0.0]], [0, 0], 1

"""The hidden cases of `nucleus-sampling`."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, product
from random import Random
from typing import Any

from beamjudge.compare import agree
from beamjudge.problem import Args, drawn

from .._shared.distributions import Row, softmax
from .._shared.drawing import ALMOST_ONE, NEAR, aimed_at, falls_short, round_u
from .sampler import (
    MIN_P_FIRST,
    TEMPERATURE_AFTER_TOP_P,
    TEMPERATURE_LAST,
    TOP_P_FIRST,
    Sampler,
    is_fair,
)

EXAMPLES: list[Args] = [
    ([0.0, 0.0], 1.0, 0, 0.5, 0.0, 0.7),
    ([1.0, -1.0, 2.0, 0.0], 0.5, 3, 0.9, 0.0, 0.1),
    ([1.0, 3.0, 3.0], 0.0, 0, 1.0, 0.0, 0.9),
]


def distinct(rng: Random, V: int) -> Row:
    return [half / 2 for half in rng.sample(range(-3, 6), V)]


def totals(logits: Row) -> Row:
    return list(accumulate(sorted(softmax(logits), reverse=True)))


def case(
    rng: Random,
    logits: Row,
    temperature: float = 1.0,
    top_k: int = 0,
    top_p: float = 1.0,
    min_p: float = 0.0,
) -> Args:
    """These settings, with a `u` that is clear of every boundary."""
    args = (logits, temperature, top_k, top_p, min_p)
    probs = Sampler(*args, 0.0).distribution()
    least = max(probs) / 30
    token = rng.choice([token for token, prob in enumerate(probs) if prob > least])
    u = aimed_at(token, probs)
    return (*args, round(u, 2) if probs[token] > 0.02 else u)


def temperature(rng: Random) -> Iterator[Args]:
    yield case(rng, [2.0], 0.5)
    for heat in (1.0, 0.5, 2.0, 0.7, 4.0, 100.0):
        for V in (2, 3, 4, 6):
            yield case(rng, distinct(rng, V), heat)
    for heat in (0.01, 0.05, 1.3, 1 + NEAR):
        yield case(rng, [heat * rng.uniform(-3, 3) for _ in range(4)], heat)


def top_k(rng: Random) -> Iterator[Args]:
    for V in (2, 3, 3, 4, 5):
        for k in (*range(1, V + 2), 50):
            yield case(rng, distinct(rng, V), top_k=k)
    yield case(rng, [1.0, 2.0, 1.0 + NEAR], top_k=2)


def top_p(rng: Random) -> Iterator[Args]:
    for V in (2, 3, 3, 4, 4, 5):
        logits = distinct(rng, V)
        edges = [0.0, *totals(logits)]
        for size in range(V):
            low, high = edges[size : size + 2]
            yield case(rng, logits, top_p=round((low + high) / 2, 1 if high - low > 0.15 else 3))
    for p in (1e-20, 0.01, 0.05, 0.999999):
        yield case(rng, distinct(rng, 3), top_p=p)
    yield case(rng, [0.0, -100.0], top_p=math.ulp(0))
    yield case(rng, [0.0, 3.0], top_k=1, top_p=math.ulp(0))
    for side in (-NEAR, NEAR):
        logits = distinct(rng, 4)
        yield case(rng, logits, top_p=totals(logits)[1] + side)
    # Only 1 itself keeps everything, and only equal logits rank by id.
    for depth, p in ((9.0, 0.999), (16.0, 0.999999), (24.0, 1 - NEAR)):
        yield case(rng, rng.sample([0.0, -1.0, -depth], 3), top_p=p)
    yield case(rng, [1.0, 1.0 + NEAR], top_p=0.3)


def min_p(rng: Random) -> Iterator[Args]:
    for floor in (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.0):
        for V in (3, 4, 6):
            yield case(rng, distinct(rng, V), min_p=floor)
    for side in (-NEAR, NEAR):
        yield case(rng, [1.0, 2.0, -1.0], min_p=math.exp(side - 1))
    yield case(rng, [1.0, 1.0 + NEAR], min_p=1.0)


def order(rng: Random) -> Iterator[Args]:
    def draw(heats: Row, with_k: bool, with_p: bool, with_min: bool) -> Args:
        V = rng.randint(3, 5)
        k = rng.randint(2, V - 1) if with_k else 0
        p = rng.randint(5, 9) / 10 if with_p else 1.0
        floor = rng.randint(1, 5) / 10 if with_min else 0.0
        return distinct(rng, V), rng.choice(heats), k, p, floor, round_u(rng)

    def matters(other: tuple[str, ...], *args: Any) -> bool:
        s = Sampler(*args)
        return not agree(softmax(s.stages(other)[-1]), s.distribution()) and is_fair(*args)

    heats = [0.5, 2.0]
    yield EXAMPLES[1]
    for other, settings in (
        (TEMPERATURE_AFTER_TOP_P, (heats, False, True, False)),
        (TEMPERATURE_LAST, (heats, False, False, True)),
        (TOP_P_FIRST, ([1.0], True, True, False)),
        (MIN_P_FIRST, ([1.0], False, True, True)),
    ):
        yield from drawn(partial(draw, *settings), partial(matters, other), 7)
    yield from drawn(partial(draw, heats, True, True, True), is_fair, 6)


def ties(rng: Random) -> Iterator[Args]:
    def shuffled(row: Row) -> Row:
        return rng.sample(row, len(row))

    yield EXAMPLES[0]
    for k, floor in ((0, 0.0), (2, 0.0), (3, 0.0), (0, 0.5)):
        yield case(rng, [0.0, 0.0], 1.0, k, 0.5, floor)
    for _ in range(2):
        yield case(rng, shuffled([0.0, 0.0, -math.inf]), top_p=0.5)
    for row, k in (([1.0, 1.0], 1), ([2.0, 1.0, 1.0], 2), ([2.0, 2.0, 1.0], 1)) * 2:
        yield case(rng, shuffled([*row, -1.0]), top_k=k)
    # Equal logits above the cut each count towards k.
    yield case(rng, shuffled([2.0, 2.0, 1.0, 0.0]), top_k=2)
    yield case(rng, shuffled([2.0, 2.0, 1.0, 0.0]), top_k=3)
    for row, p in (([1.0, 1.0, 0.0], 0.3), ([2.0, 1.0, 1.0], 0.7), ([1.0, 1.0, 1.0], 0.6)) * 2:
        yield case(rng, shuffled(row), top_p=p)
    for row in ([1.0, 1.0, 0.0], [0.0, 0.0], [-1.0, -1.0, -2.0, -1.0]):
        yield case(rng, shuffled(row), min_p=1.0)
    # Unstable sorts keep short rows in order, and only show themselves on long ones.
    for V in (20, 40, 100, 300):
        yield case(rng, shuffled([0.0, 1.0, 2.0, 2.0] * (V // 4)), top_p=0.41)
    yield case(rng, shuffled([0.0, 1.0, 1.0, 2.0] * 10), top_k=11)


def draws(rng: Random) -> Iterator[Args]:
    def trimmed(V: int, u: float) -> Args:
        """Top-k removes the first token and the last, so neither may be drawn."""
        inner = [rng.randint(0, 30) / 10 for _ in range(V - 2)]
        return [-1.0, *inner, -2.0], 1.0, V - 2, 1.0, 0.0, u

    def needs_fallback(*args: Any) -> bool:
        return falls_short(Sampler(*args).distribution())

    for V in (3, 3, 4, 4, 5, 6):
        yield trimmed(V, 0.0)
    for k, floor in ((0, 0.0), (2, 0.0), (0, 0.5)):
        yield [0.0, 0.0], 1.0, k, 1.0, floor, 0.5
    for p, floor in ((1.0, 0.5), (0.5, 0.0)):
        yield [0.0, 2.0], 1.0, 0, p, floor, 0.0
    for side in (-NEAR, NEAR):
        logits = distinct(rng, 3)
        yield logits, 1.0, 0, 1.0, 0.0, softmax(logits)[0] + side
    # Whose total falls short of 1 depends on the order of the arithmetic, so there are many.
    for V in (5, 6, 7, 8, 10, 12):
        yield from drawn(partial(trimmed, V, ALMOST_ONE), needs_fallback, 2)
    for V in range(14, 38):
        yield trimmed(V, ALMOST_ONE)
        # The same with min-p, where top_k does not give the last token away.
        yield [*(rng.randint(0, 30) / 10 for _ in range(V)), -9.0], 1.0, 0, 1.0, 0.01, ALMOST_ONE


def extremes(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[2]
    for V in (2, 3, 4):
        yield case(rng, distinct(rng, V), 0.0)
        yield case(rng, [-math.inf, *[2.0] * V, 1.0], 0.0, 2, 0.9, 0.1)
    yield case(rng, [1.0, 1.0 + NEAR], 0.0)
    for V in (6, 9, 20, 40, 70, 300):
        yield case(rng, [0.0, 1.0, *rng.choices([0.0, 1.0, 2.0], k=V - 4), 2.0, 2.0], 0.0)
    for level, heat in ((997.0, 1.0), (-998.0, 1.0), (497.0, 0.5), (-498.0, 0.5)):
        for V in (2, 3):
            yield case(rng, [level + logit for logit in distinct(rng, V)], heat)
    # Each exp is a float but their sum is not, and then each has lost digits as a subnormal.
    yield case(rng, [708.75, 709.0, 708.875])
    yield case(rng, [-723.0, -722.0])
    yield case(rng, [-10.0, 10.0, 9.0], 0.01)
    yield case(rng, [1000.0, -1000.0, 999.0], top_k=2, top_p=0.9, min_p=0.1)
    # The running total reaches 1.0 before these tokens, yet top_p 1 keeps them.
    for depth in (40.0, 50.0, 100.0, 120.0, 200.0, 250.0):
        yield case(rng, rng.sample([0.0, -depth, -depth - 1], 3))
    yield [-100.0, 0.0], 1.0, 0, 1.0, 0.0, 0.0
    yield case(rng, [-100.0, 0.0, -50.0], min_p=1e-30)
    yield case(rng, [-280.0, 0.0, -250.0], min_p=1e-115)
    for k, p, floor in ((0, 1.0, 0.0), (3, 1.0, 0.0), (0, 0.99, 0.0), (0, 1.0, 0.1), (1, 1.0, 0.0)):
        yield case(rng, rng.sample([1.0, 0.0, -math.inf, -math.inf], 4), 1.0, k, p, floor)
    # Each setting at an extreme, beside each extreme of the others.
    rows = [-120.0, 0.0], [0.0, 2.0, 1.0]
    for row, k, p, floor in product(rows, (0, 2), (1.0, 0.98), (0.0, 1.0)):
        yield row, 1.0, k, p, floor, 0.45
    # The last token ranks high enough to stay, but has nothing to be drawn with.
    for V in range(4, 16):
        logits = [rng.randint(0, 30) / 10 for _ in range(V)]
        yield [*logits, rng.choice([-math.inf, -1000.0])], 1.0, 0, 1.0, 0.0, ALMOST_ONE


def limits(rng: Random) -> Iterator[Args]:
    logits = [step / 400 + rng.random() / 800 for step in range(-1000, 999)]
    rng.shuffle(logits)
    logits.append(3.0)
    yield case(rng, logits, 0.8)
    yield case(rng, logits, 1.5, 1999, 0.97)
    yield case(rng, logits, 0.7, 600, 0.9, 0.1)

"""The hidden cases. `prompt` and `cache` have no padding, and only `work` counts the calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np

from beamjudge.problem import Args, drawn

from .decoder import has_no_tie
from .models import Projection

_TENTHS = [number / 10 for number in range(-10, 11)]
_POSITIVE_TENTHS = [number / 10 for number in range(1, 41)]

EXAMPLES: list[Args] = [
    (
        Projection([[0, 0, 2, 0], [0, 0, 3, 0]], [[0, 0, 0, 1], [0, 0, 0, 3], [0, 0, 0, 5]], True),
        np.array([[0, 1]]),
        np.array([[0, 1]]),
        2,
    ),
    (
        Projection(
            [[0.5] * 4 + [0] * 4 + [token + 2, 0] for token in range(2)],
            [[0] * 4 + [position / 2] * 4 + [0, 2 * position + 1] for position in range(3)],
            counted=True,
        ),
        np.array([[1, 0], [1, 0]]),
        np.array([[1, 1], [0, 1]]),
        1,
    ),
]


def random_model(rng: Random, vocabulary: int, d: int, positions: int) -> Projection:
    def table(rows: int) -> list[list[float]]:
        return [
            rng.choices(_TENTHS, k=2 * d) + rng.choices(_POSITIVE_TENTHS, k=vocabulary)
            for _ in range(rows)
        ]

    return Projection(table(vocabulary), table(positions))


def left_padded(lengths: Sequence[int], width: int) -> list[list[int]]:
    return [[0] * (width - length) + [1] * length for length in lengths]


def _case(
    rng: Random,
    lengths: Sequence[int],
    steps: int,
    *,
    width: int = 0,
    vocabulary: int = 0,
    d: int = 0,
    counted: bool = False,
) -> Args:
    width = width or max(lengths)
    mask = np.array(left_padded(lengths, width))

    def draw() -> Args:
        size = vocabulary or rng.randint(2, 4)
        model = random_model(rng, size, d or rng.randint(1, 3), width + steps)
        tokens = [rng.choices(range(size), k=width) for _ in lengths]
        return replace(model, counted=counted), np.array(tokens), mask, steps

    return drawn(draw, has_no_tie)[0]


def prompt(rng: Random) -> Iterator[Args]:
    for batch, width, d, vocabulary in product((1, 2), (1, 2, 3, 4), (1, 2, 3, 4), (2, 3)):
        yield _case(rng, [width] * batch, 1, d=d, vocabulary=vocabulary)


def cache(rng: Random) -> Iterator[Args]:
    for batch, width, steps, d in product((1, 1, 2), (1, 2, 3), (2, 3, 4), (1, 2)):
        yield _case(rng, [width] * batch, steps, d=d)


def padding(rng: Random) -> Iterator[Args]:
    shapes = [(1, 2), (2, 1), (1, 3), (3, 2), (2, 4), (4, 1), (2, 3, 1), (1, 1, 2), (3, 1, 3)]
    for lengths, steps in product(shapes, (1, 1, 2, 3)):
        yield _case(rng, lengths, steps)
    # Every row has padding, as when a batch is padded to a fixed width.
    for lengths, extra, steps in product([(1,), (2,), (3,), (1, 2)], (1, 2), (1, 2, 3)):
        yield _case(rng, lengths, steps, width=max(lengths) + extra)


def work(rng: Random) -> Iterator[Args]:
    yield from EXAMPLES
    for lengths, steps in product([(1,), (3,), (2, 2), (1, 3), (4, 2, 3)], (1, 2, 3)):
        yield _case(rng, lengths, steps, counted=True)
    # With many possible tokens and few steps, a table of every token at every position is no help.
    yield _case(rng, (5, 2), 2, vocabulary=20, counted=True)
    yield _case(rng, (2, 1), 18, counted=True)
    yield _case(rng, (1, 2, 1, 2, 2, 1, 2, 2), 3, counted=True)


def limits(rng: Random) -> Iterator[Args]:
    yield _case(rng, (1, 2, 3, 1, 2, 3, 1, 40), 40, vocabulary=2, d=1)
    yield _case(rng, (1, 2), 2, width=40)
    yield _case(rng, rng.sample(range(1, 9), 8), 3, vocabulary=20, d=16)
    # Scores of 16 and -16: a mask that lowers a score by only a little lets the padding through.
    for sign, tokens in product((1, -1), ([0, 1, 1], [0, 0, 1], [1, 0, 1])):
        query = [2.0 * sign] * 16
        by_token = [query + [2.0] * 16 + [1.0, 3.0], query + [-2.0] * 16 + [4.0, 0.1]]
        yield Projection(by_token, [[0] * 34]), np.array([tokens]), np.array([[0, 1, 1]]), 2
    for lead in (1e-8, -1e-8, 1e-5, -1e-5):
        close = Projection([[1, 1, 2 + lead, 2], [1, 0.5, 3 + lead, 3]], [[0] * 4])
        yield close, np.array([[0, 1]]), np.array([[1, 1]]), 2

"""The hidden cases of `no-repeat`. Only `batches` and `limits` have both rules in force."""

import math
from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import Any

from beamjudge.problem import Args, drawn

from .._shared.distributions import Row
from .._shared.drawing import NEAR
from .editor import Editor

EXAMPLES: list[Args] = [
    ([[3.0, -1.0, 0.5]], [[0, 1, 0]], 0, 2.0),
    ([[3.0, -1.0, 0.5], [1.0, 2.0, 4.0]], [[0, 1, 0], [1, 2, 2]], 2, 2.0),
]
PENALTIES = (2.0, 2.0, 4.0, 1.5, 1.2, 0.5)
_POSITIVE = [float(logit) for logit in range(1, 9)]
_SIGNED = [*_POSITIVE, *(-logit for logit in _POSITIVE)]


def positive(rng: Random, V: int) -> Row:
    return rng.choices(_POSITIVE, k=V)


def signed(rng: Random, V: int) -> Row:
    return rng.choices(_SIGNED, k=V)


def blocking_only(rng: Random, sequence: list[int], n: int) -> Args:
    return [signed(rng, max(sequence, default=0) + 2)], [sequence], n, 1.0


def penalty(rng: Random) -> Iterator[Args]:
    for strength in (*PENALTIES, 1.0, 0.1, 10.0):
        for V in (2, 3, 5):
            yield [positive(rng, V)], [rng.sample(range(V), rng.randint(1, V - 1))], 0, strength
    # Only 1 itself changes nothing.
    for strength in (1.001, 1 + NEAR, 1 - NEAR):
        yield [positive(rng, 2)], [[1]], 0, strength
    for V in (3, 4, 5):
        yield [[rng.random() for _ in range(V)]], [rng.sample(range(V), V)], 0, 1 + rng.random()


def signs(rng: Random) -> Iterator[Args]:
    for logit in (-1.0, -3.0, -0.5, -1000.0, -1e-200, 1e-200, 0.0, -math.inf):
        for V in (2, 3, 4, 5):
            row, sequence = signed(rng, V), rng.sample(range(V), V - 1)
            row[rng.choice(sequence)] = logit
            yield [row], [sequence], 0, rng.choice(PENALTIES)


def counts(rng: Random) -> Iterator[Args]:
    for length in (1, 2, 3, 5):
        for _ in range(6):
            sequence = rng.choices(range(3), k=length)
            sequence.insert(rng.randint(0, length), rng.choice(sequence))
            yield [positive(rng, 4)], [sequence], 0, rng.choice(PENALTIES)


def blocking(rng: Random) -> Iterator[Args]:
    for n in (2, 2, 3, 3, 4):
        *context, a, b, c = rng.sample(range(n + 2), n + 2)
        sequences = [
            [*context, a, *context],
            [b, *context, a, c, *context],
            # One context with two followers.
            [*context, a, *context, b, *context],
            [c, *context, b, *context, a, *context],
            # Near misses: the context's first token differs, its last does, or its order.
            [c, *context[1:], a, *context],
            [*context[:-1], c, a, *context],
            [*context[::-1], a, *context],
            # A repeat that is already there bans nothing.
            [*context, a, *context, a, b],
            [*context, a, *context, a],
        ]
        yield from (blocking_only(rng, sequence, n) for sequence in sequences)
    # Written without separators, 1 11 and 11 1 look alike, and 11 ends as 1 does.
    yield blocking_only(rng, [1, 11, 2, 11, 1], 3)
    yield blocking_only(rng, [11, 2, 1], 2)
    yield blocking_only(rng, [1, 10, 1], 2)


def edges(rng: Random) -> Iterator[Args]:
    for n in (0, 1, 2, 3):
        yield [signed(rng, 2)], [[]], n, 2.0
    for length in (1, 2, 2, 3, 3, 4, 4, 5):
        yield blocking_only(rng, rng.choices(range(4), k=length), 1)
    for n in (2, 3, 4):
        a, b = rng.sample(range(3), 2)
        # The n-gram that ends the sequence counts too, and only a run can show that.
        for sequence in ([a] * n, [b, *[a] * n], [a] * (n - 1), [a] * (n - 2), [a, b] * n):
            yield blocking_only(rng, sequence, n)
    for sequence, n in (
        ([0], 1),
        ([1, 0], 1),
        ([2, 0, 1], 1),
        ([0, 0, 1, 0], 2),
        ([1, 0, 1, 1], 2),
    ):
        yield [signed(rng, max(sequence) + 1)], [sequence], n, 1.0
    yield [[-math.inf, 1.0, -math.inf]], [[0, 1, 0]], 2, 1.0


def batches(rng: Random) -> Iterator[Args]:
    def draw() -> Args:
        V, n, count = rng.randint(3, 4), rng.randint(2, 3), rng.randint(2, 3)
        length = n + rng.randint(1, 3)
        sequences = [rng.choices(rng.sample(range(V), 2), k=length) for _ in range(count)]
        return [signed(rng, V) for _ in range(count)], sequences, n, rng.choice(PENALTIES)

    def rows_differ(*args: Any) -> bool:
        e = Editor(*args)
        first, second = e.sequences[:2]
        return set(first) != set(second) and set(e.banned(first)) != set(e.banned(second))

    yield from EXAMPLES
    yield from drawn(draw, rows_differ, 30)
    for n in (2, 2, 3, 3, 4, 4):
        # Both end in one context, which only the first has seen before.
        *context, a, b = rng.sample(range(n + 1), n + 1)
        sequences = [[*context, a, *context], [*[b] * (n - 1), a, *context]]
        yield [signed(rng, n + 1), signed(rng, n + 1)], sequences, n, 2.0
    for n, strength in ((0, 2.0), (1, 2.0), (2, 1.0), (5, 2.0)):
        yield [signed(rng, 3) for _ in range(3)], [[0, 1, 0], [2, 2, 2], [1, 2, 1]], n, strength
    yield [signed(rng, 3), signed(rng, 3)], [[0, 1, 0], [0, 1, 0]], 2, 2.0
    yield [signed(rng, 3), signed(rng, 3)], [[], []], 1, 2.0


def limits(rng: Random) -> Iterator[Args]:
    def long_case(count: int, V: int, length: int, n: int, strength: float) -> Args:
        row = [2000 * rng.random() - 1000 for _ in range(V - 2)] + [-1000.0, 1000.0]
        sequences = []
        for index in range(count):
            # The token to ban follows the very first context, and the sequence ends with it again.
            context = rng.sample(range(V), n - 1)
            middle = rng.choices(range(V), k=length - 3 * n + 1)
            near_miss = [(context[0] + 1) % V, *context[1:], index]
            sequences.append([*context, V - 1 - index, *middle, *near_miss, *context])
        return [row[shift:] + row[:shift] for shift in range(count)], sequences, n, strength

    yield long_case(8, 1000, 40, 10, 1.3)
    yield long_case(1, 200, 2000, 10, 1.3)
    yield long_case(1, 5000, 100, 2, 10.0)
    yield long_case(2, 12, 2000, 3, 0.1)
    yield [signed(rng, 3)], [[1] * 2000], 10, 2.0
    # Packed into one number of too small a base, or too few bits, these contexts look alike.
    for base in (10, 256, 1000):
        yield blocking_only(rng, [1, 0, 2, 0, base, 3, 0, 0, 4, 0, base], 3)
    # A near miss at each place of a long context, of which a packed number may lose either end.
    for n, token in ((6, 7), (10, 15), (10, 4095)):
        context = [token] * (n - 1)
        misses = [[*context[:at], token - 1, *context[at + 1 :], at] for at in range(n - 1)]
        yield blocking_only(rng, [*chain(*misses), *context], n)

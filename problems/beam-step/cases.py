"""The hidden cases. Probabilities of 0 appear only in `zeros` and `limits`."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from random import Random
from typing import Any

from beamjudge.problem import Args, drawn

from .step import Step, has_no_tie

EXAMPLE: Args = [[0], [1]], [-1.0, -2.0], [[0.6, 0.4, 0.0], [0.0, 0.0, 1.0]], 2


def _row(rng: Random, tokens: int, zeros: int) -> list[float]:
    parts = 20 if tokens <= 4 else 100_000
    cuts = sorted(rng.sample(range(1, parts), tokens - zeros - 1))
    row = [(high - low) / parts for low, high in pairwise([0, *cuts, parts])] + [0.0] * zeros
    return rng.sample(row, tokens)


def _cases(
    rng: Random,
    parents: int,
    tokens: int,
    width: int,
    *,
    count: int = 1,
    zeros: int = 0,
    length: int = 0,
    highest: float = -0.25,
    accept: Callable[..., bool] = lambda *args: True,
) -> list[Args]:
    def draw() -> Args:
        size = length or rng.randint(1, 3)
        sequences = [rng.choices(range(tokens), k=size) for _ in range(parents)]
        scores = [highest - rng.randint(0, 12) / 8 for _ in range(parents)]
        return sequences, scores, [_row(rng, tokens, zeros) for _ in range(parents)], width

    def is_usable(sequences: list[list[int]], *rest: Any) -> bool:
        are_different = len(set(map(tuple, sequences))) == parents
        return are_different and has_no_tie(sequences, *rest) and accept(sequences, *rest)

    return drawn(draw, is_usable, count)


def _parents_kept(*args: Any) -> list[tuple[int, ...]]:
    return [tuple(sequence[:-1]) for sequence, _ in Step.solve(*args)]


def scores(rng: Random) -> Iterator[Args]:
    for tokens in (2, 3, 4):
        for width in range(1, tokens + 1):
            yield from _cases(rng, 1, tokens, width, count=5)
    yield [[0]], [0.0], [[0.25, 0.75]], 2
    yield [[0]], [0.0], [[1.0]], 1
    yield [[0, 0]], [-0.5], [[1.0]], 1


def pool(rng: Random) -> Iterator[Args]:
    def one_parent_wins_all(*args: Any) -> bool:
        return len(set(_parents_kept(*args))) == 1

    def worst_parent_leads(sequences: list[list[int]], scores: list[float], *rest: Any) -> bool:
        leader = _parents_kept(sequences, scores, *rest)[0]
        return scores[sequences.index(list(leader))] == min(scores) < max(scores)

    for parents, tokens, width in product((2, 3, 4), (2, 3), (1, 2, 3, 4)):
        yield from _cases(rng, parents, tokens, width, count=3)
    for parents, width in product((2, 3), (1, 2, 3)):
        yield from _cases(rng, parents, 4, width, count=2, accept=one_parent_wins_all)
        yield from _cases(rng, parents, 3, width, count=2, accept=worst_parent_leads)
    # Equal scores that decide nothing: of two parents, and of two candidates below the cut.
    yield [[0], [1]], [-1.0, -1.0], [[0.7, 0.3], [0.4, 0.6]], 3
    yield [[0], [1]], [-1.0, -1.0], [[0.7, 0.2, 0.1], [0.1, 0.6, 0.3]], 3


def zeros(rng: Random) -> Iterator[Args]:
    yield EXAMPLE
    for parents, (tokens, impossible) in product((1, 2, 3), [(2, 1), (3, 1), (4, 2), (3, 0)]):
        candidates = parents * (tokens - impossible)
        for width in sorted({max(candidates - 1, 1), candidates, candidates + 1, 20}):
            yield from _cases(rng, parents, tokens, width, zeros=impossible)


def limits(rng: Random) -> Iterator[Args]:
    # exp of these scores is 0, and a stand-in for log 0 such as -100 would beat them.
    for highest, width in product((-120.0, -760.0, -998.5), (2, 5)):
        yield from _cases(rng, 2, 3, width, zeros=1, highest=highest)
        yield from _cases(rng, 2, 3, width, highest=highest)
    yield [[0], [1]], [0.0, -1000.0], [[0.0, 1.0], [0.75, 0.25]], 3
    yield [[1]], [-0.5], [[1e-6, 1 - 1e-6]], 2
    for gap in (2e-6, -2e-6, 1e-4, -1e-4):
        yield [[0], [1]], [-1.0, -1.0 + math.log(0.75 / 0.6) + gap], [[0.75, 0.25], [0.4, 0.6]], 1
    yield from _cases(rng, 20, 50, 20, length=30)
    yield from _cases(rng, 20, 50, 19, length=2, zeros=45)
    yield from _cases(rng, 1, 50, 20, length=30)
    yield from _cases(rng, 20, 2, 20, length=30)

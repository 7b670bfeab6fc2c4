"""The hidden cases. The blank is 0, and no probability is 0, outside the groups that test those."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from beamjudge.problem import Args, drawn

from .._shared.distributions import one_hot, scaled
from .search import is_fair

EXAMPLES = [
    ([[0.6, 0.4], [0.6, 0.4]], 2, 0),
    ([[0.6, 0.4], [0.6, 0.4]], 1, 0),
    ([[0.0, 1.0], [0.7, 0.3], [0.0, 1.0]], 3, 0),
]

# How many texts some symbols can spell in some frames. A beam of just that width prunes nothing,
# and has no slot left for an impossible prefix.
_TEXTS = {(2, 1): 2, (3, 1): 3, (4, 1): 4, (2, 2): 2, (3, 2): 5, (2, 3): 3, (2, 4): 3, (3, 3): 9}
_TEXTS |= {(2, 5): 4, (2, 6): 4, (3, 4): 15}

# Frames, as a digit of tenths for each symbol, and a width. A wrong cut changes the labels.
_WITNESSES = [
    # The winner's alignments, or its two parts, are each too weak alone.
    ("415 343", 1), ("181 334", 1), ("352 334", 1), ("217 253", 2), ("352 271", 2),
    ("127 622", 2), ("19 64 28", 1), ("28 73 37", 1), ("145 541 631", 2), ("226 163 631", 3),
    # A symbol outside its frame's top few decides.
    ("118 343", 1), ("127 325", 2), ("37 82 46", 1), ("1216 3313 4114", 2),
    # A prefix that was pruned would win, if it had its alignments back.
    ("82 64", 1), ("73 73", 1), ("352 226", 2), ("712 541", 2), ("352 172 721", 3),
]  # fmt: skip


def _small(rng: Random, V: int, T: int, width: int, blank: int = 0, zeros: int = 0) -> Args:
    """Not round numbers: those often tie under a mistake, whose result is then not predictable."""

    def frame() -> list[float]:
        never = rng.sample(range(V), rng.randint(0, zeros))
        return scaled([0.0 if v in never else 0.1 + rng.random() for v in range(V)])

    return drawn(lambda: ([frame() for _ in range(T)], width, blank), is_fair)[0]


def _nudged(rng: Random, frames: Sequence[Sequence[float]]) -> list[list[float]]:
    """Enough to part prefixes that a mistake would tie, and too little to change a decision."""
    return [scaled([prob * (1 + rng.random() / 1000) for prob in frame]) for frame in frames]


def _noise(rng: Random, V: int, T: int, sharpness: int = 1) -> list[list[float]]:
    """No two prefixes have the same terms, so these tie only by a chance too small to filter."""
    return [scaled([(1 - rng.random()) ** sharpness for _ in range(V)]) for _ in range(T)]


def _least_likely_repeat(V: int) -> Args:
    """Even the least likely symbol of a frame adds to the prefix that ends in it."""
    first, second = [0.02] * V, [0.02] * V
    first[-1], second[0], second[-1] = round(1.02 - V / 50, 2), round(1.03 - V / 50, 2), 0.01
    return [first, second], 1, 0


def basics(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    for V, T in [(2, 1), (3, 1), (4, 1)] * 3 + [(2, 2), (3, 2)] * 12:
        yield _small(rng, V, T, _TEXTS[V, T])


def repeats(rng: Random) -> Iterator[Args]:
    for V, T in [(2, 3), (2, 3), (2, 3), (2, 4), (2, 5), (3, 3)] * 5 + [(2, 6)] * 3:
        yield _small(rng, V, T, _TEXTS[V, T])
    yield from ((_noise(rng, 3, 4), _TEXTS[3, 4], 0) for _ in range(2))


def pruning(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    for frames, width in _WITNESSES:
        rows = [[int(digit) / 10 for digit in frame] for frame in frames.split()]
        order = [0, *rng.sample(range(1, len(rows[0])), len(rows[0]) - 1)]
        yield _nudged(rng, [[row[symbol] for symbol in order] for row in rows]), width, 0
    yield _nudged(rng, _least_likely_repeat(6)[0]), 1, 0
    for V, T, width in [(3, 1, 2), (2, 2, 1), (3, 2, 2), (2, 3, 2), (3, 3, 2), (3, 3, 3)] * 5:
        yield _small(rng, V, T, width)
    for V, T, width in [(3, 6, 1), (3, 6, 2), (4, 5, 3), (3, 8, 5), (6, 5, 2), (5, 6, 7)]:
        yield _noise(rng, V, T), width, 0


def blanks(rng: Random) -> Iterator[Args]:
    for V, T in [(2, 1), (2, 2), (3, 1), (2, 3), (3, 2), (3, 3)] * 3:
        yield from (_small(rng, V, T, _TEXTS[V, T], blank) for blank in range(1, V))
    yield from ((_noise(rng, 5, 5), 3, blank) for blank in range(1, 5))


def zeros(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[2]
    yield from (([], width, blank) for width, blank in [(1, 0), (3, 1)])
    for V, T, width in [(2, 1, 3), (3, 1, 4), (2, 2, 4), (3, 2, 9), (3, 3, 16), (3, 4, 2)] * 3:
        yield _small(rng, V, T, width, zeros=V - 1)
    # One alignment only: the empty text, a run, and a label on both sides of a blank.
    for symbols in ([0, 0], [1, 1], [1, 0, 1], [1, 1, 0, 2, 2, 1]):
        yield [[float(v == symbol) for v in range(3)] for symbol in symbols], 2, 0
    # No probability is 0, but a label twice needs three frames.
    yield from (_small(rng, V, 2, width) for V, width in [(2, 3), (2, 16), (3, 6), (3, 8)])


def precision(rng: Random) -> Iterator[Args]:
    def rare(tiny: float, T: int) -> Args:
        return [[*row, tiny * rng.uniform(1, 9)] for row in _noise(rng, 2, T)], _TEXTS[3, T], 0

    # Most are only just past the smallest float, which tells underflow from a wide threshold.
    underflowing = [(1e-170, 3), (1e-200, 3), (1e-300, 3)] * 2
    for tiny, T in [(1e-20, 1), (1e-300, 1), (1e-40, 2), *underflowing]:
        yield drawn(partial(rare, tiny, T), is_fair)[0]
    # A faint ending, in a blank or in a label, is all that some prefix later has.
    for tiny in (1e-20, 1e-300):
        for middle in ([[tiny, 1.0, 0.0]], [[1.0, tiny, 0.0]], [[1.0, tiny, 0.0]] * 2):
            yield [[0.0, 0.7, 0.3], *middle, [0.0, 0.8, 0.2]], 16, 0
    # A term that is small beside its sum, but still within twelve digits of it.
    for small in (1e-8, 3e-11):
        yield [[0.6, 0.4], [1 - small, small]], 2, 0
    # Two labels all but tie, for the last slot or in the result, at once or after many frames.
    for T, width, gap in [(0, 2, 1e-10), (0, 5, 1e-10), (1, 1, 1e-10), (40, 1, 1e-9)]:
        for sign in (1, -1):
            lead_in = [[*frame, 1e-20, 1e-20] for frame in _noise(rng, 3, T)]
            blank, twin = (0.02, 0.45) if T else (0.42, 0.25)
            yield [*lead_in, [blank, 0.03, 0.05, twin + sign * gap, twin - sign * gap]], width, 0
    yield from ((_noise(rng, 3, T), 3, 0) for T in (1, 2, 3, 4))


def limits(rng: Random) -> Iterator[Args]:
    yield _noise(rng, 30, 1), 16, 29
    yield _noise(rng, 30, 6, sharpness=6), 16, 29
    yield _least_likely_repeat(30)
    yield _noise(rng, 4, 20), 16, 2
    yield _noise(rng, 2, 400), 2, 1
    # Long prefixes that differ only in their first label, or only in their last.
    fork = [0.0, 0.0, 0.0, 0.7, 0.3]
    shared = [one_hot(1 + t % 2, 5) for t in range(398)]
    yield [fork, *shared, [0.0, 0.0, 0.0, 0.6, 0.4]], 4, 0
    # Prefixes that read alike as digits: [1, 11] and [11, 1], or [1, 1] and [11].
    first, last = ([{0: 0.1, 1: p, 11: 0.9 - p}.get(v, 0.0) for v in range(12)] for p in (0.6, 0.2))
    yield [first, one_hot(0, 12), last], 16, 0
    # So flat and long that even the best prefix is less likely than the smallest float.
    yield [scaled([8 + rng.random() for _ in range(20)]) for _ in range(400)], 1, 0

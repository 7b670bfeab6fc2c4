"""The hidden cases. Ties decide nothing outside their own group."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from beamjudge.problem import Args, drawn

from .._shared.table_cases import HALVES, QUARTERS, random_model, scaled, two_digit_tie
from .._shared.tables import Row, Table, TableSearch, margins
from .planted import (
    crowded_cut,
    dead_heat,
    free_step,
    late_bloomer,
    outnumbered,
    photo_finish,
    tortoise,
    twins,
)

EXAMPLES = [
    ([-0.1, -2.5], [[-2.5, -0.1], [-0.1, -2.5]], 3, 1),
    ([-0.7, -0.7], [[-0.7, -0.7], [-0.7, -0.7]], 2, 2),
]

_FINE = [-step / 64 for step in range(1, 320)]


def _untied(start: Row, trans: Table, T: int, B: int) -> bool:
    return all(margin > 1e-9 for margin in margins(start, trans, T, B))


def _not_all_zeros(*args: Any) -> bool:
    """The winner is not the sequence that would win if every score tied."""
    return _untied(*args) and any(TableSearch.solve(*args)[0])


def _plain(rng: Random, values: Sequence[float], V: int, T: int, B: int) -> Args:
    return drawn(partial(random_model, rng, values, V, T, B), _untied)[0]


def _just_pruned(rng: Random, V: int, B: int, step: int, parents: int = 1, by: int = 1) -> Args:
    """The best sequence misses the beam `by` so many places."""
    return drawn(partial(late_bloomer, rng, V, step + 1, B, step, B + by, parents), _untied)[0]


def basics(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    for V, T in [(1, 1), (1, 2), (1, 4), (2, 1), (3, 1), (4, 1)]:
        for B in (1, 5):
            yield _plain(rng, QUARTERS, V, T, B)
    # Beams that hold everything, so that pruning plays no part.
    for V, T in [(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2)] * 3:
        yield _plain(rng, QUARTERS, V, T, rng.randint(V ** (T - 1), 20))
    # A log-probability of 0 is certain, not missing.
    yield [0.0], [[0.0]], 3, 1
    yield [-1.0, 0.0], [[-0.5, 0.0], [0.0, -1.0]], 3, 4
    yield [0.0, -0.25], [[-1.0, -2.0], [-3.0, 0.0]], 3, 4


def pruning(rng: Random) -> Iterator[Args]:
    for V, T, B in [(2, 2, 1), (2, 3, 1), (3, 2, 2), (2, 4, 2), (3, 3, 2), (3, 4, 3)] * 4:
        yield _plain(rng, QUARTERS, V, T, B)
    for V, B, step, parents in [
        *[(B + 1, B, 1, 1) for B in (1, 2, 3, 4)],
        (3, 1, 2, 1), (3, 2, 2, 1), (3, 2, 2, 2), (3, 3, 2, 2), (3, 4, 2, 2),
        (4, 2, 3, 2), (4, 3, 2, 1), (4, 5, 3, 2), (4, 7, 2, 3), (5, 2, 4, 2),
    ]:  # fmt: skip
        yield late_bloomer(rng, V, step + 1, B, step, B, parents)
        yield late_bloomer(rng, V, step + 2, B, step, B, parents)
        yield _just_pruned(rng, V, B, step, parents)
    for V, B, step, by in [
        (3, 1, 1, 2),
        (4, 2, 1, 2),
        (5, 2, 1, 3),
        (4, 1, 2, 3),
        (5, 2, 2, 3),
    ] * 2:
        yield _just_pruned(rng, V, B, step, by=by)
    for step in (3, 5, 7):
        yield twins(rng, step, 0.25)
    for T, lead in [(4, 0.25), (8, 0.25), (8, -0.25)]:
        yield tortoise(rng, T, lead)
    # A beam much wider than the vocabulary is still not an exact search.
    yield [-9.0, -0.5], [[-1.0625, -9.0], [0.0, -1.0]], 6, 4
    for V, B, step in [(3, 9, 4), (3, 20, 5), (4, 20, 3)]:
        yield drawn(partial(outnumbered, rng, V, B, step), _untied)[0]


def precision(rng: Random) -> Iterator[Args]:
    # Products of probabilities underflow: at once, after a few steps, or past any sentinel.
    for factor in (256.0, 384.0, 512.0, 1024.0, 2.0**40, 2.0**200):
        for V, T, B in [(2, 2, 1), (2, 3, 2), (3, 3, 2)]:
            case = drawn(partial(random_model, rng, QUARTERS[3:], V, T, B), _not_all_zeros)[0]
            yield scaled(case, factor)
    yield scaled(_plain(rng, QUARTERS[3:8], 2, 8, 1), 100.0)
    # A sequence far behind is still in the beam; one just behind is not tied.
    for factor in (2.0**10, 2.0**40, 2.0**-30, 2.0**-70):
        yield scaled(late_bloomer(rng, 3, 3, 2, 1, 2), factor)
        yield scaled(late_bloomer(rng, 3, 3, 3, 2, 3, 2), factor)
    for step, T in [(1, 1), (1, 2), (2, 2), (2, 3)]:
        for twist in (0, 3):
            yield dead_heat(rng, 5 if step == 2 else 3, T, 2, step, twist, head_start=2.0**-32)
    # The ends of the range of entries: scores below any one of them, and a lead far smaller.
    yield scaled(_plain(rng, QUARTERS[3:8], 2, 8, 2), 2.0**231)
    for step, T in [(1, 2), (2, 2)]:
        yield scaled(dead_heat(rng, 5, T, 2, step, 3, head_start=2.0**-32), 2.0**-96)
    # Real logarithms. Up to three tokens, no two sequences have the same terms.
    for V, T, B in [(1, 1, 1), (2, 1, 1), (2, 2, 1), (2, 2, 2), (3, 2, 2), (3, 3, 2)] * 2:
        yield _plain(rng, [math.log(rng.uniform(0.01, 0.9)) for _ in range(40)], V, T, B)
    # Scores just past 1, where rounding to twelve digits costs the most.
    for digits in (1.000000000004, 1.234567890126):
        yield [-digits, -2.0], [[-1.0, -2.0], [-1.0, -2.0]], 1, 1
    for V, T, B in [(2, 6, 2), (3, 5, 3)]:
        yield _plain(rng, [-rng.getrandbits(46) / 2**44 for _ in range(40)], V, T, B)


def ties(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    for twist in range(4):
        # Parents of different rank whose children tie for first place.
        ahead, behind = rng.sample(QUARTERS[:6], 2)
        start = sorted([ahead, behind], reverse=bool(twist & 2))
        trans = [[-3.0, -3.0], [-3.0, -3.0]]
        trans[0][twist & 1], trans[1][1 - twist % 2] = start[1], start[0]
        yield start, trans, 2, 2
        # The same, with both ending in one token.
        trans = [[-3.0, -3.0], [-3.0, -3.0]]
        trans[0][twist & 1], trans[1][twist & 1] = start[1], start[0]
        yield start, trans, 2, 2
        yield dead_heat(rng, 2 + twist, 2 + twist % 2, 1 + twist, 1, twist)
        yield dead_heat(rng, 5, 3, 2, 2, twist)
        yield dead_heat(rng, 6, 4, 3, 2, twist)
        yield dead_heat(rng, 6, 4, 2, 3, twist)
        yield dead_heat(rng, 5, 3, 3, 3, twist)
        yield dead_heat(rng, 2 + twist, 2, 1 + twist, 1, twist + 4)
        yield dead_heat(rng, 5, 3, 2, 2, twist + 4)
    for V, T, B in [(2, 1, 1), (2, 2, 1), (2, 3, 2), (3, 3, 2), (3, 4, 3), (2, 8, 3)] * 3:
        yield random_model(rng, HALVES, V, T, B)
    # Sorts that are only stable when short, and tokens compared as text.
    for V, T, B in [(20, 1, 1), (20, 2, 5), (17, 3, 20), (12, 3, 7)]:
        yield random_model(rng, HALVES, V, T, B)
    yield from (two_digit_tie(T, B) for T, B in [(1, 1), (2, 1), (2, 20)])
    yield random_model(rng, [-0.5], 20, 3, 20)
    # Partial selection, which keeps any of those that tie.
    for V in (3, 4, 5, 6, 8, 11, 17, 20):
        yield crowded_cut(rng, V, 1)
        yield crowded_cut(rng, V, 2)
    for V, step, parents in [(5, 2, 2), (7, 2, 2), (12, 2, 2), (6, 3, 1), (8, 3, 2)]:
        yield crowded_cut(rng, V, step, parents)
    for at_a_cut in (False, True):
        # Sequences packed into one number, in too small a base.
        yield photo_finish(rng, 20, [0, 19], [1, 2], at_a_cut)
        yield photo_finish(rng, 20, [1, 19], [2, 0], at_a_cut)
        # Only the first token says which is smaller, however far back it is.
        for length in (3, 4, 7):
            later = list(range(2, 2 * length))
            first, second = [0, *later[length - 1 :]], [1, *later[: length - 1]]
            yield photo_finish(rng, 2 * length + 1, first, second, at_a_cut)
        # Or only the last digits of that number do, which a float loses.
        yield photo_finish(rng, 20, [0, 3], [1, 2], at_a_cut, range(19, 13 + at_a_cut, -1))
        for step in (2, 4):
            yield free_step(rng, step, at_a_cut)
    # Eight tokens packed into one number overflow 32 bits, with or without a sign.
    for low, high in [(0, 1), (0, 2), (3, 4)]:
        yield photo_finish(rng, 20, [low, *range(5, 12)], [high, *range(12, 19)], False)
        yield photo_finish(rng, 20, [low, *range(13, 20)], [high, *range(6, 13)], False)
    yield twins(rng, 7, 0.0)
    yield dead_heat(rng, 20, 2, 19, 1, 0)
    for twist in range(4):
        yield dead_heat(rng, 14, 3, 20, 2, twist)
    for step in range(4, 9):
        yield dead_heat(rng, step + 3, 8, 2, step, 3)
    yield dead_heat(rng, 20, 8, 20, 7, 3)
    # A partial selection gets about half of these right by luck, so there are many.
    for V, step in [(17, 1), (20, 1), (20, 2)] * 5:
        yield crowded_cut(rng, V, step)


def limits(rng: Random) -> Iterator[Args]:
    # The last slot of the widest beam decides: by itself, among siblings, and at every step.
    yield late_bloomer(rng, 20, 2, 20, 1, 20)
    yield late_bloomer(rng, 20, 3, 20, 2, 20)
    yield late_bloomer(rng, 6, 3, 20, 2, 20, 5)
    for step in range(3, 8):
        yield late_bloomer(rng, 20 if step == 7 else 11, 8, 20, step, 20, 4)
    yield late_bloomer(rng, 20, 2, 19, 1, 19)
    yield _just_pruned(rng, 20, 19, 1)
    yield _just_pruned(rng, 6, 20, 2, 5)
    for step in range(5, 8):
        yield _just_pruned(rng, 8, 2, step, 2)
    for B in (6, 9, 11, 16, 17):
        yield late_bloomer(rng, 7, 4, B, 2, B, 4)
    yield _plain(rng, _FINE, 1, 8, 20)
    yield _plain(rng, _FINE, 20, 8, 1)
    yield _plain(rng, _FINE, 20, 1, 20)
    # The last token of the largest vocabulary wins.
    start, trans, T, B = random_model(rng, _FINE[8:], 20, 8, 2)
    start[19] = trans[19][19] = _FINE[0]
    yield start, trans, T, B

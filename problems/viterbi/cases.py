"""The hidden cases. Entries are binary fractions, and only `ties` and `limits` have tied bests."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations
from random import Random

from beamjudge.problem import Args, drawn

from .._shared.table_cases import HALVES, QUARTERS, random_model, scaled, two_digit_tie
from .._shared.tables import Row, Table
from .trellis import TiesToLarger, Trellis

EXAMPLES = [
    ([-0.5, -1.0], [[-2.0, -2.0], [-3.0, -0.25]], 3),
    ([-1.0, -1.0], [[-2.0, -0.5], [-0.5, -2.0]], 2),
]


def _has_one_best(start: Row, trans: Table, T: int) -> bool:
    best = Trellis.solve(start, trans, T)
    return bool(best[1] > -math.inf and best == TiesToLarger.solve(start, trans, T))


def _untied(rng: Random, values: Sequence[float], V: int, T: int) -> Args:
    return drawn(partial(random_model, rng, values, V, T), _has_one_best)[0]


def _both_ways(case: Args) -> list[Args]:
    """Also with the tokens numbered backwards, so that a false tie is lost one way or the other."""
    start, trans, T = case
    return [case, (start[::-1], [row[::-1] for row in trans[::-1]], T)]


def _race(
    rng: Random, V: int, T: int, lead: float, tortoises: int = 1, forbid: bool = False
) -> Args:
    """Two cycles. The hares' starts far ahead; the tortoises' ends ahead by `lead`, at step T.

    Until then every walk among the hares outranks the tortoise, so it is last in any beam.
    """
    tokens = rng.sample(range(V), V)
    slow, fast = tokens[:tortoises], tokens[tortoises:]
    wall = -math.inf if forbid else -8.0 * T
    start, *trans = ([wall] * V for _ in range(V + 1))
    for hare in fast:
        start[hare] = -1.5
        for other in fast:
            trans[hare][other] = rng.choice([-4.25, -4.5])
    for cycle, term in ((slow, -0.25), (fast, -4.0)):
        for token, following in zip(cycle, cycle[1:] + cycle[:1]):
            trans[token][following] = term
    start[fast[0]] = -1.0
    start[slow[0]] = -1.0 - 3.75 * (T - 1) + lead
    return start, trans, T


def _delayed(case: Args) -> Args:
    """The same choices one step later, after a new token that every good sequence begins with."""
    start, trans, T = case
    wall = -8.0 * (T + 1)
    return [wall] * len(start) + [-0.5], [[*row, wall] for row in (*trans, start)], T + 1


def _sparse(V: int, terms: dict[tuple[int, int], float], T: int) -> Args:
    """Only the listed transitions are allowed. Those from -1 are the starts."""
    start, *trans = ([terms.get((a, b), -math.inf) for b in range(V)] for a in range(-1, V))
    return start, trans, T


def basics(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    for V, T in [(1, 1), (1, 2), (1, 5), (2, 1), (3, 1), (4, 1)]:
        yield _untied(rng, QUARTERS, V, T)
    for V, T in [(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2), (3, 4), (4, 3)] * 5:
        yield _untied(rng, QUARTERS, V, T)
    # A log-probability of 0 is certain, not missing.
    yield [0.0], [[0.0]], 3
    yield _delayed(EXAMPLES[0])
    yield [-1.0, 0.0], [[-0.5, 0.0], [0.0, -1.0]], 4
    yield [0.0, -0.25], [[-1.0, -2.0], [-3.0, 0.0]], 3


def exact(rng: Random) -> Iterator[Args]:
    for V, T in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (3, 5), (4, 3), (4, 4), (4, 5), (5, 4)]:
        yield _race(rng, V, T, 0.25)
        yield _race(rng, V, T, 0.5, tortoises=V // 2)
        yield _race(rng, V, T, -0.25)
    yield from (_race(rng, V, T, 0.25) for V, T in [(20, 2), (20, 3), (20, 12), (6, 40)])
    yield from (_delayed(_race(rng, V, T, 0.25)) for V in (2, 3) for T in (2, 3, 4))
    yield _race(rng, 9, 30, 0.25, tortoises=4)


def forbidden(rng: Random) -> Iterator[Args]:
    values = QUARTERS + [-math.inf] * 8
    for V, T in [(2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 5), (6, 6)] * 2:
        yield _untied(rng, values, V, T)
    for V, T, lead in [(2, 2, 0.25), (3, 3, 0.25), (3, 4, -0.25), (6, 9, 0.25)]:
        yield _race(rng, V, T, lead, V // 2, forbid=True)
    # A free road that is exactly long enough, or ends one step short.
    for V in (2, 3, 5):
        *road, loop = rng.sample(range(V), V)
        start, *trans = ([-math.inf] * V for _ in range(V + 1))
        for token, following in pairwise(road):
            trans[token][following] = 0.0
        start[road[0]], start[loop], trans[loop][loop] = -0.25, -2.0, -1.0
        yield from ((start, trans, T) for T in (V - 1, V))


def precision(rng: Random) -> Iterator[Args]:
    # Products underflow, scores sink below any stand-in for minus infinity, or below any epsilon.
    for factor in (512.0, 2.0**40, 2.0**70, 2.0**98, 2.0**-66):
        for V, T in [(2, 2), (3, 3)]:
            yield scaled(_untied(rng, QUARTERS[3:], V, T), factor)
        yield from _both_ways(scaled(_race(rng, 2, 2, 0.25, forbid=True), factor / 4))
    for V, T, lead in [(2, 2, 2.0**-32), (3, 4, 2.0**-31), (2, 100, 2.0**-26)]:
        for sign in (1, -1):
            yield from _both_ways(_race(rng, V, T, sign * lead))
    # Two parents of one token that are as close as that.
    for close in ([-1.0, -1.0 + 2.0**-33], [-1.0 + 2.0**-33, -1.0]):
        yield close, [[-1.0, -2.0], [-1.0, -2.0]], 2
        yield [-1.0, -9.0, -9.0], [[-9.0, *close], [-1.0, -9.0, -9.0], [-1.0, -9.0, -9.0]], 3
    # Two separate roads, of which one leads by the last bit of a sum: first, midway or last.
    for T in (1, 2, 3):
        roads = {(max(token - 2, -1), token): -1.0 for token in range(2 * T)}
        for step in range(T):
            edge = {(max(2 * step - 1, -1), 2 * step + 1): -1.0 + math.ulp(T)}
            yield from _both_ways(_sparse(2 * T, roads | edge, T))
    # The same where the roads part, and where they meet again.
    diamond = dict.fromkeys([(-1, 0), (0, 1), (0, 2), (1, 3), (2, 3)], -1.0)
    for link in ((0, 2), (2, 3)):
        yield from _both_ways(_sparse(4, diamond | {link: -1.0 + math.ulp(3)}, 3))
    # The only sequence scores far below any one entry, and one forbidden start would avoid it.
    for T in (2, 40):
        yield _sparse(2, {(0, 0): 0.0, (-1, 1): -(2.0**100), (1, 1): -(2.0**100)}, T)
    for V, T in [(1, 1), (2, 1), (2, 2), (2, 3), (3, 3), (3, 4)]:
        yield _untied(rng, [-0.5 - rng.getrandbits(46) / 2**45 for _ in range(40)], V, T)


def _ends_disagree(start: Row, trans: Table, T: int) -> bool:
    """Whether it matters from which end ties are settled."""
    trellis = Trellis(start, trans, T)
    return trellis.run() != trellis.run_forwards()


def ties(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    for V, T in [(2, 2), (2, 3), (2, 4), (3, 2), (3, 3), (3, 4), (3, 5), (4, 6)] * 3:
        yield drawn(partial(random_model, rng, HALVES, V, T), _ends_disagree)[0]
    for V, T in [(2, 1), (3, 1), (2, 2), (3, 3), (4, 8), (5, 30), (20, 1), (20, 6), (12, 20)]:
        yield random_model(rng, HALVES, V, T)
    yield random_model(rng, [-0.5], 3, 4)
    yield from (_race(rng, V, T, 0.0, V // 2) for V, T in [(2, 2), (2, 3), (4, 5), (6, 20)] * 2)
    # Two tied roads that part after `shared` steps and meet again; the smaller has the larger end.
    for shared in (0, 1, 2, 4):
        V = shared + 5
        low, near, far, high, *trunk, end = rng.sample(range(V), V)
        (low, high), (near, far) = sorted((low, high)), sorted((near, far))
        rows = [[-9.0] * V for _ in range(V + 1)]
        for road, terms in (((low, far), (-2.0, -1.0)), ((high, near), (-1.0, -2.0))):
            path = [-1, *trunk, *road, end]
            for token, following, term in zip(path, path[1:], [*[-1.0] * shared, *terms, -1.0]):
                rows[token][following] = term
        yield from ((rows[-1], rows[:-1], shared + steps) for steps in (2, 3))
    # Two children of one parent tie, and a worse parent is allowed to reach just one of them.
    for worse, parent in permutations((0, 1)):
        for child in (2, 3):
            best = dict.fromkeys([(-1, parent), (parent, 2), (parent, 3), (2, 4), (3, 4)], -1.0)
            links = best | {(-1, worse): -2.0, (worse, child): -2.0}
            yield from (_sparse(5, links, T) for T in (2, 3))
    # Sequences compared as one decimal number: [1, 15] comes before [2, 3].
    start, trans, _ = random_model(rng, [-2.0], 16, 2)
    start[1] = start[2] = trans[1][15] = trans[2][3] = -1.0
    yield start, trans, 2
    yield from (two_digit_tie(T) for T in (1, 2))


def long(rng: Random) -> Iterator[Args]:
    yield random_model(rng, QUARTERS, 1, 3000)
    yield _race(rng, 2, 2100, 0.25)
    yield _race(rng, 3, 1200, -0.25)
    yield _race(rng, 5, 1500, 0.25, tortoises=3)
    yield _race(rng, 3, 3000, 2.0**-20, forbid=True)


def limits(rng: Random) -> Iterator[Args]:
    # Two alternations that tie, and differ at every step.
    yield EXAMPLES[1][0], EXAMPLES[1][1], 3000
    # Tied roads whose order is settled by the first token, and reversed in all the others. They
    # may meet at the end. Their score is the lowest there is, and token 4 is free but forbidden.
    early = dict.fromkeys([(-1, 1), (1, 3), (3, 3), (3, 0), (-1, 2), (2, 2), (2, 0)], -(2.0**100))
    yield _sparse(5, early | {(4, 4): 0.0}, 3000)
    # Tied roads that part only two tokens from the end.
    late = {(-1, 0): -1.0, (0, 0): -1.5, (0, 1): -2.0, (1, 4): 0.0, (0, 2): -1.0, (2, 3): -1.0}
    yield _sparse(5, late, 3000)
    yield random_model(rng, HALVES, 4, 1001)
    yield _race(rng, 20, 100, 0.25, tortoises=13)
    start, trans, T = random_model(rng, QUARTERS[1:], 20, 10)
    start[19] = trans[19][19] = QUARTERS[0]
    yield start, trans, T
    yield random_model(rng, QUARTERS, 20, 750)

"""The hidden cases of `speculative-decoding`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from beamjudge.problem import Args, drawn

from .._shared.distributions import Row, one_hot, scaled, support
from .._shared.drawing import ALMOST_ONE, NEAR, aimed_at, falls_short, round_u
from .._shared.round_models import round_row
from .verifier import Verifier, is_fair

_Q, _P = [[0.5, 0.3, 0.2]], [[0.2, 0.4, 0.4], [0.1, 0.1, 0.8]]
EXAMPLES: list[Args] = [
    ([0], _Q, _P, False, [0.3], 0.45),
    ([0], _Q, _P, False, [0.7], 0.45),
    ([0], _Q, _P, True, [0.3], 0.45),
]


def position(rng: Random, V: int, accepted: bool, greedy: bool) -> Args:
    """A token, its rows q and p, and a random number that gives it this fate."""

    def draw() -> Args:
        q, p = round_row(rng, V), round_row(rng, V)
        return q.index(max(q)) if greedy else rng.randrange(V), q, p, round_u(rng)

    def has_its_fate(token: int, q: Row, p: Row, u: float) -> bool:
        ratio = p[token] if greedy else p[token] / q[token]
        return abs(u - ratio) > 0.01 and (u < ratio) == accepted

    return drawn(draw, has_its_fate)[0]


def rounds(
    rng: Random,
    count: int,
    fates: str,
    bites: Callable[[Verifier], bool] = lambda v: True,
    greedy: bool = False,
    least_V: int = 2,
) -> list[Args]:
    """Inputs in tenths whose tokens, each taken alone, are accepted (+) or rejected (-)."""

    def draw() -> Args:
        V = rng.randint(least_V, 4)
        positions = [position(rng, V, fate == "+", greedy) for fate in fates]
        draft, q, p, accept_u = ([place[part] for place in positions] for part in range(4))
        return draft, q, [*p, round_row(rng, V)], greedy, accept_u, round_u(rng)

    return drawn(draw, lambda *args: bites(Verifier(*args)) and is_fair(*args), count)


def draws_alike(v: Verifier, weights: Row) -> bool:
    return v.draw(scaled(weights), v.final_u) == v.run()[-1]


def target_would_do(v: Verifier) -> bool:
    return draws_alike(v, v.target_probs[v.cut()])


def masked_target_differs(v: Verifier) -> bool:
    cut = v.cut()
    others = [p * (token != v.draft[cut]) for token, p in enumerate(v.target_probs[cut])]
    return not draws_alike(v, others)


def accepted(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    yield [0, 0], [[1.0]] * 2, [[1.0]] * 3, False, [0.5, 0.9], 0.5
    yield from rounds(rng, 6, "")
    for fates in ("+", "++", "+++"):
        yield from rounds(rng, 4, fates)
        yield from rounds(rng, 4, fates, lambda v: not draws_alike(v, v.target_probs[-2]))
        yield from rounds(rng, 2, fates, lambda v: v.p(0) < v.q(0) and v.p(0) < v.accept_u[0])
    row = round_row(rng, 3)
    yield [2, 0], [row] * 2, [row] * 3, False, [0.95, 0.999999], 0.55


def rejection(rng: Random) -> Iterator[Args]:
    # The target would give the same replacement, so that only the cut is tested here.
    for fates in ("-", "-+", "+-", "--", "+-+", "++-", "-+-", "-++", "+-+-", "+++-"):
        yield from rounds(rng, 4, fates, target_would_do)
    # The test's random number would draw another token.
    yield [0], _Q, _P, False, [0.9], 0.25


def residual(rng: Random) -> Iterator[Args]:
    def has_a_choice(v: Verifier) -> bool:
        weights = v.residual(v.cut())
        return len(support(weights)) > 1 and v.run()[-1] != weights.index(max(weights))

    yield EXAMPLES[1]
    for fates, count in (("-", 6), ("+-", 3), ("-+", 2)):
        yield from rounds(rng, count, fates, lambda v: not target_would_do(v))
        yield from rounds(rng, count, fates, masked_target_differs, least_V=3)
        yield from rounds(rng, count, fates, has_a_choice, least_V=4)
    for side in (-NEAR, NEAR):
        yield [0], _Q, _P, False, [0.7], 1 / 3 + side


def greedy(rng: Random) -> Iterator[Args]:
    def cut_differs(v: Verifier) -> bool:
        return replace(v, greedy=False).cut() != v.cut()

    def only_the_draw_differs(v: Verifier) -> bool:
        return not cut_differs(v) and replace(v, greedy=False).run() != v.run()

    yield EXAMPLES[2]
    yield [], [], [round_row(rng, 3)], True, [], 0.55
    # Of two equally likely tokens, the draft model may have taken either.
    yield [1], [[0.4, 0.4, 0.2]], [[0.3, 0.2, 0.5], [0.1, 0.1, 0.8]], True, [0.25], 0.15
    for fates in ("-", "+-", "-+"):
        yield from rounds(rng, 5, fates, cut_differs, greedy=True)
        yield from rounds(rng, 3, fates, only_the_draw_differs, greedy=True, least_V=3)
    for fates in ("+", "++"):
        yield from rounds(rng, 4, fates, greedy=True)


def edges(rng: Random) -> Iterator[Args]:
    def one_token(token: int, q: Row, p: Row, u: float, final_u: float = 0.55) -> Args:
        return [token], [q], [p, round_row(rng, len(p))], False, [u], final_u

    def ruled_out(V: int) -> Args:
        """A token that the target never gives is rejected even by u = 0."""
        token = rng.randrange(V)
        return one_token(token, round_row(rng, V), round_row(rng, V, [token]), 0.0, round_u(rng))

    for V in (2, 3, 3, 4, 4):
        yield from drawn(partial(ruled_out, V), is_fair)
        yield [], [], [round_row(rng, V, zeros=[0])], False, [], 0.0
    yield one_token(0, [0.5, 0.5], [1e-300, 1.0], 0.0)
    yield one_token(0, [0.6, 0.2, 0.2], [0.2, 0.2, 0.6], 0.5, 0.0)
    yield one_token(0, [1.0, 0.0, 0.0], [0.0, 0.5, 0.5], 0.5)
    yield one_token(0, [0.2, 0.8], [0.5, 0.5], ALMOST_ONE)
    for tiny in (1e-12, 1e-20, 1e-60, 1e-300):
        for u in (0.4, 0.6):
            yield one_token(0, [tiny, 0.75 - tiny, 0.25], [tiny / 2, 0.25 - tiny / 2, 0.75], u)
        # A tiny probability can be drawn, and tiny ones can make up the whole residual.
        yield [], [], [[0.0, tiny, 1 - tiny]], False, [], 0.0
        q, p = [4 * tiny, 0.0, 0.0, 1 - 4 * tiny], [0.0, tiny, 3 * tiny, 1 - 4 * tiny]
        yield from (one_token(0, q, p, 0.5, final_u) for final_u in (0.2, 0.3))
    for gap in (1e-4, 1e-7, 2 * NEAR):
        # However nearly the models agree, a token can be rejected.
        yield one_token(0, [0.5, 0.5], [0.5 - gap / 2, 0.5 + gap / 2], 1 - gap / 2)
    for side in (-NEAR, NEAR):
        yield one_token(0, _Q[0], _P[0], 0.4 + side)
    for gap in (2**-24, 2**-32, 2**-40):
        # The models almost agree, and the whole residual is 4 * gap.
        q, p = (
            [0.25, 0.25, 4 * gap, 0.5 - 4 * gap],
            [0.25 + gap, 0.25 + 3 * gap, 0.0, 0.5 - 4 * gap],
        )
        yield one_token(2, q, p, 0.5, 0.2)
        yield one_token(2, q, p, 0.5, 0.95)

    def nothing_last(V: int) -> Args:
        """The last token cannot be drawn, and the running total may end below u."""
        p = [*scaled([rng.randint(1, 9) for _ in range(V - 1)]), 0.0]
        if V % 2:
            return [], [], [p], False, [], ALMOST_ONE
        return [V - 1], [[0.0] * (V - 1) + [1.0]], [p, p], False, [0.5], ALMOST_ONE

    def rejected_last(V: int) -> Args:
        """The same, though the target does give the last token: only the residual does not."""
        p = scaled([rng.randint(1, 9) for _ in range(V)])
        return [V - 1], [one_hot(V - 1, V)], [p, p], False, [0.95], ALMOST_ONE

    def needs_fallback(*args: Any) -> bool:
        v = Verifier(*args)
        return falls_short(scaled(v.last_weights(v.cut())))

    yield [0], [[0.4, 0.3, 0.2, 0.1]], [[0.7, 0.2, 0.1, 0.0]] * 2, False, [0.5], ALMOST_ONE
    for V in (5, 5, 7, 7, 8, 9):
        yield from drawn(partial(nothing_last, V), needs_fallback)
        yield from drawn(partial(rejected_last, V), needs_fallback)
    # Whose total falls short of 1 depends on the order of the arithmetic, so there are many.
    for V in range(10, 34):
        yield nothing_last(V)
    yield from map(rejected_last, range(10, 22))


def large(rng: Random, K: int, V: int, cut: int, is_greedy: bool) -> Args:
    """A draft cut after `cut` tokens, with each test a close one, and high ids throughout."""
    # Short decimals are much quicker to send to the solution and to check for changes.
    gaps = [rng.randint(1, 45) for _ in range(V // 2)]
    base = [(50 + gap) / (50 * V) for gap in [*gaps, *(-gap for gap in gaps)]]
    rng.shuffle(base)
    rows = [base[shift:] + base[:shift] for shift in rng.sample(range(V), 2 * K + 1)]
    q, p = rows[:K], rows[K:]
    draft = [
        row.index(max(row))
        if is_greedy
        else next(x for x in reversed(range(V)) if target[x] < 0.9 * row[x])
        for row, target in zip(q, p)
    ]
    v = Verifier(draft, q, p, is_greedy, [], 0.0)
    accept_u = [v.ratio(i) * (1.05 if i == cut else 0.95) for i in range(K)]
    probs = scaled(v.last_weights(cut))
    token = rng.choice([x for x in support(probs) if probs[x] > 1e-6][-10:])
    return draft, q, p, is_greedy, accept_u, aimed_at(token, probs)


def limits(rng: Random) -> Iterator[Args]:
    yield large(rng, 16, 2000, 15, False)
    yield large(rng, 1, 2000, 0, True)
    yield large(rng, 0, 2000, 0, False)
    for cut, is_greedy in ((16, False), (16, True), (15, True), (9, False)):
        yield large(rng, 16, 40, cut, is_greedy)

"""Drawing a token with a given random number: the steps, and the mistakes made in them."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random

from beamjudge.authoring.steps import Change, Method, with_steps
from beamjudge.compare import agree
from beamjudge.problem import SMALL_COST, Attempt, Mistake

from .distributions import Row, support

# The largest float below 1.
ALMOST_ONE = 1 - 2**-53
# A threshold this far from a total falls on the same side of it in any order of summation.
CLEAR = 1e-11
# Clear of a threshold, yet inside the epsilons that people add.
NEAR = 1e-10


class Drawing(Method):
    """A method that ends with a draw."""

    def draw(self, probs: Row, u: float) -> int:
        for token, total in enumerate(accumulate(probs)):
            if self.passes(total, u):
                return token
        return self.fallback(probs)

    def passes(self, total: float, u: float) -> bool:
        return total > u

    def fallback(self, probs: Row) -> int:
        """For when rounding leaves the whole total at or below the random number."""
        return support(probs)[-1]


def _finds_no_token(method: Drawing, probs: Row) -> int:
    raise IndexError("no total is above the random number")


STOPS_AT_EQUAL = [
    with_steps(passes=lambda s, total, u: total >= u),
    with_steps(passes=lambda s, total, u: total >= u and total > 0),
]
FALLS_BACK_ON_ANY_ID = [
    with_steps(fallback=lambda s, probs: len(probs) - 1),
    with_steps(fallback=lambda s, probs: len(probs)),
    with_steps(fallback=lambda s, probs: 0),
    with_steps(fallback=_finds_no_token),
    with_steps(fallback=lambda s, probs: None),
]
TAKES_THE_LIKELIEST = with_steps(draw=lambda s, probs, u: probs.index(max(probs)))


def boundary_mistakes(group: str, section: str, u: str, at_equal: list[Change]) -> list[Mistake]:
    """`u` is the name of the random number. The token drawn is the last item of a result."""

    def ran_off_the_end(attempt: Attempt) -> bool:
        is_only_the_draw = bool(attempt.error) or agree(attempt.got[:-1], attempt.expected[:-1])
        return is_only_the_draw and getattr(attempt.args, u) == ALMOST_ONE

    return [
        Mistake(
            "draw-boundary", group, section,
            f"Your draw appears to stop at a total equal to {u}. The total must be greater. "
            f"Otherwise {u} = 0 can draw a token whose probability is 0.",
            at_equal, cost=SMALL_COST,
        ),
        Mistake(
            "draw-runs-off-end", group, section,
            f"Your draw goes wrong when {u} is just below 1. Because of rounding, the running "
            "total may never pass it. Then take the last token whose probability in this draw is "
            "above 0. That may not be the last token of all.",
            FALLS_BACK_ON_ANY_ID, ran_off_the_end, cost=SMALL_COST,
        ),
    ]  # fmt: skip


def falls_short(probs: Row) -> bool:
    """Whether a draw with ALMOST_ONE needs the fallback."""
    return max(accumulate(probs)) <= ALMOST_ONE


def draw_is_fair(probs: Sequence[float], u: float, margin: float = CLEAR) -> bool:
    if u == ALMOST_ONE:
        return probs[support(probs)[-1]] > margin
    return u == 0 or (0 < u < 1 and all(abs(total - u) > margin for total in accumulate(probs)))


def aimed_at(token: int, probs: Sequence[float]) -> float:
    """The random number in the middle of those that draw `token`."""
    return sum(probs[:token]) + probs[token] / 2


def round_u(rng: Random) -> float:
    """Halfway between two tenths, so that even a wrong row of tenths gives a clear draw."""
    return rng.randrange(1, 20, 2) / 20

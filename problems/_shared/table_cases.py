"""Making start/trans inputs. After the two tables come the sizes: T, and perhaps a width."""

from collections.abc import Sequence
from random import Random

from beamjudge.problem import Args

# Binary fractions, so that sums are exact. With only three values, ties are common.
HALVES = [-0.5, -1.0, -1.5]
QUARTERS = [-step / 4 for step in range(1, 13)]


def random_model(rng: Random, values: Sequence[float], V: int, *sizes: int) -> Args:
    start, *trans = (rng.choices(values, k=V) for _ in range(V + 1))
    return start, trans, *sizes


def scaled(case: Args, factor: float) -> Args:
    start, trans, *sizes = case
    start, *trans = ([entry * factor for entry in row] for row in (start, *trans))
    return start, trans, *sizes


def two_digit_tie(*sizes: int) -> Args:
    """Tokens 2 and 10 tie, and so do 3 and 11 after 2: as text, the larger would come first."""
    start, *trans = ([-2.0] * 12 for _ in range(13))
    start[2] = start[10] = trans[2][3] = trans[2][11] = trans[10][0] = -1.0
    return start, trans, *sizes

"""Next-token models round enough to work on paper."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from random import Random

from beamjudge.models import TableModel


def round_shares(rng: Random, count: int, parts: int) -> list[float]:
    """Numbers above 0 that sum to 1: tenths if `parts` is 10, and hundredths if it is 100."""
    cuts = sorted(rng.sample(range(1, parts), count - 1))
    return [(high - low) / parts for low, high in pairwise([0, *cuts, parts])]


def round_row(rng: Random, vocabulary: int, zeros: Sequence[int] = ()) -> list[float]:
    """Tenths that sum to 1, none of them 0 except at `zeros`."""
    shares = iter(round_shares(rng, vocabulary - len(zeros), 10))
    return [0.0 if token in zeros else next(shares) for token in range(vocabulary)]


def table_model(
    draw_row: Callable[[], list[float]], prompt: Sequence[int], steps: int, stop: int
) -> TableModel:
    """A row of its own for every sequence that a search of `steps` steps could extend."""
    otherwise = draw_row()
    tokens = [token for token in range(len(otherwise)) if token != stop]
    tails = (tail for length in range(steps) for tail in product(tokens, repeat=length))
    return TableModel({(*prompt, *tail): draw_row() for tail in tails}, otherwise)

"""One row of logits or probabilities: its softmax, and shrinking it."""

import math
from collections.abc import Iterator, Sequence

Row = list[float]


def scaled(weights: Sequence[float]) -> Row:
    # Not sum(), which rounds differently from one version of Python to the next.
    total = math.fsum(weights)
    return [weight / total for weight in weights]


def softmax(logits: Sequence[float]) -> Row:
    peak = max(logits)
    return scaled([math.exp(logit - peak) for logit in logits])


def one_hot(token: int, vocabulary: int) -> Row:
    return [float(other == token) for other in range(vocabulary)]


def support(probs: Sequence[float]) -> list[int]:
    return [token for token, prob in enumerate(probs) if prob > 0]


def shown(row: Row) -> str:
    return f"[{', '.join(f'{value:.3g}' for value in row)}]"


def without(row: Row, token: int) -> Row:
    return [*row[:token], *row[token + 1 :]]


def renumbered(tokens: Sequence[int], gone: int) -> list[int]:
    """The same tokens once `gone` has left the vocabulary; it becomes its neighbour."""
    return [max(token - (token >= gone), 0) for token in tokens]


def rounder(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """The rows with fewer decimals, fewest first."""
    for digits in (0, 1, 2):
        # Adding 0.0 turns -0.0 into 0.0.
        simpler = [[round(value, digits) + 0.0 for value in row] for row in rows]
        if simpler == rows:
            return
        yield simpler

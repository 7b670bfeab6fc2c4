"""One row of logits or probabilities."""

import math
from collections.abc import Sequence

Row = list[float]


def scaled(weights: Sequence[float]) -> Row:
    # Not sum(), which rounds differently from one version of Python to the next.
    total = math.fsum(weights)
    return [weight / total for weight in weights]


def softmax(logits: Sequence[float]) -> Row:
    peak = max(logits)
    return scaled([math.exp(logit - peak) for logit in logits])


def log_softmax(logits: Sequence[float]) -> Row:
    if (peak := max(logits)) == -math.inf:
        return list(logits)
    log_total = peak + math.log(sum(math.exp(logit - peak) for logit in logits))
    return [logit - log_total for logit in logits]


def one_hot(token: int, vocabulary: int) -> Row:
    return [float(other == token) for other in range(vocabulary)]


def support(probs: Sequence[float]) -> list[int]:
    return [token for token, prob in enumerate(probs) if prob > 0]


def shown(row: Row) -> str:
    return f"[{', '.join(f'{value:.3g}' for value in row)}]"

"""Normalises every row first."""

import numpy as np


def beam_search(start, trans, T, B):
    logits = np.vstack([trans, start])
    logits = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    top = [(0.0, [])]
    for t in range(T):
        top = sorted(
            (c - x, s + [v]) for c, s in top for v, x in enumerate(logits[s[-1] if t else -1])
        )[:B]
    return top[0][1], -top[0][0]

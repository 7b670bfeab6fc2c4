"""Takes the cut from the token after the top_k-th."""

import numpy as np


def softmax(x):
    e = np.exp(x - x.max())
    return e / e.sum()


def sample(logits, temperature, top_k, top_p, min_p, u):
    raw = np.array(logits)
    order = np.argsort(-raw, kind="stable")
    if temperature == 0:
        return (np.arange(len(raw)) == order[0]).astype(float), order[0]
    x = raw / temperature
    if top_k:
        x[raw < raw[order[min(top_k, len(x) - 1)]]] = -np.inf
    if top_p < 1:
        n = np.searchsorted(np.cumsum(softmax(x)[order]), top_p) + 1
        x[order[n:]] = -np.inf
    p = softmax(x)
    x[p < min_p * p.max()] = -np.inf
    p = softmax(x)
    return p, min(np.searchsorted(np.cumsum(p), u, side="right"), np.flatnonzero(p)[-1])

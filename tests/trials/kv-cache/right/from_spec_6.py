import numpy as np


def cached_decode(project, tokens, mask, steps):
    B, W = tokens.shape
    pad = W - mask.sum(1).astype(int)
    pos = np.arange(W + steps)[:, None] - pad
    seq = np.zeros((W + steps, B), int)
    seq[:W] = tokens.T
    first = project(seq[:W].copy(), np.maximum(pos[:W], -1))
    Q, K, V = (np.concatenate([x, np.zeros((steps,) + x.shape[1:])]) for x in first)
    out = np.zeros_like(V)
    for t in range(W + steps - 1):
        if t >= W:
            Q[t], K[t], V[t] = project(seq[t].copy(), pos[t].copy())
        for b in np.flatnonzero(pad <= t):
            s = np.einsum("nd,d->n", K[pad[b] : t + 1, b], Q[t, b]) * Q.shape[2] ** -0.5
            out[t, b] = np.exp(s - np.logaddexp.reduce(s)) @ V[pad[b] : t + 1, b]
        if t >= W - 1:
            seq[t + 1] = out[t].argmax(1)
    return [(tuple(seq[W:, b]), out[pad[b] : -1, b]) for b in range(B)]

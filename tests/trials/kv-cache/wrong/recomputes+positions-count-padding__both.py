import numpy as np


def cached_decode(project, tokens, mask, steps):
    width = tokens.shape[1]
    for _ in range(steps):
        q, k, v = project(tokens, np.indices(mask.shape)[1])
        scores = q @ k.swapaxes(1, 2) / q.shape[2] ** 0.5
        weights = np.tril(np.exp(scores)) * mask[:, None]
        out = weights @ v / weights.sum(2, keepdims=True)
        tokens = np.column_stack([tokens, out[:, -1].argmax(1)])
        mask = np.column_stack([mask, mask[:, -1]])
    return [(t[width:], o[m[:-1] == 1]) for t, o, m in zip(tokens, out, mask)]

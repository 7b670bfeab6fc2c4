import numpy as np


def cached_decode(project, tokens, mask, steps):
    batch = len(tokens)
    current, keys, values = tokens, None, None
    outputs, generated = [], []
    for step in range(steps):
        n = current.shape[1]
        positions = np.maximum(mask.cumsum(1) - 1, 0)[:, -n:]
        q, k, v = project(current, positions)
        keys = k if keys is None else np.concatenate([keys, k], 1)
        values = v if values is None else np.concatenate([values, v], 1)
        total = keys.shape[1]
        scores = np.einsum("bid,bjd->bij", q, keys) / np.sqrt(q.shape[-1])
        causal = np.tril(np.ones((n, total)), total - n)
        allowed = causal * mask[:, None, :]
        scores = scores + (1 - allowed) * -30
        weights = np.exp(scores - scores.max(-1, keepdims=True))
        out = weights @ values / weights.sum(-1, keepdims=True)
        outputs.append(out)
        current = out[:, -1].argmax(-1)[:, None]
        generated.append(current)
        if step < steps - 1:
            mask = np.hstack([mask, np.ones((batch, 1), int)])
    outputs, generated = np.concatenate(outputs, 1), np.hstack(generated)
    return [(generated[b], outputs[b][mask[b] == 1]) for b in range(batch)]

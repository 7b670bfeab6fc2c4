import numpy as np


def cached_decode(project, tokens, mask, steps):
    batch, width = tokens.shape
    pos = mask.cumsum(1) - 1
    q, K, V = project(tokens, pos)
    scale = np.sqrt(q.shape[-1])
    real = mask.astype(bool)
    s = q @ K.transpose(0, 2, 1) / scale
    seen = np.tril(np.ones((width, width), bool)) & real[:, None, :]
    s = np.where(seen, s, -1e9)
    w = np.exp(s - s.max(-1, keepdims=True))
    out = w / w.sum(-1, keepdims=True) @ V
    new = [out[:, -1].argmax(-1)]
    p = pos[:, -1:]
    for _ in range(steps - 1):
        p = p + 1
        q, k, v = project(new[-1][:, None], p)
        K = np.concatenate([K, k], 1)
        V = np.concatenate([V, v], 1)
        real = np.concatenate([real, np.ones((batch, 1), bool)], 1)
        w = np.exp(q @ K.transpose(0, 2, 1) / scale)
        w = w * real[:, None, :]
        out = np.concatenate([out, w / w.sum(-1, keepdims=True) @ V], 1)
        new.append(out[:, -1].argmax(-1))
    new = np.stack(new, 1)
    return [(new[b], out[b][real[b]]) for b in range(batch)]

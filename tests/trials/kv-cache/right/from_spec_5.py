import numpy as np


def cached_decode(project, tokens, mask, steps):
    rows = [t[m == 1].tolist() for t, m in zip(tokens, mask)]
    memo = {}
    for _ in range(steps):
        need = sorted({(t, p) for r in rows for p, t in enumerate(r)} - memo.keys())
        if need:
            ts, ps = np.array(need).T
            memo.update(zip(need, zip(*project(ts, ps))))
        outs = []
        for r in rows:
            q, k, v = map(np.array, zip(*(memo[t, p] for p, t in enumerate(r))))
            w = np.tril(np.exp(q @ k.T / np.sqrt(k.shape[1])))
            o = w @ v / w.sum(1)[:, None]
            outs.append(o.tolist())
            r.append(int(o[-1].argmax()))
    return [(r[-steps:], o) for r, o in zip(rows, outs)]

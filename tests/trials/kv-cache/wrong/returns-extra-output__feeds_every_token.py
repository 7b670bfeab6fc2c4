import numpy as np


class Row:
    def __init__(self):
        self.keys, self.values, self.outputs, self.new = [], [], [], []

    def feed(self, q, k, v):
        self.keys.append(k)
        self.values.append(v)
        w = np.exp(np.array(self.keys) @ q / len(q) ** 0.5)
        self.outputs.append(np.average(self.values, axis=0, weights=w))

    def choose(self):
        self.new.append(int(np.argmax(self.outputs[-1])))
        return self.new[-1]


def cached_decode(project, tokens, mask, steps):
    rows = [Row() for _ in tokens]
    q, k, v = project(tokens, np.where(mask == 1, mask.cumsum(1) - 1, 999))
    for b, j in zip(*np.nonzero(mask)):
        rows[b].feed(q[b, j], k[b, j], v[b, j])
    for _ in range(steps):
        q, k, v = project([r.choose() for r in rows], [len(r.keys) for r in rows])
        for b, r in enumerate(rows):
            r.feed(q[b], k[b], v[b])
    return [(r.new, r.outputs) for r in rows]

"""The decoy starts too far behind for wide beams."""

import math


def normalise(weights):
    return [math.log(w / sum(weights)) if w else -math.inf for w in weights]


def wider_is_worse(V, T, B):
    pad = [0] * (V - B - 2)
    start = [1.08] * B + [1, 0] + pad
    ordinary = [1] * (B + 1) + [1.02] + pad
    decoy = [1] * (B + 1) + [0] + pad
    sink = [0] * (B + 1) + [1] + pad
    rows = [ordinary] * B + [decoy] + [sink] * (V - B - 1)
    return normalise(start), [normalise(row) for row in rows]

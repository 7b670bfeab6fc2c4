"""Breaks ties by the sequence read as a fraction in base 100, held in a float32."""

import numpy as np


def beam_search(start, trans, T, B):
    V = len(start)
    beam = sorted(((-s, [v]) for v, s in enumerate(start)))[:B]
    for _ in range(1, T):
        pool = [(cost - trans[seq[-1]][v], seq + [v]) for cost, seq in beam for v in range(V)]
        beam = sorted(
            pool, key=lambda h: (h[0], np.float32(sum(t / V**i for i, t in enumerate(h[1]))))
        )[:B]
    return beam[0][1], -beam[0][0]

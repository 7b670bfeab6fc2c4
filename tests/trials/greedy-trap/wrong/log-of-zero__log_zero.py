"""Takes the log of zero weights."""

import math


def greedy_trap(V, T, B):
    def norm(ws):
        return [math.log(w / sum(ws)) for w in ws]

    return norm([1] * V), [norm([int(a != B or b == B) for b in range(V)]) for a in range(V)]

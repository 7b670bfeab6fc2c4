"""Gives each impossible token a probability of 1e-13 on top of the rest."""

import math


def wider_is_worse(V, T, B):
    def logs(weights):
        total = sum(weights.values())
        return [math.log(weights[v] / total) if v in weights else math.log(1e-13) for v in range(V)]

    # Tokens below B lead to a safe sink; the decoy's children crowd them out, then fade.
    decoy, sink = B, V - 1
    crowd = range(B + 1)
    lean = 0.01
    start = dict.fromkeys(range(B), 1 + lean) | {decoy: 1}
    rows = [dict.fromkeys(crowd, 1) | {sink: 1 + lean} for _ in range(V)]
    rows[decoy] = dict.fromkeys(crowd, 1)
    rows[sink] = {sink: 1}
    return logs(start), [logs(row) for row in rows]

import numpy as np


def serve(step_fn, prompts, limits, slots, stop_id):
    left = np.array(limits, dtype=int)
    sequences = [np.array(prompt) for prompt in prompts]
    last = np.zeros(len(prompts), dtype=int)
    call = 0
    while left.any():
        rows = np.flatnonzero(left)[:slots]
        tokens = np.array(step_fn([sequences[row] for row in rows]))
        call += 1
        for row, token in zip(rows, tokens):
            sequences[row] = np.append(sequences[row], token)
        left[rows] = np.where(tokens == stop_id, 0, left[rows] - 1)
        last[rows] = call
    return [(s[len(p) :], n) for s, p, n in zip(sequences, prompts, last)]

"""Shortlists the children of a parent in float32."""

import numpy as np


def batched_beam_search(step_fn, tokens, cache, beam_size, max_steps, stop_id):
    # A hypothesis is (score, generated tokens, next input, cache row).
    beams = [[(0.0, (), t, row)] for t, row in zip(tokens, cache)]
    for _ in range(max_steps):
        asked = [(i, h) for i, beam in enumerate(beams) for h in beam if h[1][-1:] != (stop_id,)]
        if not asked:
            break
        logits, memory = step_fn([h[2] for _, h in asked], [h[3] for _, h in asked])
        pools = [[h for h in beam if h[1][-1:] == (stop_id,)] for beam in beams]
        for (i, h), row, state in zip(asked, logits, memory):
            shifted = row - row.max()
            logp = shifted - np.log(np.exp(shifted).sum())
            for v in np.argsort(-logp.astype(np.float32), kind="stable")[:beam_size].tolist():
                if logp[v] > -np.inf:
                    pools[i].append((h[0] + logp[v], (*h[1], v), v, state))
        beams = [sorted(pool, key=lambda h: -h[0])[:beam_size] for pool in pools]
    return [[(h[1], float(h[0])) for h in beam] for beam in beams]

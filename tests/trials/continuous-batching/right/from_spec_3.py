import numpy as np


def serve(step_fn, prompts, limits, slots, stop_id):
    n = len(prompts)
    buf = np.zeros((n, 100), dtype=int)
    start = np.array([len(p) for p in prompts], dtype=int)
    for i, p in enumerate(prompts):
        buf[i, : len(p)] = p
    end = start.copy()
    cap = start + np.array(limits, dtype=int)
    alive = end < cap
    last = np.zeros(n, dtype=int)
    call = 0
    while alive.any():
        ids = np.flatnonzero(alive)[:slots]
        nxt = np.array(step_fn([buf[i, : end[i]] for i in ids]))
        call += 1
        buf[ids, end[ids]] = nxt
        end[ids] += 1
        last[ids] = call
        alive[ids] = (nxt != stop_id) & (end[ids] < cap[ids])
    return [(buf[i, start[i] : end[i]].tolist(), int(last[i])) for i in range(n)]

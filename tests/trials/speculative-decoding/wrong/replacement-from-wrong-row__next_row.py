"""Draws from the next row of the target after a rejection."""

import numpy as np


def verify_draft(draft, draft_probs, target_probs, greedy, accept_u, final_u):
    k, p = len(draft), np.array(target_probs)
    at, x = np.arange(k), np.array(draft, dtype=int)
    q = np.zeros_like(p)
    if greedy:
        q[at, x] = 1
    elif k:
        q[:k] = draft_probs
    n = int(np.cumprod(np.array(accept_u) < p[at, x] / q[at, x]).sum())
    rest = p[min(n + 1, k)]
    token = np.searchsorted(np.cumsum(rest / rest.sum()), final_u, side="right")
    return np.append(x[:n], min(token, np.flatnonzero(rest)[-1]))

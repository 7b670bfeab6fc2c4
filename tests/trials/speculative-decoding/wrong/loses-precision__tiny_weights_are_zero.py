"""Drops weights below 1e-30 before it draws."""

import numpy as np


def verify_draft(draft, draft_probs, target_probs, greedy, accept_u, final_u):
    p = np.array(target_probs)
    q = np.zeros_like(p)
    at = np.arange(len(draft)), np.array(draft, dtype=int)
    if greedy:
        q[at] = 1
    elif draft:
        q[:-1] = draft_probs
    accepted = np.log(accept_u) < np.log(p[at]) - np.log(q[at])
    kept = int(accepted.cumprod().sum())
    weights = p[kept] - np.minimum(p[kept], q[kept])
    weights[weights < 1e-30] = 0
    totals = (weights / weights.sum()).cumsum()
    token = min(np.searchsorted(totals, final_u, "right"), np.flatnonzero(weights)[-1])
    return np.append(at[1][:kept], token)

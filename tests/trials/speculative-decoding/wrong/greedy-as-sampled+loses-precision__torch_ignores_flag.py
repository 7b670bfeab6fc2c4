import torch


def verify_draft(draft, draft_probs, target_probs, greedy, accept_u, final_u):
    p, q = torch.tensor(target_probs), torch.tensor(draft_probs)
    n = 0
    while n < len(draft) and accept_u[n] < p[n, draft[n]] / q[n, draft[n]]:
        n += 1
    dist = torch.relu(p[n] - q[n]) if n < len(draft) else p[n]
    dist = dist / dist.sum()
    token = torch.searchsorted(dist.cumsum(-1), final_u, right=True)
    return draft[:n] + [min(token.item(), dist.nonzero()[-1].item())]

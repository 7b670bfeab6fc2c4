import torch


def draw(weights, u):
    cdf = (weights / weights.sum()).cumsum(0)
    return min(int((cdf <= u).sum()), int(weights.nonzero().max()))


def verify_draft(draft, draft_probs, target_probs, greedy, accept_u, final_u):
    p = torch.tensor(target_probs, dtype=torch.float64)
    q = torch.tensor(draft_probs, dtype=torch.float64)
    for i, x in enumerate(draft):
        if greedy:
            q[i] = 0
            q[i, x] = 1
        if not accept_u[i] < p[i, x] / q[i, x]:
            return torch.tensor(draft[:i] + [draw((p[i] - q[i]).clamp(min=0), final_u)])
    return torch.tensor(draft + [draw(p[-1], final_u)])

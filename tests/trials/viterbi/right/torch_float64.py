"""PyTorch in float64, returning tensors."""

import torch


def viterbi(start, trans, T):
    start = torch.tensor(start, dtype=torch.float64)
    trans = torch.tensor(trans, dtype=torch.float64)
    beta = start.new_zeros(T, len(start))
    for t in range(T - 2, -1, -1):
        beta[t] = (trans + beta[t + 1]).max(dim=1).values
    score, token = (start + beta[0]).max(dim=0)
    path = [token]
    for t in range(1, T):
        path.append((trans[path[-1]] + beta[t]).argmax())
    return torch.stack(path), score

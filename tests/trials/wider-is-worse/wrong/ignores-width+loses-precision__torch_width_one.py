"""PyTorch in float32, with a model that is built for width 1 alone."""

import torch
import torch.nn.functional as F


def wider_is_worse(V, T, B):
    prize, decoy = 0, 2
    start = torch.ones(V)
    start[prize] = 0
    trans = torch.ones(V, V)
    trans[prize] = F.one_hot(torch.tensor(prize), V)
    children = [v for v in range(V) if v not in (prize, decoy)] + [decoy]
    trans[decoy] = 0
    trans[decoy, children[:2]] = 1
    return (start / start.sum()).log(), (trans / trans.sum(dim=1, keepdim=True)).log()

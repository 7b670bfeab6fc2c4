"""PyTorch in float64, returning tensors."""

import torch


def greedy_trap(V, T, B):
    start = torch.zeros(V, dtype=torch.float64)
    start[-1] = -0.1
    trans = torch.zeros(V, V, dtype=torch.float64)
    trans[-1, -1] = 10.0
    return start.log_softmax(dim=-1), trans.log_softmax(dim=-1)

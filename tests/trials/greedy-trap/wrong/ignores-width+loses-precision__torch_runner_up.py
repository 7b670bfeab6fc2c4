"""PyTorch in float32, with the best token second at the start, whatever B is."""

import torch


def greedy_trap(V, T, B):
    start = torch.zeros(V)
    start -= 0.01 * torch.arange(V)
    trans = torch.zeros(V, V)
    trans[1, 1] = 10.0
    return start.log_softmax(dim=-1), trans.log_softmax(dim=-1)

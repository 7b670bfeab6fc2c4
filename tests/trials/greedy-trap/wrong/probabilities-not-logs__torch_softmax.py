"""PyTorch in float32, with softmax in place of log_softmax."""

import torch


def greedy_trap(V, T, B):
    start = torch.zeros(V)
    start[-1] = -0.1
    trans = torch.zeros(V, V)
    trans[-1, -1] = 10.0
    return start.softmax(dim=-1), trans.softmax(dim=-1)

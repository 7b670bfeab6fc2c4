"""Right but for PyTorch's default float32."""

import torch


def greedy_trap(V, T, B):
    start = torch.zeros(V)
    start[-1] = -0.1
    trans = torch.zeros(V, V)
    trans[-1, -1] = 10.0
    return start.log_softmax(dim=-1), trans.log_softmax(dim=-1)

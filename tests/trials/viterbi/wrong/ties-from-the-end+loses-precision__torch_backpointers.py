"""The decoder of a CRF layer: float32, and back-pointers."""

import torch


def viterbi(start, trans, T):
    score, trans = torch.tensor(start), torch.tensor(trans)
    history = []
    for _ in range(1, T):
        score, indices = (score.unsqueeze(1) + trans).max(dim=0)
        history.append(indices)
    best_score, last = score.max(dim=0)
    tags = [last.item()]
    for indices in reversed(history):
        tags.append(indices[tags[-1]].item())
    return tags[::-1], best_score.item()

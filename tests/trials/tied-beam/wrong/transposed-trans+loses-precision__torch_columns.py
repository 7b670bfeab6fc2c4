"""PyTorch in float32, reading columns of the table in place of rows."""

import torch


def beam_search(start, trans, T, B):
    start = torch.tensor(start)
    trans = torch.tensor(trans)
    V = start.size(0)
    seqs = torch.empty(1, 0, dtype=torch.long)
    scores = start.new_zeros(1)
    for t in range(T):
        log_probs = start.unsqueeze(0) if t == 0 else trans[:, seqs[:, -1]].T.contiguous()
        flat = (scores.unsqueeze(1) + log_probs).view(-1)
        # Keep the beam in lexicographic order, so that a stable sort settles ties.
        top = torch.sort(flat, descending=True, stable=True).indices[:B].sort().values
        seqs = torch.cat([seqs[top // V], (top % V).unsqueeze(1)], dim=1)
        scores = flat[top]
    best = scores.argmax()
    return seqs[best], scores[best]

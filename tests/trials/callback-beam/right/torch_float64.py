"""A flat top-k in PyTorch, in float64."""

import torch


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    seqs, scores, finished = [list(input_seq)], torch.zeros(1, dtype=torch.float64), []
    for _ in range(max_token):
        probs = torch.tensor([next_token_fn(seq) for seq in seqs], dtype=torch.float64)
        totals = scores[:, None] + probs.log()
        for seq, total in zip(seqs, totals[:, stop_word_id].tolist()):
            if total > -torch.inf:
                finished.append((total, [*seq, stop_word_id]))
        totals[:, stop_word_id] = -torch.inf
        scores, top = totals.flatten().topk(min(beam_size, int(totals.isfinite().sum())))
        V = probs.size(1)
        seqs = [[*seqs[index // V], index % V] for index in top.tolist()]
        if not seqs:
            break
    return [seq for _, seq in sorted(finished, reverse=True)] or seqs

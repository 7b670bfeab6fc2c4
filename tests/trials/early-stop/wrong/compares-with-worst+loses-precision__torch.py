"""Stops when an ending beats the last of the beam, in float32."""

import torch


def early_stop_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    seqs, scores = [list(input_seq)], torch.zeros(1)
    best, best_score = None, -torch.inf
    for _ in range(max_token):
        probs = torch.tensor([next_token_fn(seq) for seq in seqs])
        totals = scores[:, None] + probs.log()
        ending, parent = totals[:, stop_word_id].max(dim=0)
        if ending > best_score:
            best, best_score = [*seqs[parent], stop_word_id], ending.item()
        totals[:, stop_word_id] = -torch.inf
        scores, top = totals.flatten().topk(min(beam_size, int(totals.isfinite().sum())))
        V = probs.size(1)
        seqs = [[*seqs[index // V], index % V] for index in top.tolist()]
        if not seqs or best_score >= scores.min():
            break
    return best or seqs[0]

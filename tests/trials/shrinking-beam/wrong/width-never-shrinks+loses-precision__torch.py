"""Keeps the full width, in float32."""

import torch


def shrinking_beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    seqs, scores, finished = torch.tensor([input_seq]), torch.zeros(1), []
    for _ in range(max_token):
        probs = torch.tensor([next_token_fn(seq) for seq in seqs.tolist()])
        totals = (scores[:, None] + probs.log()).flatten()
        scores, top = totals.topk(min(beam_size, int(totals.isfinite().sum())))
        V = probs.size(1)
        seqs = torch.cat([seqs[top // V], (top % V)[:, None]], dim=1)
        ended = seqs[:, -1] == stop_word_id
        finished += zip(seqs[ended], scores[ended])
        seqs, scores = seqs[~ended], scores[~ended]
        if not len(seqs):
            break
    return sorted([*finished, *zip(seqs, scores)], key=lambda pair: -pair[1])

"""A flat top-k whose width drops as sequences finish, as in image-captioning tutorials."""

import torch


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    k = beam_size
    seqs, scores = torch.tensor([input_seq]), torch.zeros(1)
    complete = []
    for _ in range(max_token):
        log_probs = torch.tensor([next_token_fn(seq.tolist()) for seq in seqs]).log()
        vocab_size = log_probs.size(1)
        scores, top = (scores[:, None] + log_probs).view(-1).topk(k)
        seqs = torch.cat([seqs[top // vocab_size], (top % vocab_size)[:, None]], dim=1)
        ended = seqs[:, -1] == stop_word_id
        complete += zip(scores[ended].tolist(), seqs[ended].tolist())
        k -= int(ended.sum())
        seqs, scores = seqs[~ended], scores[~ended]
        if k == 0:
            break
    return [seq for _, seq in sorted(complete, reverse=True)] or seqs.tolist()

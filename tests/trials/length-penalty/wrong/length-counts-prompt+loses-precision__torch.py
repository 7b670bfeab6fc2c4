"""Divides by the whole length, in float32."""

import torch


def normalised_beam_search(
    input_seq, next_token_fn, max_token, beam_size, stop_word_id, alpha, early_stopping
):
    seqs, scores, finished = [list(input_seq)], torch.zeros(1), []
    for step in range(1, max_token + 1):
        probs = torch.tensor([next_token_fn(seq) for seq in seqs])
        totals = (scores[:, None] + probs.log()).flatten()
        values, top = totals.topk(min(2 * beam_size, int(totals.isfinite().sum())))
        V, divisor = probs.size(1), (len(input_seq) + step) ** alpha
        children = [[*seqs[index // V], index % V] for index in top.tolist()]
        keep = []
        for rank, child in enumerate(children):
            if child[-1] != stop_word_id and step < max_token:
                keep.append(rank)
            elif rank < beam_size:
                finished.append((child, values[rank].item() / divisor))
        finished = sorted(finished, key=lambda pair: -pair[1])[:beam_size]
        seqs, scores = [children[rank] for rank in keep[:beam_size]], values[keep[:beam_size]]
        if not seqs:
            break
        can_stop = len(finished) == beam_size and early_stopping != "never"
        if can_stop and (early_stopping or scores[0] / divisor <= finished[-1][1]):
            break
    return finished

"""Counts with indexing, which adds once for a repeated token, in float32."""

import torch


def diverse_beam_search(
    input_seq, next_token_fn, max_token, beam_size, stop_word_id, num_groups, diversity
):
    width, V = beam_size // num_groups, len(next_token_fn(input_seq))
    beams = [([list(input_seq)], torch.zeros(1)) for _ in range(num_groups)]
    finished = [[] for _ in range(num_groups)]
    for _ in range(max_token):
        counts = torch.zeros(V)
        for group, (seqs, scores) in enumerate(beams):
            if not seqs:
                continue
            probs = torch.tensor([next_token_fn(seq) for seq in seqs])
            totals = scores[:, None] + probs.log() - diversity * counts
            for seq, total in zip(seqs, totals[:, stop_word_id].tolist()):
                if total > -torch.inf:
                    finished[group].append(([*seq, stop_word_id], total))
            totals[:, stop_word_id] = -torch.inf
            scores, top = totals.flatten().topk(min(width, int(totals.isfinite().sum())))
            beams[group] = [[*seqs[index // V], index % V] for index in top.tolist()], scores
            counts[top % V] += 1
    return [
        sorted(ended or zip(*beam), key=lambda pair: -pair[1])[:width]
        for ended, beam in zip(finished, beams)
    ]

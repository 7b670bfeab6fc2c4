"""Takes the model's answer for logits, and cuts the beam before looking for endings."""

import torch
import torch.nn.functional as F


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beams, completed = [(list(input_seq), 0.0)], []
    for _ in range(max_token):
        candidates = []
        for seq, score in beams:
            log_probs = F.log_softmax(torch.tensor(next_token_fn(seq)), dim=-1)
            values, tokens = log_probs.topk(min(beam_size, len(log_probs)))
            for value, token in zip(values.tolist(), tokens.tolist()):
                candidates.append(([*seq, token], score + value))
        candidates.sort(key=lambda beam: beam[1], reverse=True)
        beams = []
        for seq, score in candidates[:beam_size]:
            (completed if seq[-1] == stop_word_id else beams).append((seq, score))
        if not beams:
            break
    return [seq for seq, _ in sorted(completed or beams, key=lambda beam: -beam[1])]

"""Finished sequences stay in the beam, and the last beam is the result."""

import math


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beams = [(list(input_seq), 0.0)]
    for _ in range(max_token):
        candidates = []
        for seq, score in beams:
            if seq[-1] == stop_word_id:
                candidates.append((seq, score))
                continue
            for token, prob in enumerate(next_token_fn(seq)):
                if prob > 0:
                    candidates.append(([*seq, token], score + math.log(prob)))
        beams = sorted(candidates, key=lambda beam: beam[1], reverse=True)[:beam_size]
        if all(seq[-1] == stop_word_id for seq, _ in beams):
            break
    return [seq for seq, _ in beams]

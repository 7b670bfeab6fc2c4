"""Moves a sequence to the finished list when its turn comes to be extended."""

import math


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beams, finished = [(0.0, list(input_seq))], []
    for _ in range(max_token):
        candidates = []
        for score, seq in beams:
            if len(seq) > len(input_seq) and seq[-1] == stop_word_id:
                finished.append((score, seq))
                continue
            for token, prob in enumerate(next_token_fn(seq)):
                candidates.append((score + math.log(prob + 1e-12), [*seq, token]))
        beams = sorted(candidates, reverse=True)[:beam_size]
    return max(finished + beams)[1]

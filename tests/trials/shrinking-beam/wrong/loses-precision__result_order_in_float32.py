"""Orders the results by their float32 scores."""

import math

import numpy as np


def shrinking_beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    live, out, width = [(list(input_seq), 0.0)], [], beam_size
    for _ in range(max_token):
        pool = []
        for seq, score in live:
            pool += [
                ([*seq, v], score + math.log(p)) for v, p in enumerate(next_token_fn(seq)) if p > 0
            ]
        kept = sorted(pool, key=lambda h: -h[1])[:width]
        live = [h for h in kept if h[0][-1] != stop_word_id]
        ended = [h for h in kept if h[0][-1] == stop_word_id]
        out += ended
        width -= len(ended)
    return sorted(out + live, key=lambda h: -np.float32(h[1]))

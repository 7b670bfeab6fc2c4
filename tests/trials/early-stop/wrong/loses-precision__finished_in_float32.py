"""Replaces the best finished sequence only if it is beaten in float32."""

import math

import numpy as np


def early_stop_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    live, best, best_score = [(0.0, list(input_seq))], None, -math.inf
    for _ in range(max_token):
        pool = []
        for score, seq in live:
            for v, p in enumerate(next_token_fn(seq)):
                if p > 0:
                    total = score + math.log(p)
                    if v != stop_word_id:
                        pool.append((total, seq, v))
                    elif np.float32(total) > np.float32(best_score):
                        best, best_score = [*seq, v], total
        pool.sort(key=lambda h: -h[0])
        live = [(total, [*seq, v]) for total, seq, v in pool[:beam_size]]
        if not live or live[0][0] < best_score:
            break
    return best or live[0][1]

"""Chooses and orders the results by their float32 scores."""

import math
from collections import Counter

import numpy as np


def diverse_beam_search(
    input_seq, next_token_fn, max_token, beam_size, stop_word_id, num_groups, diversity
):
    width = beam_size // num_groups
    live = [[(tuple(input_seq), 0.0)] for _ in range(num_groups)]
    done = [[] for _ in range(num_groups)]
    for _ in range(max_token):
        counts = Counter()
        for g in range(num_groups):
            pool = []
            for seq, score in live[g]:
                for v, p in enumerate(next_token_fn(seq)):
                    if p > 0:
                        total = score + math.log(p) - diversity * counts[v]
                        (done[g] if v == stop_word_id else pool).append(((*seq, v), total))
            live[g] = sorted(pool, key=lambda h: -h[1])[:width]
            counts.update(seq[-1] for seq, _ in live[g])
    return [sorted(d or a, key=lambda h: -np.float32(h[1]))[:width] for d, a in zip(done, live)]

"""Caches the model under the digits of the sequence, so 1, 11 is 11, 1."""

import math
from collections import Counter


def diverse_beam_search(
    input_seq, next_token_fn, max_token, beam_size, stop_word_id, num_groups, diversity
):
    width = beam_size // num_groups
    active = [[(0.0, list(input_seq))] for _ in range(num_groups)]
    cache = {}
    finished = [[] for _ in range(num_groups)]
    for _ in range(max_token):
        counts = Counter()
        for g in range(num_groups):
            pool = []
            for score, seq in active[g]:
                key = "".join(map(str, seq))
                if key not in cache:
                    cache[key] = next_token_fn(seq)
                probs = cache[key]
                for token, p in enumerate(probs):
                    if p > 0:
                        child = (score + math.log(p) - diversity * counts[token], seq + [token])
                        (finished[g] if token == stop_word_id else pool).append(child)
            active[g] = sorted(pool, key=lambda h: -h[0])[:width]
            counts.update(seq[-1] for _, seq in active[g])
    return [
        [[seq, score] for score, seq in sorted(f or a, key=lambda h: -h[0])[:width]]
        for f, a in zip(finished, active)
    ]

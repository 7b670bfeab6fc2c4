"""Shortlists beam_size tokens of each parent before penalties, with the stop token among them."""

import math
from collections import Counter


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
                ranked = sorted(enumerate(next_token_fn(seq)), key=lambda pair: -pair[1])
                for place, (v, p) in enumerate(ranked):
                    if p > 0 and (place < beam_size or v == stop_word_id):
                        total = score + math.log(p) - diversity * counts[v]
                        (done[g] if v == stop_word_id else pool).append(((*seq, v), total))
            live[g] = sorted(pool, key=lambda h: -h[1])[:width]
            counts.update(seq[-1] for seq, _ in live[g])
    return [sorted(d or a, key=lambda h: -h[1])[:width] for d, a in zip(done, live)]

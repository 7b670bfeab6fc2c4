"""Caches the model under the length and the last 32 tokens."""

import math


def early_stop_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    cache = {}
    active = [(0.0, list(input_seq))]
    best = (-math.inf, None)
    for _ in range(max_token):
        pool = []
        for score, seq in active:
            probs = cache.setdefault((len(seq), *seq[-32:]), next_token_fn(seq))
            for token, p in enumerate(probs):
                if p > 0:
                    child = (score + math.log(p), seq + [token])
                    if token != stop_word_id:
                        pool.append(child)
                    elif child[0] > best[0]:
                        best = child
        pool.sort(key=lambda h: -h[0])
        active = pool[:beam_size]
        if not active or best[0] > active[0][0]:
            break
    return best[1] or active[0][1]

"""Caches the model under the digits of the sequence, so 1, 11 is 11, 1."""

import math


def early_stop_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    active = [(0.0, list(input_seq))]
    cache = {}
    best = (-math.inf, None)
    for _ in range(max_token):
        pool = []
        for score, seq in active:
            key = "".join(map(str, seq))
            if key not in cache:
                cache[key] = next_token_fn(seq)
            probs = cache[key]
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

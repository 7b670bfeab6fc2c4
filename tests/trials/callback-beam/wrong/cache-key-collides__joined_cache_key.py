"""Caches the model under the digits of the sequence, joined with no separator."""

import math


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beam, finished = [(0.0, list(input_seq))], []
    cache = {}
    for _ in range(max_token):
        pool = []
        for score, seq in beam:
            key = (len(seq), "".join(map(str, seq)))
            if key not in cache:
                cache[key] = next_token_fn(seq)
            probs = cache[key]
            for token, p in enumerate(probs):
                if p > 0:
                    child = (score + math.log(p), [*seq, token])
                    (finished if token == stop_word_id else pool).append(child)
        pool.sort(key=lambda item: -item[0])
        beam = pool[:beam_size]
        if not beam:
            break
    return [seq for _, seq in sorted(finished or beam, key=lambda item: -item[0])]

"""Considers only the likeliest few tokens of each parent."""

import numpy as np


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beam, done = [(0.0, list(input_seq))], []
    for _ in range(max_token):
        pool = []
        for c, s in beam:
            p = next_token_fn(s)
            for t in np.argsort(p)[-2 * beam_size :].tolist():
                if p[t]:
                    (done if t == stop_word_id else pool).append((c - np.log(p[t]), s + [t]))
        beam = sorted(pool)[:beam_size]
    return [s for _, s in sorted(done or beam)]

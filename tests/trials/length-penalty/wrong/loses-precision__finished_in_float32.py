"""Ranks the finished hypotheses by float32 scores."""

import math

import numpy as np


def normalised_beam_search(
    input_seq, next_token_fn, max_token, beam_size, stop_word_id, alpha, early_stopping
):
    live, done = [(0.0, tuple(input_seq))], []
    for n in range(1, max_token + 1):
        pool = [
            (lp + math.log(p), seq, v)
            for lp, seq in live
            for v, p in enumerate(next_token_fn(seq))
            if p > 0
        ]
        pool.sort(key=lambda h: -h[0])
        for lp, seq, v in pool[:beam_size]:
            if v == stop_word_id or n == max_token:
                done.append(((*seq, v), lp / n**alpha))
        done = sorted(done, key=lambda h: -np.float32(h[1]))[:beam_size]
        going = [h for h in pool if h[2] != stop_word_id][:beam_size]
        live = [(lp, (*seq, v)) for lp, seq, v in going]
        if not live:
            break
        if len(done) == beam_size:
            if early_stopping is True:
                break
            if early_stopping is False and live[0][0] / n**alpha <= done[-1][1]:
                break
    return done

"""Chooses the survivors in float32, and then orders them rightly."""

import math

import numpy as np


def add(a, b):
    low, high = sorted((a, b))
    if low == -math.inf:
        return high
    return high + math.log1p(math.exp(low - high))


def ctc_beam_search(probs, beam_size, blank):
    beam = [((), [0.0, -math.inf])]
    for frame in probs:
        pool = {}
        row = [(v, math.log(p)) for v, p in enumerate(frame) if p > 0]
        for text, (quiet, loud) in beam:
            both = add(quiet, loud)
            for v, lp in row:
                if v == blank:
                    moves = [(text, 0, both)]
                elif text and text[-1] == v:
                    moves = [(text, 1, loud), ((*text, v), 1, quiet)]
                else:
                    moves = [((*text, v), 1, both)]
                for key, side, score in moves:
                    if score > -math.inf:
                        pair = pool.setdefault(key, [-math.inf, -math.inf])
                        pair[side] = add(pair[side], score + lp)
        beam = sorted(pool.items(), key=lambda item: -np.float32(add(*item[1])))[:beam_size]
        beam.sort(key=lambda item: -add(*item[1]))
    return [[list(text), add(*pair)] for text, pair in beam]

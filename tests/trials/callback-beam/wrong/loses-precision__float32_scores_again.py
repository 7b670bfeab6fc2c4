"""Accumulates in single precision."""

from math import log

from numpy import float32


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    act, fin = {tuple(input_seq): float32(0)}, {}
    for _ in range(max_token):
        new = {
            (*s, t): c - float32(log(p))
            for s, c in act.items()
            for t, p in enumerate(next_token_fn(s))
            if p
        }
        for s in [s for s in new if s[-1] == stop_word_id]:
            fin[s] = new.pop(s)
        act = dict(sorted(new.items(), key=lambda kv: kv[1])[:beam_size])
    return sorted(fin, key=fin.get) or list(act)

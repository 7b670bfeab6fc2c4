"""Compares scores in float32 at a cut, but rightly at the end."""

import math

import numpy as np


def grid_beam_search(log_probs_fn, phrases, max_token, beam_size, stop_word_id):
    sizes = tuple(map(len, phrases))

    def rank(item):
        (seq, placed), score = item
        return -score, seq, placed

    def coarse(item):
        return np.float32(-item[1]), item[0]

    beam, done = [(((), (0,) * len(sizes)), 0)], []
    for _ in range(max_token):
        rows = {}
        for (seq, placed), score in beam:
            lp = log_probs_fn(seq)
            busy = [i for i, n in enumerate(placed) if 0 < n < sizes[i]]
            moves = [] if busy else [(v, placed) for v in range(len(lp)) if v != stop_word_id]
            for i in busy or [i for i, n in enumerate(placed) if n == 0]:
                after = (*placed[:i], placed[i] + 1, *placed[i + 1 :])
                moves.append((phrases[i][placed[i]], after))
            for v, after in moves:
                if lp[v] > -math.inf:
                    rows.setdefault(sum(after), {})[(*seq, v), after] = score + lp[v]
            if placed == sizes and lp[stop_word_id] > -math.inf:
                done.append((((*seq, stop_word_id), placed), score + lp[stop_word_id]))
        beam = [h for row in rows.values() for h in sorted(row.items(), key=coarse)[:beam_size]]
    if not done:
        return (), -math.inf
    (seq, _), score = min(done, key=rank)
    return seq, score

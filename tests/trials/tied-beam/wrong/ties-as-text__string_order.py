"""Compares sequences as text."""


def beam_search(start, trans, T, B):
    beam = [(0.0, "")]
    for _ in range(T):
        pool = []
        for c, text in beam:
            row = trans[int(text.split()[-1])] if text else start
            pool += [(c - x, f"{text} {v}") for v, x in enumerate(row)]
        beam = sorted(pool)[:B]
    return [int(w) for w in beam[0][1].split()], -beam[0][0]

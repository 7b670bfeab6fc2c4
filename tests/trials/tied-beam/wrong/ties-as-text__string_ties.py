"""Break ties on the sequence written as text."""


def beam_search(start, trans, T, B):
    beam = [("", 0.0)]
    for _ in range(T):
        pool = []
        for text, score in beam:
            row = trans[int(text.split()[-1])] if text else start
            pool += [(f"{text} {v}", score + x) for v, x in enumerate(row)]
        beam = sorted(pool, key=lambda h: (-h[1], h[0]))[:B]
    return [[int(word) for word in beam[0][0].split()], beam[0][1]]

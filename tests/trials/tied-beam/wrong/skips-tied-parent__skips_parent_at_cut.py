"""Skips a parent that scores no more than the worst of a full pool."""


def rank(item):
    return -item[0], item[1]


def beam_search(start, trans, T, B):
    V = len(start)
    beam = sorted(((start[v], [v]) for v in range(V)), key=rank)[:B]
    for _ in range(T - 1):
        pool = []
        for score, seq in beam:
            if len(pool) >= B and score <= sorted(pool, key=rank)[B - 1][0]:
                break
            row = trans[seq[-1]]
            for v in range(V):
                pool.append((score + row[v], [*seq, v]))
        beam = sorted(pool, key=rank)[:B]
    return [beam[0][1], beam[0][0]]

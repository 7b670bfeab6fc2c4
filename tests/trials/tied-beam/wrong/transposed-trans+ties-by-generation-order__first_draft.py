"""Reads the table by column, and sorts by score alone."""


def beam_search(start, trans, T, B):
    V = len(start)
    beam = [([v], start[v]) for v in range(V)]
    beam.sort(key=lambda h: (-h[1], h[0]))
    beam = beam[:B]
    for _ in range(T - 1):
        candidates = []
        for seq, score in beam:
            last = seq[-1]
            for v in range(V):
                candidates.append((seq + [v], score + trans[v][last]))
        candidates.sort(key=lambda c: -c[1])
        beam = candidates[:B]
    best_seq, best_score = beam[0]
    return [best_seq, best_score]

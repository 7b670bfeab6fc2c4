import math


def beam_step(sequences, scores, probs, beam_size):
    pool = []
    for i in range(len(sequences)):
        for token in range(len(probs[i])):
            p = probs[i][token]
            if p == 0:
                continue
            pool.append((sequences[i] + [token], scores[i] + math.log(p)))
    pool = sorted(pool, reverse=True)
    return pool[:beam_size]

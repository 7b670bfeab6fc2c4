import math


def beam_step(sequences, scores, probs, beam_size):
    pool = []
    for i in range(len(sequences)):
        for token in range(len(probs[i])):
            p = probs[i][token]
            pool.append((sequences[i] + [token], scores[i] + math.log(p + 1e-12)))
    pool = sorted(pool, key=lambda pair: -pair[1])
    return pool[:beam_size]

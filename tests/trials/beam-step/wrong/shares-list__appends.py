import math


def beam_step(sequences, scores, probs, beam_size):
    pool = []
    for i in range(len(sequences)):
        for token in range(len(probs[i])):
            p = probs[i][token]
            if p == 0:
                continue
            sequences[i].append(token)
            pool.append((sequences[i], scores[i] + math.log(p)))
    pool = sorted(pool, key=lambda pair: -pair[1])
    return pool[:beam_size]

def beam_step(sequences, scores, probs, beam_size):
    pool = []
    for i in range(len(sequences)):
        for token in range(len(probs[i])):
            p = probs[i][token]
            if p == 0:
                continue
            pool.append((sequences[i] + [token], scores[i] + p))
    pool = sorted(pool, key=lambda pair: -pair[1])
    return pool[:beam_size]

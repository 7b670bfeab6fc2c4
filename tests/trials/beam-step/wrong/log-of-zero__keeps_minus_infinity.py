import numpy as np


def beam_step(sequences, scores, probs, beam_size):
    with np.errstate(divide="ignore"):
        total = np.array(scores)[:, None] + np.log(probs)
    order = np.argsort(-total, axis=None)[:beam_size]
    rows, tokens = np.unravel_index(order, total.shape)
    return [(np.append(sequences[r], t), total[r, t]) for r, t in zip(rows, tokens)]

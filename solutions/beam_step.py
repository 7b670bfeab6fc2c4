"""One step of beam search: extend, add logs, pool, cut."""

import math


def beam_step(
    sequences: list[list[int]], scores: list[float], probs: list[list[float]], beam_size: int
) -> list[tuple[list[int], float]]:
    # One list for all the sequences: the best two candidates may come from the same one.
    candidates = []
    for sequence, score, row in zip(sequences, scores, probs):
        for token, prob in enumerate(row):
            # A token with probability 0 cannot come next, and 0 has no log.
            if prob > 0:
                candidates.append(([*sequence, token], score + math.log(prob)))
    candidates.sort(key=lambda candidate: candidate[1], reverse=True)
    return candidates[:beam_size]

"""Keep a table of scores, and take its largest entry again and again."""

import math


def beam_step(
    sequences: list[list[int]], scores: list[float], probs: list[list[float]], beam_size: int
) -> list[tuple[list[int], float]]:
    table = {
        (parent, token): math.log2(probs[parent][token]) * math.log(2) + scores[parent]
        for token in range(len(probs[0]))
        for parent in range(len(sequences))
        if probs[parent][token]
    }
    beam: list[tuple[list[int], float]] = []
    while table and len(beam) < beam_size:
        parent, token = max(table, key=table.__getitem__)
        beam.append(([*sequences[parent], token], table.pop((parent, token))))
    return beam

"""Diverse beam search: groups that pay for repeating the tokens of the groups before them."""

import heapq
import math
from collections import Counter
from collections.abc import Callable


def diverse_beam_search(
    input_seq: list[int],
    next_token_fn: Callable[[list[int]], list[float]],
    max_token: int,
    beam_size: int,
    stop_word_id: int,
    num_groups: int,
    diversity: float,
) -> list[list[tuple[list[int], float]]]:
    width = beam_size // num_groups
    beams = [[(0.0, list(input_seq))] for _ in range(num_groups)]
    finished: list[list[tuple[float, list[int]]]] = [[] for _ in range(num_groups)]
    for _ in range(max_token):
        chosen: Counter[int] = Counter()  # afresh: only the same position is compared
        for group in range(num_groups):
            candidates = []
            for score, sequence in beams[group]:
                for token, prob in enumerate(next_token_fn(sequence)):
                    if prob == 0:
                        continue
                    new_score = score + math.log(prob) - diversity * chosen.get(token, 0)
                    if token == stop_word_id:
                        finished[group].append((new_score, [*sequence, token]))
                    else:
                        candidates.append((new_score, sequence, token))
            best = heapq.nlargest(width, candidates)
            beams[group] = [(score, [*sequence, token]) for score, sequence, token in best]
            # Count after choosing, so that a group gets no penalty for its own choices.
            chosen.update(token for _, _, token in best)
    return [
        [(sequence, score) for score, sequence in heapq.nlargest(width, ended or beam)]
        for ended, beam in zip(finished, beams)
    ]

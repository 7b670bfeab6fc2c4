"""Takes each parent's top k, and returns k sequences once so many have finished."""

import math


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beams, completed = [(0.0, list(input_seq))], []
    for _ in range(max_token):
        candidates = []
        for score, seq in beams:
            top = sorted(enumerate(next_token_fn(seq)), key=lambda each: -each[1])[:beam_size]
            for token, prob in top:
                if prob > 0:
                    target = completed if token == stop_word_id else candidates
                    target.append((score + math.log(prob), [*seq, token]))
        beams = sorted(candidates, reverse=True)[:beam_size]
        if len(completed) >= beam_size:
            break
    return [seq for _, seq in sorted(completed or beams, reverse=True)[:beam_size]]

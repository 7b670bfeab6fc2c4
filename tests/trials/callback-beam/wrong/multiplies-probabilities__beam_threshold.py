"""Drops hypotheses whose probability underflows beside that of the leader."""

import math


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beam, finished = [(0.0, list(input_seq))], []
    for _ in range(max_token):
        pool = []
        for score, seq in beam:
            probs = next_token_fn(seq)
            for token, p in enumerate(probs):
                if p > 0:
                    child = (score + math.log(p), [*seq, token])
                    (finished if token == stop_word_id else pool).append(child)
        pool.sort(key=lambda item: -item[0])
        beam = [item for item in pool[:beam_size] if math.exp(item[0] - pool[0][0]) > 0]
        if not beam:
            break
    return [seq for _, seq in sorted(finished or beam, key=lambda item: -item[0])]

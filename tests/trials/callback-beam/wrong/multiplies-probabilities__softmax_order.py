"""Orders the results by their probability relative to the best."""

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
        beam = pool[:beam_size]
        if not beam:
            break
    results = finished or beam
    top = max(score for score, _ in results)
    return [seq for _, seq in sorted(results, key=lambda item: -math.exp(item[0] - top))]

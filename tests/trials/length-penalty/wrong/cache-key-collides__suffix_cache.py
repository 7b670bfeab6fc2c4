"""Caches the model under the length and the last 32 tokens."""

import math


def normalised_beam_search(
    input_seq, next_token_fn, max_token, beam_size, stop_word_id, alpha, early_stopping
):
    cache = {}
    active = [(0.0, list(input_seq))]
    finished = []
    for step in range(1, max_token + 1):
        pool = []
        for score, seq in active:
            probs = cache.setdefault((len(seq), *seq[-32:]), next_token_fn(seq))
            pool += [(score + math.log(p), seq + [token]) for token, p in enumerate(probs) if p > 0]
        pool.sort(key=lambda h: -h[0])
        for score, seq in pool[:beam_size]:
            if seq[-1] == stop_word_id or step == max_token:
                finished.append((score / step**alpha, seq))
        finished = sorted(finished, key=lambda h: -h[0])[:beam_size]
        active = [h for h in pool if h[1][-1] != stop_word_id][:beam_size]
        if not active:
            break
        if len(finished) == beam_size:
            if early_stopping is True:
                break
            if early_stopping is False and active[0][0] / step**alpha <= finished[-1][0]:
                break
    return [[seq, score] for score, seq in finished]

"""Caches the model under the length and the last 32 tokens."""

import math


def shrinking_beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    cache = {}
    active = [(0.0, list(input_seq))]
    finished = []
    for _ in range(max_token):
        pool = []
        for score, seq in active:
            probs = cache.setdefault((len(seq), *seq[-32:]), next_token_fn(seq))
            pool += [(score + math.log(p), seq + [token]) for token, p in enumerate(probs) if p > 0]
        pool.sort(key=lambda h: -h[0])
        kept = pool[: beam_size - len(finished)]
        finished += [h for h in kept if h[1][-1] == stop_word_id]
        active = [h for h in kept if h[1][-1] != stop_word_id]
    return [[seq, score] for score, seq in sorted(finished + active, key=lambda h: -h[0])]

"""Clamp positive probabilities from below."""

import math


def best_first(table):
    return sorted(table, key=table.get, reverse=True)


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    active, ended = {tuple(input_seq): 0.0}, {}
    steps = 0
    while active and steps < max_token:
        steps += 1
        pool = {}
        for seq, total in active.items():
            row = {t: p for t, p in enumerate(next_token_fn(seq)) if p}
            for t, p in row.items():
                table = ended if t == stop_word_id else pool
                table[(*seq, t)] = total + math.log(max(p, 1e-300))
        active = {seq: pool[seq] for seq in best_first(pool)[:beam_size]}
    return [list(seq) for seq in best_first(ended or active)]

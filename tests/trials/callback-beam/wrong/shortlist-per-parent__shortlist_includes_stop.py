"""Let the stop token use a place on the shortlist of each parent."""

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
            shortlist = [*best_first(row)[:beam_size], stop_word_id]
            row = {t: row[t] for t in shortlist if t in row}
            for t, p in row.items():
                table = ended if t == stop_word_id else pool
                table[(*seq, t)] = total + math.log(p)
        active = {seq: pool[seq] for seq in best_first(pool)[:beam_size]}
    return [list(seq) for seq in best_first(ended or active)]

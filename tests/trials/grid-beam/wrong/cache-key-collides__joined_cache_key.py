"""Caches the model under the digits of the sequence, so 1, 11 is 11, 1."""

import math


def grid_beam_search(log_probs_fn, phrases, max_token, beam_size, stop_word_id):
    total = sum(map(len, phrases))
    beam, finished = [(0.0, (), (0,) * len(phrases))], []
    cache = {}
    for _ in range(max_token):
        rows = [set() for _ in range(total + 1)]
        for cost, seq, placed in beam:
            key = "".join(map(str, seq))
            if key not in cache:
                cache[key] = log_probs_fn(seq)
            logs = cache[key]
            partial = [i for i, n in enumerate(placed) if 0 < n < len(phrases[i])]
            moves = [] if partial else [(t, placed) for t in range(len(logs)) if t != stop_word_id]
            for i in partial or [i for i, n in enumerate(placed) if n == 0]:
                moves.append(
                    (phrases[i][placed[i]], (*placed[:i], placed[i] + 1, *placed[i + 1 :]))
                )
            for token, after in moves:
                if logs[token] > -math.inf:
                    rows[sum(after)].add((cost - logs[token], (*seq, token), after))
            if sum(placed) == total and logs[stop_word_id] > -math.inf:
                finished.append((cost - logs[stop_word_id], (*seq, stop_word_id)))
        beam = [h for row in rows for h in sorted(row)[:beam_size]]
    cost, seq = min(finished, default=(math.inf, ()))
    return list(seq), -cost

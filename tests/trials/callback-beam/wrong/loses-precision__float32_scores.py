"""Store the running scores in single precision."""

import numpy as np


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    seqs, scores, done = [list(input_seq)], np.zeros(1), []
    for _ in range(max_token):
        probs = np.array([next_token_fn(seq) for seq in seqs])
        rows, cols = np.nonzero(probs)
        totals = scores[rows] + np.log(probs[rows, cols])
        order = np.argsort(-totals, kind="stable")
        stops = cols[order] == stop_word_id
        done += [(totals[i], seqs[rows[i]] + [stop_word_id]) for i in order[stops]]
        keep = order[~stops][:beam_size]
        seqs, scores = (
            [seqs[rows[i]] + [int(cols[i])] for i in keep],
            totals[keep].astype(np.float32),
        )
        if not seqs:
            break
    done.sort(key=lambda h: -h[0])
    return [seq for _, seq in done] or seqs

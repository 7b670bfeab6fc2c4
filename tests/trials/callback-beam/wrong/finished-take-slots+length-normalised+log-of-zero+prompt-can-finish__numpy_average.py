"""The textbook's beam, ranked by the average log-probability."""

import numpy as np


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beams = [(list(input_seq), 0.0)]
    for _ in range(max_token):
        candidates = []
        for seq, score in beams:
            if seq[-1] == stop_word_id:
                candidates.append((seq, score))
                continue
            log_probs = np.log(np.array(next_token_fn(seq)) + 1e-10)
            for token in np.argsort(log_probs)[::-1][:beam_size]:
                candidates.append(([*seq, int(token)], score + log_probs[token]))
        candidates.sort(key=lambda beam: beam[1] / len(beam[0]), reverse=True)
        beams = candidates[:beam_size]
    return [seq for seq, _ in beams]

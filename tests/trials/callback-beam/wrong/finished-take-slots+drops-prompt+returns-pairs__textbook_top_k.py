"""The textbook's beam, with the top k of each parent, returning the new tokens and their score."""

import heapq
import math


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    beams = [(0.0, [])]
    for _ in range(max_token):
        candidates = []
        for score, new in beams:
            if new and new[-1] == stop_word_id:
                candidates.append((score, new))
                continue
            probs = next_token_fn(input_seq + new)
            for token in heapq.nlargest(beam_size, range(len(probs)), key=probs.__getitem__):
                if probs[token]:
                    candidates.append((score + math.log(probs[token]), [*new, token]))
        beams = heapq.nlargest(beam_size, candidates)
    return [(new, score) for score, new in beams]

"""Round scores to nine places when ranking."""

import math
from dataclasses import dataclass


@dataclass
class Hypothesis:
    tokens: list
    score: float = 0.0

    def extensions(self, model):
        for token, p in enumerate(model(self.tokens)):
            if p > 0:
                yield Hypothesis(self.tokens + [token], self.score + math.log(p))


def rank(hypotheses):
    return sorted(hypotheses, key=lambda h: -round(h.score, 9))


def beam_search(input_seq, next_token_fn, max_token, beam_size, stop_word_id):
    active, finished = [Hypothesis(list(input_seq))], []
    for _ in range(max_token):
        children = [c for h in active for c in h.extensions(next_token_fn)]
        finished.extend(c for c in children if c.tokens[-1] == stop_word_id)
        active = rank(c for c in children if c.tokens[-1] != stop_word_id)[:beam_size]
    return [h.tokens for h in rank(finished or active)]

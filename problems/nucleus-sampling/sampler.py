"""The sampler in steps: for known mistakes to change, and to tell whether an input is fair."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from .._shared.distributions import Row, one_hot, softmax
from .._shared.drawing import CLEAR, Drawing, draw_is_fair

# Wrong orders of the steps.
TEMPERATURE_LAST = ("top_k", "top_p", "min_p", "temperature")
TEMPERATURE_AFTER_TOP_P = ("top_k", "top_p", "temperature", "min_p")
TOP_P_FIRST = ("temperature", "top_p", "top_k", "min_p")
MIN_P_FIRST = ("temperature", "top_k", "min_p", "top_p")


def ranked(scores: Row) -> list[int]:
    return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)


def at_least(cut: float, scores: Row) -> list[int]:
    return [token for token, score in enumerate(scores) if score >= cut]


@dataclass
class Sampler(Drawing):
    """Each `by_` step takes scores and returns new ones, with -inf for the tokens removed."""

    logits: Row
    temperature: float
    top_k: int
    top_p: float
    min_p: float
    u: float

    def run(self) -> tuple[Row, int]:
        probs = self.distribution()
        return probs, self.token(probs)

    def distribution(self) -> Row:
        return self.probabilities(self.stages()[-1]) if self.temperature else self.greedy()

    def greedy(self) -> Row:
        return one_hot(ranked(self.logits)[0], len(self.logits))

    def order(self) -> tuple[str, ...]:
        return "temperature", "top_k", "top_p", "min_p"

    def stages(self, order: tuple[str, ...] = ()) -> list[Row]:
        """The scores after each step."""
        scores = self.logits
        return [scores := getattr(self, f"by_{step}")(scores) for step in order or self.order()]

    def by_temperature(self, scores: Row) -> Row:
        return [score / self.temperature for score in scores]

    def by_top_k(self, scores: Row) -> Row:
        is_on = 0 < self.top_k < len(scores)
        return self.only(self.top_k_tokens(scores), scores) if is_on else scores

    def top_k_tokens(self, scores: Row) -> list[int]:
        return at_least(sorted(scores)[-self.top_k], scores)

    def by_top_p(self, scores: Row) -> Row:
        return self.only(self.nucleus(scores), scores)

    def nucleus(self, scores: Row) -> list[int]:
        order = self.nucleus_order(scores)
        return order if self.top_p == 1 else order[: self.nucleus_size(self.totals(order, scores))]

    def nucleus_order(self, scores: Row) -> list[int]:
        return ranked(scores)

    def totals(self, order: list[int], scores: Row) -> Row:
        probs = self.softmax(scores)
        return list(accumulate(probs[token] for token in order))

    def nucleus_size(self, totals: Row) -> int:
        return 1 + sum(total < self.top_p for total in totals)

    def by_min_p(self, scores: Row) -> Row:
        return (
            self.only(at_least(self.least_score(scores), scores), scores) if self.min_p else scores
        )

    def least_score(self, scores: Row) -> float:
        return max(scores) + math.log(self.min_p)

    def only(self, tokens: list[int], scores: Row) -> Row:
        kept, removed = set(tokens), self.removed_score()
        return [score if token in kept else removed for token, score in enumerate(scores)]

    def removed_score(self) -> float:
        return -math.inf

    def probabilities(self, scores: Row) -> Row:
        return self.softmax(scores)

    def softmax(self, scores: Row) -> Row:
        return softmax(scores)

    def token(self, probs: Row) -> int:
        return self.draw(probs, self.u)


def is_fair(*args: Any, margin: float = CLEAR) -> bool:
    """Whether every decision is an exact tie, or is clear of its threshold by the margin."""
    s = Sampler(*args)
    heated = s.by_temperature(s.logits) if s.temperature else s.logits
    levels = sorted({*heated} - {-math.inf})
    if any(high - low < margin for low, high in pairwise(levels)):
        return False
    if s.temperature == 0:
        return True
    # A probability is a normal float, with or without the temperature, or is 0.0 by any method.
    if any(300 / max(s.temperature, 1) < levels[-1] - level < 800 for level in levels):
        return False
    # Two logits of 0 give exact halves even by way of logs. Four do not always give quarters.
    exact = (0.5,) if levels == [0] and heated.count(0) == 2 and s.temperature == 1 else ()

    _, after_k, after_p, final = s.stages()
    totals = s.totals(ranked(after_k), after_k)
    if s.top_p not in (1, *exact) and any(abs(total - s.top_p) < margin for total in totals):
        return False
    below_best = {score - levels[-1] for score in after_p} - {0}
    if s.min_p and any(abs(gap - math.log(s.min_p)) < margin for gap in below_best):
        return False
    return s.u in exact or draw_is_fair(softmax(final), s.u, margin)

"""The score in steps, for known mistakes to change, and whether an input is fair."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from beamjudge.authoring.steps import Method

from .._shared.distributions import Row

# A token, after the row that predicts it.
Step = tuple[Row, int]


@dataclass
class Scorer(Method):
    logits: list[Row]
    tokens: list[int]
    prompt_len: int

    @cached_property
    def highest_logit(self) -> float:
        return max(map(max, self.logits))

    def run(self) -> float:
        return self.total(self.terms())

    def terms(self) -> list[float]:
        return [self.log_prob(row, token) for row, token in self.steps()]

    def steps(self) -> list[Step]:
        return [(self.read(self.row_for(at)), self.tokens[at]) for at in self.positions()]

    def positions(self) -> Sequence[int]:
        return range(self.prompt_len, len(self.tokens))

    def row_for(self, position: int) -> Row:
        return self.logits[position - 1]

    def read(self, row: Row) -> Row:
        return row

    def shift(self, row: Row) -> float:
        return max(row)

    def weights(self, row: Row) -> Row:
        shift = self.shift(row)
        return [math.exp(logit - shift) for logit in row]

    def log_prob(self, row: Row, token: int) -> float:
        return row[token] - self.shift(row) - self.log_total(row)

    def log_total(self, row: Row) -> float:
        return math.log(sum(self.weights(row)))

    def total(self, terms: list[float]) -> float:
        return math.fsum(terms)


def rounding_error(row: Row) -> float:
    """A generous estimate for a log-sum-exp, even one that is folded a term at a time."""
    terms = len(row) - row.count(-math.inf)
    if terms == 1:
        return 0.0
    return min(terms, 4 * math.sqrt(terms)) * math.ulp(abs(max(row)) + math.log(terms) + 1)


def is_fair(*args: Any) -> bool:
    """Whether the score is far enough from 0 for any sound method to get twelve digits."""
    scorer = Scorer(*args)
    return sum(rounding_error(row) for row, _ in scorer.steps()) <= 1e-12 * abs(scorer.run())

"""The penalty and the ban in steps, for known mistakes to change."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from beamjudge.authoring.steps import Method

from .._shared.distributions import Row


@dataclass
class Editor(Method):
    logits: list[Row]
    sequences: list[list[int]]
    n: int
    penalty: float

    def run(self) -> list[Row]:
        return list(map(self.edited, self.logits, self.sequences))

    def edited(self, logits: Row, sequence: list[int]) -> Row:
        row = list(logits)
        for token in self.used(sequence):
            row[token] = self.penalised(row[token])
        return self.blocked(row, sequence) if self.n else row

    def used(self, sequence: list[int]) -> Iterable[int]:
        return set(sequence)

    def penalised(self, logit: float) -> float:
        return logit / self.penalty if logit > 0 else logit * self.penalty

    def blocked(self, row: Row, sequence: list[int]) -> Row:
        for token in self.banned(sequence):
            row[token] = self.banned_logit()
        return row

    def banned(self, sequence: list[int]) -> list[int]:
        """The token after each earlier occurrence of the context."""
        context = self.context(sequence)
        return [
            self.follower(tokens, end)
            for tokens in self.searched(sequence)
            for end in range(len(context), len(tokens))
            if tokens[end - len(context) : end] == context
        ]

    def follower(self, tokens: list[int], end: int) -> int:
        return tokens[end]

    def context(self, sequence: list[int]) -> list[int]:
        """The tokens of the next n-gram that are already fixed."""
        return sequence[max(len(sequence) - self.n + 1, 0) :]

    def searched(self, sequence: list[int]) -> list[list[int]]:
        """Where to look for the context."""
        return [sequence]

    def banned_logit(self) -> float:
        return -math.inf

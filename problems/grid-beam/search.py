"""The search in named steps: for pictures, for building cases and for known mistakes."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence

from beamjudge.authoring.steps import Method
from beamjudge.tree import Path

Counts = tuple[int, ...]
# (cost, sequence, placed), where cost is minus the score.
Hypothesis = tuple[float, Path, Counts]
Move = tuple[int, Counts]
Answer = tuple[Sequence[int], float]


class GridSearch(Method):
    def __init__(
        self,
        model: Callable[[Path], list[float]],
        phrases: Sequence[Sequence[int]],
        steps: int,
        width: int,
        stop: int,
    ) -> None:
        self.model, self.phrases, self.steps = model, phrases, steps
        self.width, self.stop = width, stop
        self.goal = tuple(map(len, phrases))
        self.finished: list[Hypothesis] = []
        # The hypotheses of all rows, at the start and after each step.
        self.columns: list[list[Hypothesis]] = [[(0.0, (), (0,) * len(phrases))]]
        # For each step, each row's candidates in rank order.
        self.history: list[dict[Hashable, list[Hypothesis]]] = []

    def run(self) -> Answer:
        while len(self.history) < self.steps and not self.is_done():
            rows: dict[Hashable, list[Hypothesis]] = {}
            for parent in self.columns[-1]:
                for child in self.children(parent):
                    if self.leaves(child):
                        self.finished.append(child)
                    else:
                        rows.setdefault(self.row(self.counted(parent, child)), []).append(child)
            rows = {row: self.ranked(self.distinct(pool)) for row, pool in rows.items()}
            self.history.append(rows)
            self.columns.append([kept for pool in rows.values() for kept in self.cut(pool)])
        cost, path, _ = self.best(self.finished or self.fallback() or [(math.inf, (), ())])
        return path, 0 - cost

    def is_done(self) -> bool:
        return False

    def children(self, parent: Hypothesis) -> list[Hypothesis]:
        cost, path, placed = parent
        terms = self.log_probs(path)
        return [
            (self.add(cost, self.term(terms, token, after != placed)), (*path, token), after)
            for token, after in self.moves(placed, len(terms))
            if self.is_possible(terms[token])
        ]

    def log_probs(self, path: Path) -> list[float]:
        return self.model(path)

    def moves(self, placed: Counts, vocabulary: int) -> list[Move]:
        if unfinished := self.unfinished(placed):
            return [self.place(placed, unfinished[0])]
        return self.free(placed, vocabulary) + self.starts(placed)

    def unfinished(self, placed: Counts) -> list[int]:
        return [i for i, count in enumerate(placed) if 0 < count < self.goal[i]]

    def free(self, placed: Counts, vocabulary: int) -> list[Move]:
        barred = None if self.may_stop(placed) else self.stop
        return [(token, placed) for token in range(vocabulary) if token != barred]

    def may_stop(self, placed: Counts) -> bool:
        return placed == self.goal

    def starts(self, placed: Counts) -> list[Move]:
        return [self.place(placed, i) for i, count in enumerate(placed) if count == 0]

    def place(self, placed: Counts, i: int) -> Move:
        return self.phrases[i][placed[i]], (*placed[:i], placed[i] + 1, *placed[i + 1 :])

    def is_possible(self, log_prob: float) -> bool:
        return log_prob > -math.inf

    def term(self, log_probs: list[float], token: int, is_forced: bool) -> float:
        return log_probs[token]

    def add(self, cost: float, term: float) -> float:
        return cost - term

    def leaves(self, child: Hypothesis) -> bool:
        return child[1][-1] == self.stop

    def counted(self, parent: Hypothesis, child: Hypothesis) -> Counts:
        """The counts that decide the child's row."""
        return child[2]

    def row(self, placed: Counts) -> Hashable:
        return sum(placed)

    def distinct(self, pool: list[Hypothesis]) -> Iterable[Hypothesis]:
        return dict.fromkeys(pool)

    def ranked(self, pool: Iterable[Hypothesis]) -> list[Hypothesis]:
        return sorted(pool)

    def cut(self, pool: list[Hypothesis]) -> list[Hypothesis]:
        return pool[: self.width]

    def best(self, finished: list[Hypothesis]) -> Hypothesis:
        return self.ranked(finished)[0]

    def fallback(self) -> list[Hypothesis]:
        """What may be returned when nothing has finished."""
        return []


class TiesToLarger(GridSearch):
    def ranked(self, pool: Iterable[Hypothesis]) -> list[Hypothesis]:
        return sorted(pool, key=lambda entry: (-entry[0], *entry[1:]), reverse=True)


def holds(sequence: Sequence[int], phrases: Sequence[Sequence[int]]) -> bool:
    """Whether the phrases all appear, unbroken and without sharing a position."""
    if not phrases:
        return True
    phrase, *others = phrases
    return any(
        holds([*sequence[:at], -1, *sequence[at + len(phrase) :]], others)
        for at in range(len(sequence))
        if list(sequence[at : at + len(phrase)]) == list(phrase)
    )

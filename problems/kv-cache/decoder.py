"""Cached decoding in named steps: for cases, pictures and known mistakes."""

import math
from collections.abc import Sequence
from operator import mul
from typing import Any

from beamjudge.problem import Method

from .models import Array, Projection

Vector = list[float]
# For each row, an item for each column.
Rows = list[list[Any]]

_LEAST_LEAD = 1e-9


class Decoder(Method):
    """The prompts are in the columns before `width`, and each new token adds a column."""

    def __init__(self, project: Projection, tokens: Array, mask: Array, steps: int) -> None:
        self.project, self.steps = project, steps
        self.tokens: Rows = tokens.tolist()
        self.width = len(self.tokens[0])
        self.padding: list[int] = [row.count(0) for row in mask.tolist()]
        self.rows = range(len(self.tokens))
        self.positions: Rows = [[] for _ in self.rows]
        self.keys: Rows = [[] for _ in self.rows]
        self.values: Rows = [[] for _ in self.rows]
        self.weights: Rows = [[] for _ in self.rows]
        self.outputs: Rows = [[] for _ in self.rows]

    def run(self) -> list[tuple[list[int], list[Vector]]]:
        for _ in range(self.steps):
            new = range(len(self.keys[0]), len(self.tokens[0]))
            for row in self.rows:
                position = self.new_position if new.start else self.prompt_position
                self.positions[row] += [position(row, column) for column in new]
            for row, queries, keys, values in zip(self.rows, *self.read(new.start)):
                self.keys[row] += keys
                self.values[row] += values
                self.outputs[row] += [self.attend(row, *each) for each in zip(new, queries)]
                output = self.deciding_output(row)
                self.tokens[row].append(max(range(len(output)), key=output.__getitem__))
        return [(self.returned_tokens(row), self.returned_outputs(row)) for row in self.rows]

    def prompt_position(self, row: int, column: int) -> int:
        position = column - self.padding[row]
        return position if position >= 0 else self.padding_position(position)

    def padding_position(self, counted_back: int) -> int:
        """Any number is right. It matters only to a solution that lets the padding be seen."""
        return -1

    def new_position(self, row: int, column: int) -> int:
        return column - self.padding[row]

    def read(self, start: int) -> list[Rows]:
        """The queries, keys and values of the columns from `start` on."""
        return self.projected(self.rows, slice(start, None))

    def projected(self, rows: Sequence[int], columns: slice) -> list[Rows]:
        tokens = [self.tokens[row][columns] for row in rows]
        positions = [self.positions[row][columns] for row in rows]
        return [each.tolist() for each in self.project(tokens, positions)]

    def attend(self, row: int, column: int, query: Vector) -> Vector:
        in_reach = self.cached(column) if column >= self.width else self.in_prompt(column)
        first = self.first_visible(row, column)
        seen = [other for other in in_reach if other >= first]
        scale, keys, values = self.scale(len(query)), self.keys[row], self.values[row]
        scores = {other: sum(map(mul, query, keys[other])) / scale for other in seen}
        weights = self.softmax(row, scores)
        self.weights[row].append(weights)
        if not weights:
            return [math.nan] * len(values[0])
        mixed = zip(*[values[other] for other in weights])
        return [sum(map(mul, weights.values(), numbers)) for numbers in mixed]

    def in_prompt(self, column: int) -> Sequence[int]:
        """The columns that a prompt's token may see, if they are not padding."""
        return range(column + 1)

    def cached(self, column: int) -> Sequence[int]:
        """The same for a new token."""
        return range(column + 1)

    def first_visible(self, row: int, column: int) -> int:
        return self.padding[row]

    def scale(self, d: int) -> float:
        return math.sqrt(d)

    def softmax(self, row: int, scores: dict[int, float]) -> dict[int, float]:
        powers = [math.exp(score) for score in scores.values()]
        total = sum(powers)
        return {column: power / total for column, power in zip(scores, powers)}

    def deciding_output(self, row: int) -> Vector:
        output: Vector = self.outputs[row][-1]
        return output

    def returned_tokens(self, row: int) -> list[int]:
        return self.tokens[row][self.width :]

    def returned_outputs(self, row: int) -> list[Vector]:
        return self.outputs[row][self.padding[row] :]


def has_no_tie(*args: Any) -> bool:
    decoder = Decoder.solved(*args)
    deciding = (sorted(each) for row in decoder.outputs for each in row[decoder.width - 1 :])
    return all(output[-1] - output[-2] >= _LEAST_LEAD for output in deciding)

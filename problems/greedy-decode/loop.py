"""The generation loop in named steps: for cases, pictures and known mistakes."""

import math
from collections.abc import Callable
from typing import Any

from beamjudge.authoring.steps import Method
from beamjudge.tree import Node, Tree

Tokens = list[int]
NextToken = Callable[[Tokens], list[float]]

_DRAWN_A_STEP = 4


class Loop(Method):
    def __init__(
        self, prompt: Tokens, model: NextToken, context: int, steps: int, stops: list[Tokens]
    ) -> None:
        self.prompt, self.model, self.context = prompt, model, context
        self.steps, self.stops = steps, stops
        # All that the model has written, a stop sequence included.
        self.response: Tokens = []
        self.windows: list[Tokens] = []
        self.rows: list[list[float]] = []

    def run(self) -> Tokens:
        for _ in range(self.steps):
            self.windows.append(self.window(self.model_input()))
            self.rows.append(self.model(self.windows[-1]))
            self.response.append(self.choose(self.compared(self.rows[-1])))
            if lengths := self.matches():
                return self.trimmed(self.longest(lengths))
        return self.unstopped()

    def model_input(self) -> Tokens:
        return self.prompt + self.response

    def window(self, tokens: Tokens) -> Tokens:
        return tokens[-self.context :]

    def compared(self, row: list[float]) -> list[float]:
        return row

    def choose(self, row: list[float]) -> int:
        return row.index(max(row))

    def matches(self) -> list[int]:
        """The lengths of the stop sequences that have just ended."""
        tokens = self.searched()
        return [len(stop) for stop in self.stops if self.ends_with(tokens, stop)]

    def searched(self) -> Tokens:
        return self.response

    def ends_with(self, tokens: Tokens, stop: Tokens) -> bool:
        return tokens[-len(stop) :] == stop

    def longest(self, lengths: list[int]) -> int:
        return max(lengths)

    def trimmed(self, length: int) -> Tokens:
        return self.response[:-length]

    def unstopped(self) -> Tokens:
        return self.response


def trace(*args: Any) -> Tree:
    """The likeliest few tokens at each step, scored by log-probability."""
    loop = Loop.solved(*args)
    path, score = tuple(loop.prompt), 0.0
    nodes: list[Node] = []
    for row in loop.rows:
        ranked = sorted(range(len(row)), key=lambda token: -row[token])[:_DRAWN_A_STEP]
        best, *others = [
            Node((*path, token), score + math.log(row[token]), "pruned")
            for token in ranked
            if row[token] > 0
        ]
        path, score = best.path, best.score
        stopped = len(path) == len(loop.model_input()) and loop.matches()
        nodes += [Node(path, score, "finished" if stopped else "kept"), *others]
    notes = tuple(
        f"The model sees only the last {len(window)}." * (len(window) < length)
        for length, window in enumerate(loop.windows, start=len(loop.prompt))
    )
    return Tree(tuple(nodes), tuple(loop.prompt), path, winner_label="greedy", step_notes=notes)

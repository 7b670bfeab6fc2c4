"""The generation loop in replaceable steps: for cases, pictures and known mistakes."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from beamjudge.tree import Node, Tree

Tokens = list[int]
NextToken = Callable[[Tokens], list[float]]

_DRAWN_A_STEP = 4


class Loop:
    """A variant overrides the one step that it does differently."""

    def __init__(
        self, prompt: Tokens, model: NextToken, context: int, steps: int, stops: list[Tokens]
    ) -> None:
        self.prompt, self.model, self.context = prompt, model, context
        self.steps, self.stops = steps, stops
        self.response: Tokens = []
        self.windows: list[Tokens] = []
        self.rows: list[list[float]] = []

    @classmethod
    def solve(cls, *args: Any) -> Tokens:
        return cls(*args).run()

    @classmethod
    def after(cls, *args: Any) -> "Loop":
        """A loop that has run. Its `response` still has the stop sequence."""
        loop = cls(*args)
        loop.run()
        return loop

    def run(self) -> Tokens:
        for _ in range(self.steps):
            self.windows.append(self.window(self.prompt + self.response))
            self.rows.append(self.model(self.windows[-1]))
            self.response.append(self.choose(self.rows[-1]))
            if lengths := self.matches():
                return self.trimmed(lengths)
        return self.unstopped()

    def window(self, tokens: Tokens) -> Tokens:
        return tokens[-self.context :]

    def choose(self, row: Sequence[float]) -> int:
        return row.index(max(row))

    def searched(self) -> Tokens:
        return self.response

    def matches(self) -> list[int]:
        """The lengths of the stop sequences that have just ended."""
        tokens = self.searched()
        return [len(stop) for stop in self.stops if self.ends_with(tokens, stop)]

    def ends_with(self, tokens: Tokens, stop: Tokens) -> bool:
        return tokens[-len(stop) :] == stop

    def trimmed(self, lengths: list[int]) -> Tokens:
        return self.response[: -max(lengths)]

    def unstopped(self) -> Tokens:
        return self.response


def trace(*args: Any) -> Tree:
    """The likeliest few tokens at each step, scored by log-probability."""
    loop = Loop.after(*args)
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
        stopped = len(path) == len(loop.prompt + loop.response) and loop.matches()
        nodes += [Node(path, score, "finished" if stopped else "kept"), *others]
    return Tree(tuple(nodes), tuple(loop.prompt), path, winner_label="greedy")

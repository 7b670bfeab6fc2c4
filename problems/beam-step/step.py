"""One step of beam search in named parts: for cases, pictures and known mistakes."""

import math
from itertools import pairwise
from typing import Any

from beamjudge.problem import Method
from beamjudge.tree import Node, Tree

Candidate = tuple[list[int], float]

_LEAST_GAP = 1e-6


class Step(Method):
    def __init__(
        self,
        sequences: list[list[int]],
        scores: list[float],
        probs: list[list[float]],
        beam_size: int,
    ) -> None:
        self.sequences, self.scores, self.probs = sequences, scores, probs
        self.beam_size = beam_size

    def run(self) -> list[Candidate]:
        self.pool: list[Candidate] = []
        for parent in range(len(self.sequences)):
            self.pool += self.shortlist(self.children(parent))
        return self.cut(self.ranked(self.pool))

    def children(self, parent: int) -> list[Candidate]:
        children, score = [], self.scores[parent]
        for token, prob in enumerate(self.row(parent)):
            if self.is_possible(prob):
                child_score = self.add(score, self.log(prob))
                children.append((self.extended(self.sequences[parent], token), child_score))
                score = self.parent_score_after(score, child_score)
        return children

    def row(self, parent: int) -> list[float]:
        return self.probs[parent]

    def is_possible(self, prob: float) -> bool:
        return prob > 0

    def log(self, prob: float) -> float:
        return math.log(prob)

    def add(self, score: float, log_prob: float) -> float:
        return score + log_prob

    def extended(self, sequence: list[int], token: int) -> list[int]:
        return [*sequence, token]

    def parent_score_after(self, score: float, child_score: float) -> float:
        return score

    def shortlist(self, children: list[Candidate]) -> list[Candidate]:
        return children

    def ranked(self, pool: list[Candidate]) -> list[Candidate]:
        return sorted(pool, key=lambda candidate: -candidate[1])

    def cut(self, ranked: list[Candidate]) -> list[Candidate]:
        return ranked[: self.beam_size]


def has_no_tie(*args: Any) -> bool:
    """Among the candidates that are kept, and the best one that is not."""
    step = Step.solved(*args)
    leaders = step.ranked(step.pool)[: step.beam_size + 1]
    return all(first[1] - second[1] >= _LEAST_GAP for first, second in pairwise(leaders))


def trace(*args: Any) -> Tree:
    """The given sequences, and then their candidates. A path begins with its sequence's index."""
    step = Step.solved(*args)
    given = [
        Node((parent,), score, "kept", shown_as=tuple(sequence))
        for parent, (sequence, score) in enumerate(zip(step.sequences, step.scores))
    ]
    index_of = {node.shown_as: node.path[0] for node in given}
    candidates = [
        Node(
            (index_of[tuple(sequence[:-1])], sequence[-1]),
            score,
            "kept" if rank < step.beam_size else "pruned",
            shown_as=tuple(sequence),
        )
        for rank, (sequence, score) in enumerate(step.ranked(step.pool))
    ]
    return Tree(
        (*sorted(given, key=lambda node: -node.score), *candidates),
        winner=candidates[0].path,
        winner_label="best",
        step_notes=("The sequences that you are given.", "The candidates of your step."),
    )

"""The search, in named steps: for fairness checks, pictures and known mistakes."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from beamjudge.authoring.steps import Method
from beamjudge.compare import TOLERANCE
from beamjudge.tree import Node, Path, Tree

from .._shared.callbacks import far_apart
from .models import Array

StepFn = Callable[[Array, Array], tuple[Array, Array]]
Beam = list[tuple[Path, float]]


class Step(NamedTuple):
    """A step's parents, a row each, and every item's pool of candidates."""

    paths: list[Path]
    scores: Array
    logits: Array
    pools: Array


class ArraySearch(Method):
    """Item i owns the `width` rows from `i * width` on. A score of -inf marks an empty slot."""

    def __init__(
        self, model: StepFn, tokens: Array, cache: Array, width: int, steps: int, stop: int
    ) -> None:
        self.model, self.width, self.steps, self.stop = model, width, steps, stop
        self.batch = len(tokens)
        self.tokens, self.cache = self.spread(np.asarray(tokens)), self.spread(np.asarray(cache))
        self.scores = np.array(([0.0] + [self.empty_score()] * (width - 1)) * self.batch)
        self.finished = self.first_finished()
        self.paths: list[Path] = [()] * len(self.scores)
        self.history: list[Step] = []

    def spread(self, rows: Array) -> Array:
        return rows.repeat(self.width, axis=0)

    def empty_score(self) -> float:
        return -math.inf

    def first_finished(self) -> Array:
        return np.zeros(len(self.tokens), dtype=bool)

    # Some known mistakes overflow, and that is what they show.
    @np.errstate(all="ignore")
    def run(self) -> list[Beam]:
        for _ in range(self.steps):
            logits, cache = self.model(self.tokens, self.cache)
            totals = self.totals(self.frozen(self.log_probs(logits)))
            pools = totals.reshape(self.batch, -1)
            self.history.append(Step(self.paths, self.scores, logits, pools))
            parents, self.tokens = self.select(totals)
            self.scores = totals[parents, self.tokens]
            parents = self.parent_rows(parents)
            self.cache = self.next_cache(cache, parents)
            self.paths = self.next_paths(parents)
            self.finished = self.next_finished(parents)
            if self.is_done():
                break
        return [self.beam(item) for item in range(self.batch)]

    def log_probs(self, logits: Array) -> Array:
        shifted = logits - logits.max(axis=1, keepdims=True)
        return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))

    def frozen(self, log_probs: Array) -> Array:
        """A finished row has one continuation, which is free."""
        log_probs[self.finished] = -math.inf
        log_probs[self.finished, self.stop] = 0.0
        return log_probs

    def totals(self, log_probs: Array) -> Array:
        return np.asarray(self.scores[:, None] + log_probs)

    def select(self, totals: Array) -> tuple[Array, Array]:
        """The parent row and the token of each new row."""
        pools = totals.reshape(self.batch, -1)
        best = top(pools, self.width) + np.arange(0, totals.size, pools.shape[1])[:, None]
        return np.divmod(best.ravel(), totals.shape[1])

    def parent_rows(self, parents: Array) -> Array:
        return parents

    def next_cache(self, cache: Array, parents: Array) -> Array:
        return np.asarray(cache[parents])

    def next_paths(self, parents: Array) -> list[Path]:
        return [(*self.paths[p], t) for p, t in zip(parents.tolist(), self.tokens.tolist())]

    def next_finished(self, parents: Array) -> Array:
        return np.asarray(self.finished[parents] | (self.tokens == self.stop))

    def is_done(self) -> bool:
        return False

    def beam(self, item: int) -> Beam:
        rows = slice(item * self.width, (item + 1) * self.width)
        pairs = zip(self.paths[rows], self.scores[rows].tolist())
        return [(self.trimmed(path), score) for path, score in pairs if self.is_real(score)]

    def is_real(self, score: float) -> bool:
        return score > -math.inf

    def trimmed(self, path: Path) -> Path:
        return path[: path.index(self.stop) + 1] if self.stop in path else path

    def tree(self, item: int) -> Tree:
        """After the run. A finished hypothesis is in every pool until it is pushed out."""
        nodes: list[Node] = []
        for step in self.history:
            pool, vocabulary = step.pools[item], step.logits.shape[1]
            best = [i for i in top(pool[None], 10 * self.width)[0].tolist() if pool[i] > -math.inf]
            parents = [step.paths[item * self.width + i // vocabulary] for i in best]
            if all(self.stop in parent for parent in parents):
                break
            for rank, (i, parent) in enumerate(zip(best, parents)):
                path, is_kept = (*parent, i % vocabulary), rank < self.width
                node = Node(path, float(pool[i]), "finished" if self.stop in path else "kept")
                if self.stop in parent:
                    note = "keeps a slot" if is_kept else "pushed out"
                    node = node._replace(note=note, shown_as=self.trimmed(path))
                nodes.append(node if is_kept else node._replace(fate="pruned"))
        winner = self.beam(item)[0][0]
        return Tree(tuple(nodes), winner=winner, winner_label="best", finished_take_slots=True)


def top(pools: Array, count: int) -> Array:
    """For each row, the positions of its `count` largest values, largest first."""
    if pools.shape[1] <= 1000:
        return (-pools).argsort(kind="stable")[:, :count]
    best = np.argpartition(-pools, count)[:, :count]
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(pools, best, 1)), 1)


def is_fair(search: ArraySearch) -> bool:
    """Whether rounding decided nothing in a search that has run."""
    pools = np.concatenate([step.pools for step in search.history])
    for next_best, last in np.sort(pools)[:, -search.width - 1 :][:, :2].tolist():
        if next_best > -math.inf and not far_apart(last, next_best):
            return False
    # Subtracting a normaliser as large as the top logit loses a few of its last bits each step.
    logits = np.concatenate([step.logits for step in search.history])
    peak = float(np.abs(logits.max(axis=1)).max())
    smallest = 4 * math.ulp(peak + math.log(logits.shape[1]) + 1) / TOLERANCE
    beams = [search.beam(item) for item in range(search.batch)]
    precise = all(-score >= smallest * len(path) for beam in beams for path, score in beam)
    return precise and all(far_apart(a[1], b[1]) for beam in beams for a, b in pairwise(beam))

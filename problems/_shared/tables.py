"""Searching a start/trans model: for pictures, fairness checks, checkers and known mistakes."""

from collections.abc import Sequence
from itertools import pairwise
from operator import add, itemgetter
from typing import Any, NamedTuple

from beamjudge.authoring.steps import Method
from beamjudge.tree import Node, Path, Tree

# Entries are floats, or anything else that adds and compares, such as exact integers.
Row = Sequence[Any]
Table = Sequence[Row]
# A sequence and its score. A result has the same form.
Hypothesis = tuple[Path, Any]
Beam = list[Hypothesis]


class Cut(NamedTuple):
    ranked: Beam
    kept: Beam


class TableSearch(Method):
    """The search of `tied-beam`. A known mistake replaces the step that it gets wrong."""

    def __init__(self, start: Row, trans: Table, T: int, B: int) -> None:
        self.start, self.trans = self.read(start), [self.read(row) for row in trans]
        self.T, self.B = T, B
        self.cuts: list[Cut] = []

    def run(self) -> Any:
        beam = self.first_cut([((token,), score) for token, score in enumerate(self.start)])
        for _ in range(self.T - 1):
            beam = self.cut(self.pool(beam))
        return self.winner(beam)

    def read(self, row: Row) -> Row:
        """The numbers are used as they are."""
        return row

    def pool(self, beam: Beam) -> Beam:
        return [child for parent in beam for child in self.shortlist(self.children(*parent))]

    def children(self, path: Path, score: Any) -> Beam:
        scores = self.child_scores(score, self.next_row(path))
        return [((*path, token), total) for token, total in enumerate(scores)]

    def next_row(self, path: Path) -> Row:
        return self.trans[path[-1]]

    def child_scores(self, score: Any, row: Row) -> Row:
        return [score + entry for entry in row]

    def shortlist(self, siblings: Beam) -> Beam:
        """Every child of a parent goes into the pool."""
        return siblings

    def first_cut(self, candidates: Beam) -> Beam:
        return self.cut(candidates)

    def cut(self, candidates: Beam) -> Beam:
        ranked = self.ranked(candidates)
        self.cuts.append(Cut(ranked, self.keep(self.merge(ranked))))
        return self.cuts[-1].kept

    def ranked(self, candidates: Beam) -> Beam:
        # The sort by score is stable, so equal scores stay in the order for ties.
        return self.by_score(self.tie_order(candidates))

    def tie_order(self, candidates: Beam) -> Beam:
        return sorted(candidates, key=itemgetter(0))

    def by_score(self, candidates: Beam) -> Beam:
        return sorted(candidates, key=itemgetter(1), reverse=True)

    def merge(self, ranked: Beam) -> Beam:
        """Nothing is merged: each sequence takes a slot of its own."""
        return ranked

    def keep(self, ranked: Beam) -> Beam:
        return ranked[: self.B]

    def winner(self, beam: Beam) -> Any:
        return beam[0]

    def row_name(self, path: Path) -> str:
        """In a picture, the candidates that this one competes with. Here that is all of them."""
        return ""

    def tree(self) -> Tree:
        nodes = tuple(
            Node(path, score, "kept" if (path, score) in kept else "pruned", self.row_name(path))
            for ranked, kept in self.cuts
            for path, score in ranked
        )
        return Tree(nodes, winner=self.answer[0])


class ExactSearch(TableSearch):
    """Viterbi's method as a search that can be drawn: the best prefix for each last token stays."""

    def __init__(self, start: Row, trans: Table, T: int) -> None:
        super().__init__(start, trans, T, len(start))

    def merge(self, ranked: Beam) -> Beam:
        best: dict[int, Hypothesis] = {}
        for path, score in ranked:
            best.setdefault(path[-1], (path, score))
        return list(best.values())

    def row_name(self, path: Path) -> str:
        return f"ending {path[-1]}"


def search_tree(start: Row, trans: Table, T: int, B: int) -> Tree:
    return TableSearch.solved(start, trans, T, B).tree()


def margins(start: Row, trans: Table, T: int, B: int) -> list[float]:
    """The relative gap at each decision: every cut before the last step, then first place."""
    *earlier, last = (cut.ranked for cut in TableSearch.solved(start, trans, T, B).cuts)
    rivals = [*(ranked[B - 1 : B + 1] for ranked in earlier), last[:2]]
    scores = [(pair[0][1], pair[1][1]) for pair in rivals if len(pair) == 2]
    return [(ahead - behind) / -behind if behind else 0.0 for ahead, behind in scores]


def path_score(start: Row, trans: Table, path: Sequence[int]) -> Any:
    """Added from left to right, as the search does."""
    score = start[path[0]]
    for before, after in pairwise(path):
        score += trans[before][after]
    return score


def best_score(start: Row, trans: Table, T: int) -> Any:
    """The score that `ExactSearch` finds, without the cost of its sequences."""
    incoming, scores = list(zip(*trans)), start
    for _ in range(T - 1):
        scores = [max(map(add, scores, terms)) for terms in incoming]
    return max(scores)

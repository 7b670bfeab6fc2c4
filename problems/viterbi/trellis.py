"""Viterbi's method in steps, for building cases and for the known mistakes."""

from collections.abc import Callable, Iterable
from operator import add

from beamjudge.authoring.steps import Method

from .._shared.tables import Row, Table

Answer = tuple[list[int], float]


class Trellis(Method):
    # Two steps that run once for every entry, so they are built-in functions for speed.
    extend: Callable[[float, float], float] = add
    merge: Callable[[Iterable[float]], float] = max

    def __init__(self, start: Row, trans: Table, T: int) -> None:
        self.start, self.trans, self.T = self.read(start), [self.read(row) for row in trans], T

    def run(self) -> Answer:
        """Fills the table from the end, so that the first token settles ties first."""
        table = self.fill([self.empty_score()] * len(self.start), self.trans)
        totals = list(map(self.extend, table[-1], self.start))
        return self.follow([*self.looked_up(table), totals], self.trans), max(totals)

    def run_forwards(self) -> Answer:
        """The textbook's way. It finds the same score, but the last token settles ties first."""
        incoming = list(zip(*self.trans))
        table = self.fill(self.start, incoming)
        return self.follow(table, incoming)[::-1], max(table[-1])

    def read(self, row: Row) -> Row:
        """The numbers are used as they are."""
        return row

    def empty_score(self) -> float:
        return 0.0

    def fill(self, first: Row, links: Table) -> list[Row]:
        """A column for each step. `links[v]` joins token v to each token of the column before."""
        table = [first]
        for _ in range(self.T - 1):
            table.append(self.column(table[-1], links))
        return table

    def column(self, before: Row, links: Table) -> Row:
        extend, merge = self.extend, self.merge
        return [merge(map(extend, before, terms)) for terms in links]

    def looked_up(self, table: list[Row]) -> list[Row]:
        """The columns that choose the tokens after the first."""
        return table[:-1]

    def follow(self, table: list[Row], links: Table) -> list[int]:
        """The best path, from the column that was filled last to the one that was filled first."""
        path = [self.pick(table[-1])]
        for column in table[-2::-1]:
            path.append(self.pick(list(map(self.extend, column, links[path[-1]]))))
        return path

    def pick(self, scores: Row) -> int:
        return scores.index(max(scores))


class TiesToLarger(Trellis):
    def pick(self, scores: Row) -> int:
        return len(scores) - 1 - scores[::-1].index(max(scores))

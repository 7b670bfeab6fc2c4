"""A small table to show in a report or a lesson, for a problem that has no search tree."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

_MOST_ROWS = _MOST_COLUMNS = 10


class Cell(NamedTuple):
    text: str = ""
    # How strongly it is coloured, from 0 to 1. The text must be enough without the colour.
    shade: float = 0.0


class Grid(NamedTuple):
    title: str
    columns: Sequence[str]
    # By the row's name, a cell for each column.
    rows: Mapping[str, Sequence[Cell]]
    # The name of the first row that a solution gets wrong.
    marked: str | None = None

    def cut(self) -> "Grid":
        """Small enough to read. It keeps the marked row."""
        names = list(self.rows)
        if len(names) <= _MOST_ROWS and len(self.columns) <= _MOST_COLUMNS:
            return self
        end = max(names.index(self.marked) + 1 if self.marked in names else 0, _MOST_ROWS)
        rows = {name: self.rows[name][:_MOST_COLUMNS] for name in names[end - _MOST_ROWS : end]}
        return Grid(f"{self.title} (in part)", self.columns[:_MOST_COLUMNS], rows, self.marked)

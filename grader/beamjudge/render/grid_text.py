"""A grid as lines of text, without its title."""

from ..grid import Grid
from .words import printable


def grid_text(grid: Grid) -> list[str]:
    rows = [[name, *(cell.text or "." for cell in cells)] for name, cells in grid.rows.items()]
    table = [list(map(printable, row)) for row in (["", *grid.columns], *rows)]
    widths = [max(map(len, column)) for column in zip(*table)]
    return [
        "  ".join(map(str.ljust, row, widths)).rstrip()
        if name != grid.marked
        else "  ".join([*map(str.ljust, row, widths), "< yours differs"])
        for name, row in zip(["", *grid.rows], table)
    ]

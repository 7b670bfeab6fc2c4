"""Parsing a submission's cells, with IPython's magics and shell lines set aside."""

import ast
import re
import textwrap
from itertools import accumulate

from ..runner.protocol.job import Cell
from .needs import Statement

# Cell magics whose body is still Python.
_PYTHON_BODY = re.compile(r"%%(time|timeit|capture|prun|writefile|file)\b")
_MAGIC = re.compile(
    r"""(?P<indent>\s*)(?:
        %time\s+(?P<timed>.*)
      | (?:[\w, ]+=\s*)?[%!].*
      | \?.* | [\w.]+\?\??\s*
      | (?:pip|conda|cd|ls|cat|mkdir)\s.*
    )""",
    re.VERBOSE,
)
_MOST_MAGICS = 200
_BETWEEN_STATEMENTS = b" \t\f\r\n;\\"


def parse_cell(cell: Cell, notebook: bool) -> ast.Module:
    """Raises SyntaxError for whatever Python would refuse."""
    return _python_in(cell, notebook)[1]


def cell_statements(cell: Cell, notebook: bool) -> list[Statement]:
    """Each with its own text, since `ast.unparse` fails on some code that Python runs."""
    text, tree = _python_in(cell, notebook)
    # The tree counts columns in bytes.
    data = text.encode()
    line_starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    ends = [
        line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0) for node in tree.body
    ]
    return [
        Statement(node, data[start:end].lstrip(_BETWEEN_STATEMENTS).decode(), cell.label)
        for node, start, end in zip(tree.body, [0, *ends], ends)
    ]


def _python_in(cell: Cell, notebook: bool) -> tuple[str, ast.Module]:
    if not notebook:
        return _parsed(cell.text, cell.label, 0)
    lines = re.split(r"\r\n?|\n", textwrap.dedent(cell.text.removeprefix("\ufeff")))
    first = next((line for line in lines if line.strip()), "")
    if first.startswith("%%") and not _PYTHON_BODY.match(first):
        return "", ast.Module([], [])
    for _ in range(_MOST_MAGICS):
        try:
            return _parsed("\n".join(lines), cell.label, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError as error:
            # Only a line that Python rejects is a magic: one in a string or after `(a` is not.
            index = min(error.lineno or 1, len(lines)) - 1
            magic = _MAGIC.fullmatch(lines[index])
            if not magic:
                raise
            while lines[index].endswith("\\") and index + 1 < len(lines):
                lines[index] = ""
                index += 1
            lines[index] = magic["indent"] + (magic["timed"] or "pass")
    raise SyntaxError(f"more than {_MOST_MAGICS} magic lines", (cell.label, 1, 1, first))


def _parsed(text: str, label: str, flags: int) -> tuple[str, ast.Module]:
    try:
        tree = ast.parse(text, label)
        # Some errors, such as a stray `return`, only show when compiling.
        compile(tree, label, "exec", flags, dont_inherit=True)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "the code is nested too deeply") from None
    return text, tree

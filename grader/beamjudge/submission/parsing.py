"""Parsing a cell as Python would, or as IPython would where Python rejects it."""

import ast
import re
import warnings
from contextlib import suppress

from .code import Cell

# These run their statement or their cell as usual, and only add a report.
_MEASURING_CELL = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")
_MEASURING_LINE = re.compile(r"get_ipython\(\)\.run_line_magic\('(?:time|prun)', (.*)\)$", re.M)
# IPython knows these without their % sign.
_BARE_MAGIC = re.compile(r"^(?=(?:pip|conda|cd|ls|cat|mkdir|run|env) [^=(])", re.M)
# IPython's transformer takes time in proportion to the magics times the lines.
_MOST_MAGICS = 200


def parsed(cell: Cell) -> tuple[str, ast.Module]:
    """The cell as Python, line for line, and its tree. Raises SyntaxError if it cannot run."""
    if cell.python is not None:
        return cell.python, _tree(cell.python, cell.label)
    try:
        return cell.text, _tree(cell.text, cell.label)
    except SyntaxError as error:
        refused = error
    with suppress(_CannotTransform):
        for text in dict.fromkeys([cell.text, _BARE_MAGIC.sub("%", cell.text)]):
            python = _transformed(text)
            try:
                return python, _tree(python, cell.label)
            except SyntaxError as error:
                # A magic above the real error must not be blamed for it.
                refused = max(refused, error, key=lambda each: each.lineno or 0)
    raise refused


def is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _tree(text: str, label: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, label)
            # Some errors, such as a stray `return`, only show when compiling.
            compile(tree, label, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "the code is nested too deeply") from None
    return tree


class _CannotTransform(Exception):
    pass


def _transformed(text: str) -> str:
    # Imported only now, since it takes longer than a whole check.
    from IPython.core.inputtransformer2 import TransformerManager

    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    while _MEASURING_CELL.match(text):
        text = _MEASURING_CELL.sub(r"\1", text)
    if len(re.findall(r"^\s*[%!]", text, re.M)) > _MOST_MAGICS:
        raise _CannotTransform
    try:
        with warnings.catch_warnings(action="ignore"):
            python = TransformerManager().transform_cell(text)  # type: ignore[no-untyped-call]
            python = _MEASURING_LINE.sub(lambda found: ast.literal_eval(found[1]), python)
    except Exception as error:
        raise _CannotTransform from error
    return _on_the_same_lines(python, text)


def _on_the_same_lines(python: str, text: str) -> str:
    """IPython drops blank lines at the top, and joins the lines of a magic that ends in `\\`."""
    original = text.split("\n")
    lines = [""] * next((at for at, line in enumerate(original) if line.strip()), 0)
    for line in python.lstrip("\n").split("\n"):
        lines.append(line)
        while "get_ipython()" in line and len(lines) < len(original):
            if not original[len(lines) - 1].endswith("\\"):
                break
            lines.append("")
    return "\n".join(lines)

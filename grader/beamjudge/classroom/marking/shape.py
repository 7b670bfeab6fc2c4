"""An answer without its names, comments and layout, to find those that are otherwise the same."""

import ast
import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...submission.parsing import is_docstring

# People who work alone often write the same short function. In parts of a syntax tree, this is
# more than five plain lines hold: enough where the names are the same too.
LEAST_TELLING_SIZE = 80
# Without the names it takes more, since five dense lines can hold over 100 parts.
LEAST_TELLING_WITHOUT_NAMES = 120
MOST_TELLING_SIZE = 20_000

_NOT_CODE = ("annotation", "returns", "ctx", "type_comment", "kind")


class Shape(NamedTuple):
    """Empty for code that is too short to tell anything by."""

    digest: str = ""
    text: str = ""


def shape_of(function: str, units: Sequence[ast.stmt], cells: Sequence[str]) -> Shape:
    """Of `function` and what it uses among `units`: the functions and classes of `cells`."""
    named = {getattr(unit, "name", ""): unit for unit in units}
    used = [named[name] for name in (function, "Solution") if name in named]
    for unit in used:
        names = dict.fromkeys(node.id for node in ast.walk(unit) if isinstance(node, ast.Name))
        used += [named[name] for name in names if name in named and named[name] not in used]
    if not is_telling(used, LEAST_TELLING_WITHOUT_NAMES):
        return Shape()
    digest = hashlib.sha256(repr(list(_renamed(used))).encode()).hexdigest()[:20]
    return Shape(digest, "\n\n".join(_text(unit, cells) for unit in used))


def is_telling(units: Sequence[ast.stmt], least: int = LEAST_TELLING_SIZE) -> bool:
    size = sum(isinstance(part, type) for part in _parts(units))
    return least <= size <= MOST_TELLING_SIZE


def _renamed(units: Sequence[ast.stmt]) -> Iterator[object]:
    """Each name that the code itself chose becomes a number, in order of first use."""
    chosen = set()
    for node in (node for unit in units for node in ast.walk(unit)):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                chosen.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                chosen.add(name)
    numbers: dict[object, int] = {}
    for part in _parts(units):
        yield numbers.setdefault(part, len(numbers)) if part in chosen else part


def _parts(units: Sequence[ast.stmt]) -> Iterator[object]:
    """The trees, flattened. Only a name that may have been chosen is a plain string."""
    pending: list[object] = [list(units)]
    while pending:
        item = pending.pop()
        if isinstance(item, ast.Constant):
            yield from (ast.Constant, (hex(item.value) if type(item.value) is int else item.value,))
        elif isinstance(item, ast.Attribute | ast.keyword):
            yield from (type(item), (item.attr if isinstance(item, ast.Attribute) else item.arg,))
            pending.append(item.value)
        elif isinstance(item, ast.AST):
            yield type(item)
            pending += [value for key, value in ast.iter_fields(item) if key not in _NOT_CODE]
        elif isinstance(item, list):
            kept = [each for each in item if not is_docstring(each)]
            yield "list", len(kept)
            pending += kept
        else:
            yield item


def _text(unit: ast.stmt, cells: Sequence[str]) -> str:
    """As the student wrote it, in the last cell that has its header on that line."""
    header = f" {getattr(unit, 'name', '')}"
    for cell in reversed(cells):
        lines = cell.split("\n")[unit.lineno - 1 : unit.end_lineno]
        if lines and header in lines[0] and lines[0].startswith(("def", "class")):
            return "\n".join(lines)
    return ast.unparse(unit)

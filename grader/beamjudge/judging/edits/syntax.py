"""What the edits need to know about source: where a node is, and what surrounds it."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

# Ranks. An edit that takes something away comes before one that adds something to make up for it,
# so that of two repairs, the first is at the fault itself.
COMMON, LIKELY, POSSIBLE, RARE, FAR_FETCHED, LAST_RANK = 0, 1, 2, 3, 4, 6

# The names of the types that each variable has held.
Kinds = Mapping[str, Collection[str]]
# A rank, and the code that replaces an expression. `$math` is a module, imported or not.
Replacement = tuple[int, str]

_ATOMS = (
    ast.Name, ast.Constant, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.Tuple, ast.Dict,
    ast.ListComp, ast.GeneratorExp,
)  # fmt: skip
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        # Not `splitlines`, which also breaks where Python does not, as at a form feed.
        self._lines: list[str] = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)
        self._starts = [0, *accumulate(map(len, self._lines))]

    def offset(self, line: int, column: int = 0) -> int:
        """`ast` counts columns in bytes."""
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    def span(self, node: ast.stmt | ast.expr) -> tuple[int, int]:
        end = self.offset(node.end_lineno or 0, node.end_col_offset or 0)
        return self.offset(node.lineno, node.col_offset), end

    def segment(self, node: ast.stmt | ast.expr) -> str:
        return self.text[slice(*self.span(node))]

    def indent(self, node: ast.stmt) -> str | None:
        """The space before a statement, or None if it does not begin its line."""
        before = self.text[self.offset(node.lineno) : self.span(node)[0]]
        return None if before.strip() else before

    def lines_of(self, node: ast.stmt) -> range:
        return range(node.lineno, (node.end_lineno or 0) + 1)


class Place(NamedTuple):
    """A node, the field of its parent that holds it, and the local names that it can see."""

    node: ast.AST
    parent: "Place | None"
    field: str
    names: tuple[str, ...]
    kinds: Kinds
    # The variables and helpers that nothing reads.
    unused: frozenset[str]
    # The last rank that is wanted. Those beyond RARE are most of all edits, and slow to write out.
    last_rank: int

    def children(self) -> Iterator["Place"]:
        names, unused = self.names, self.unused
        if isinstance(self.node, ast.Module | ast.FunctionDef):
            own = _bound_in(self.node, inner_scopes=isinstance(self.node, ast.FunctionDef))
            unused |= {*own, *helpers(self.node)} - _read_in(self.node)
        if isinstance(self.node, (ast.FunctionDef, ast.Lambda, *_COMPREHENSIONS)):
            names = tuple(dict.fromkeys([*names, *_bound_in(self.node)]))
        for field, value in ast.iter_fields(self.node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield Place(child, self, field, names, self.kinds, unused, self.last_rank)

    @property
    def owner(self) -> ast.AST | None:
        return self.parent.node if self.parent else None

    def holds(self, node: ast.AST, *kinds: str) -> bool:
        """Whether the node is a variable that has held one of these types."""
        return isinstance(node, ast.Name) and any(k in self.kinds.get(node.id, ()) for k in kinds)

    def names_holding(self, *kinds: str) -> list[str]:
        return [name for name in self.names if any(k in self.kinds.get(name, ()) for k in kinds)]


def helpers(scope: ast.Module | ast.FunctionDef) -> list[str]:
    """The functions of one argument that it defines."""
    functions = [node for node in scope.body if isinstance(node, ast.FunctionDef)]
    return [node.name for node in functions if len(node.args.args) == 1]


def _read_in(scope: ast.AST) -> set[str]:
    names = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Load)}


def _bound_in(scope: ast.AST, inner_scopes: bool = False) -> Iterator[str]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            if node.id != "_":
                yield node.id
        elif inner_scopes or not isinstance(node, (ast.FunctionDef, ast.Lambda, *_COMPREHENSIONS)):
            yield from _bound_in(node, inner_scopes)


@lru_cache(maxsize=256)
def code(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else ast.unparse(node)


def is_atom(node: ast.AST) -> bool:
    return isinstance(node, _ATOMS)


def operand(node: ast.AST) -> str:
    """The node's code, safe to write beside an operator."""
    return code(node) if is_atom(node) else f"({code(node)})"


def called(node: ast.AST | None) -> str:
    """The last name of the function that a call calls, or "" for any other node."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def swaps(items: list[str]) -> Iterator[list[str]]:
    """The items with two neighbours exchanged, in each way."""
    for at in range(len(items) - 1):
        yield [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def omissions(items: list[str]) -> Iterator[list[str]]:
    """The items with one left out, in each way."""
    for at in range(len(items)):
        yield [*items[:at], *items[at + 1 :]]

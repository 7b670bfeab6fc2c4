"""A submission's top-level statements, and the global names that each one uses.

Code can reach a name in ways that no reading of it shows. So what is known here only chooses what
to try first and what to tell the learner. It never decides against them.
"""

import ast
import re
import symtable
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import accumulate

from ..code import Cell, Code, Place, imported_by
from ..parsing import parsed

_BETWEEN_STATEMENTS = b" \t\f\r\n;\\"
_SEEMS_DEFINED = re.compile(r"^[ \t]*(?:def|class)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
_LONGEST_REMEMBERED = 5000
_RUNS_A_FILE = "run_line_magic('run'"
# Stands for the names that `from module import *` or `%run` may bind.
ANY_NAME = "*"


class Statement:
    """A cell that cannot be parsed is one statement, with an `error` and no `node`."""

    def __init__(
        self,
        cell: Cell,
        place: Place,
        text: str,
        node: ast.stmt | None,
        error: SyntaxError | None = None,
    ) -> None:
        self.cell = cell
        self.place = place
        self.text = text
        self.node = node
        self.error = error
        self.is_definition = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.imports: set[str] = set()
        # Globals that its functions assign when they are called.
        self._assigns: set[str] = set()
        if node is None:
            self.binds = {"".join(found) for found in _SEEMS_DEFINED.findall(text)}
            return
        if _RUNS_A_FILE in text or (self.is_import and "*" in text):
            self.binds.add(ANY_NAME)
        with suppress(SyntaxError, RecursionError, MemoryError):
            self._collect(symtable.symtable(text, cell.label, "exec"), top=True)

    def _collect(self, table: symtable.SymbolTable, top: bool) -> None:
        for symbol in table.get_symbols():
            name = symbol.get_name()
            is_global = top or symbol.is_global() or table.get_type() == "class"
            if is_global and symbol.is_referenced():
                self.reads.add(name)
            if symbol.is_assigned() or symbol.is_imported():
                if top:
                    self.binds.add(name)
                elif symbol.is_declared_global():
                    self._assigns.add(name)
            if top and symbol.is_imported():
                self.imports.add(name)
        for child in table.get_children():
            self._collect(child, top=False)

    @property
    def where(self) -> str:
        line = self.node.lineno if self.node else self.error and self.error.lineno
        return f"{self.cell.label}, line {line or 1}"

    @property
    def imported_module(self) -> str:
        """The top-level name of the first module that it imports, if it is an import."""
        match self.node:
            case ast.ImportFrom(module=str(name)) | ast.Import(names=[ast.alias(name=name), *_]):
                return name.partition(".")[0]
        return ""

    @property
    def is_future_import(self) -> bool:
        return self.imported_module == "__future__"

    @property
    def runs_code(self) -> bool:
        """False for a plain `def`, whose body waits to be called."""
        return not isinstance(self.node, ast.FunctionDef) or bool(self.node.decorator_list)

    @property
    def is_harmless(self) -> bool:
        """Whether it is sure to leave no thread running, and to take next to no time or memory."""
        match self.node:
            case ast.Assign(value=ast.Constant()) | ast.Expr(value=ast.Constant()):
                return True
            case ast.FunctionDef(decorator_list=[], args=args):
                defaults = filter(None, [*args.defaults, *args.kw_defaults])
                return all(isinstance(each, ast.Constant) for each in defaults)
        return self.is_import and imported_by([self.text]) <= {"numpy", *sys.stdlib_module_names}

    @cached_property
    def alters(self) -> set[str]:
        """The globals that its code assigns from inside a function, or changes in place."""
        changed = {_root(part) for part in self.walk() if _changes_in_place(part)}
        return (changed & self.reads) | self._assigns

    def walk(self) -> Iterator[ast.AST]:
        return ast.walk(self.node) if self.node else iter(())


def _changes_in_place(node: ast.AST) -> bool:
    """As `x.y = 1`, `x[0] = 1`, `x += 1`, `setattr(x, ...)` and `x.append(1)` all change `x`."""
    match node:
        case ast.Attribute() | ast.Subscript():
            return not isinstance(node.ctx, ast.Load)
        case ast.Expr(value=ast.Call(func=ast.Attribute() | ast.Name(id="setattr"))):
            return True
    return isinstance(node, ast.AugAssign)


def _root(node: ast.AST) -> str:
    """The name that an expression starts from: `x` in `x.y[0].append(1)`."""
    while not isinstance(node, ast.Name):
        match node:
            case ast.Call(func=ast.Name(id="setattr"), args=[first, *_]):
                node = first
            case ast.Call(func=inner) | ast.AugAssign(target=inner):
                node = inner
            case ast.Attribute(value=inner) | ast.Subscript(value=inner) | ast.Expr(value=inner):
                node = inner
            case _:
                return ""
    return node.id


def submission_statements(code: Code) -> list[Statement]:
    statements: list[Statement] = []
    for index, cell in enumerate(code.cells):
        read = _remembered if len(cell.text) <= _LONGEST_REMEMBERED else statements_in
        statements += read(cell, index)
    return statements


def statements_in(cell: Cell, index: int) -> list[Statement]:
    try:
        python, tree = parsed(cell)
    except SyntaxError as error:
        return [Statement(cell, (index, 0), cell.text, None, error)]
    if python != cell.text:
        # Kept, so that a runner need not import IPython.
        cell = cell._replace(python=python)
    # The tree counts columns in bytes. `ast.unparse` fails on some code that Python runs.
    data = python.encode()
    line_starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    ends = [line_starts[(n.end_lineno or 1) - 1] + (n.end_col_offset or 0) for n in tree.body]
    return [
        Statement(cell, (index, at), data[start:end].lstrip(_BETWEEN_STATEMENTS).decode(), node)
        for at, (node, start, end) in enumerate(zip(tree.body, [0, *ends], ends))
    ]


# A kernel's cells are read at each check, and a student's both to find the answer and to judge it.
_remembered = lru_cache(maxsize=256)(statements_in)


def reachable(names: Iterable[str], links: Mapping[str, set[str]]) -> set[str]:
    seen = set(names)
    waiting = list(seen)
    while waiting:
        fresh = links.get(waiting.pop(), set()) - seen
        seen |= fresh
        waiting += fresh
    return seen

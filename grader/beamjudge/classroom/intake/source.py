"""What can be told about a file of code without running it."""

import ast
import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...runner.protocol.job import Cell, Code
from ...submission.cells import parse_cell
from ...submission.clashes import is_for_another_problem, takes


class Definition(NamedTuple):
    """How a file defines a name. Without `statement`, even its header does not parse."""

    statement: ast.FunctionDef | ast.Assign | None = None
    is_method: bool = False
    is_broken: bool = False

    @property
    def node(self) -> ast.FunctionDef | None:
        return self.statement if isinstance(self.statement, ast.FunctionDef) else None

    @property
    def _has_self(self) -> bool:
        decorators = self.node.decorator_list if self.node else []
        return self.is_method and all(getattr(d, "id", "") != "staticmethod" for d in decorators)

    @property
    def parameters(self) -> tuple[str, ...]:
        if self.node is None:
            return ()
        names = [argument.arg for argument in (*self.node.args.posonlyargs, *self.node.args.args)]
        return tuple(names[self._has_self :])

    def takes(self, count: int) -> bool:
        return self.node is None or takes(self.node, count + self._has_self)

    @property
    def is_stub(self) -> bool:
        return self.node is not None and all(
            isinstance(statement, ast.Raise | ast.Pass) or _is_text(statement)
            for statement in self.node.body
        )


class Source:
    def __init__(self, path: str, code: Code) -> None:
        self.path = path
        self.code = code
        self.text = "\n".join(cell.text for cell in code.cells)

    @cached_property
    def _cells(self) -> list[tuple[Cell, ast.Module | None]]:
        return [(cell, _parsed(cell, self.code.notebook)) for cell in self.code.cells]

    def definition(
        self, name: str, parameters: Sequence[str] | None = None, given: Container[str] = ()
    ) -> Definition | None:
        """The one that counts: the last, and a `Solution` method only in place of a stub.

        As in loading, an attempt is not replaced by a cell that was `given` in a lesson, nor
        by the answer to a problem with quite other `parameters`.
        """
        if name not in self.text:
            return None
        function = method = None
        attempted = False
        for cell, tree in self._cells:
            if attempted and cell.label in given:
                continue
            found = _definitions(tree, name) if tree else _broken_definitions(cell.text, name)
            for definition in found:
                attempted |= cell.label not in given
                if definition.is_method:
                    method = definition
                elif not (parameters and _outlasts(function, definition, parameters)):
                    function = definition
        return method if method and (function is None or function.is_stub) else function

    def mentions(self, problem: str) -> bool:
        """Whether its path, or a `check` in it, names the problem."""
        call = rf"""check\(\s*["']{re.escape(problem)}["']"""
        return is_named_for(self.path, problem) or bool(re.search(call, self.text))

    def stubs(self) -> dict[str, Definition]:
        functions = [node for node in self._statements if isinstance(node, ast.FunctionDef)]
        return {node.name: Definition(node) for node in functions if Definition(node).is_stub}

    @property
    def _statements(self) -> list[ast.stmt]:
        return [node for _, tree in self._cells if tree for node in tree.body]

    @property
    def units(self) -> list[ast.stmt]:
        """Its top-level functions and classes."""
        kinds = ast.FunctionDef | ast.ClassDef
        return [node for node in self._statements if isinstance(node, kinds)]

    def contains(self, unit: ast.AST) -> bool:
        """Whether it has this very code, but for comments, docstrings, annotations and layout."""
        return any(
            all(ours == theirs for ours, theirs in zip(_shape(node), _shape(unit)))
            for node in self._statements
        )


def _outlasts(earlier: Definition | None, later: Definition, parameters: Sequence[str]) -> bool:
    if earlier is None or earlier.node is None or earlier.is_stub or later.node is None:
        return False
    return is_for_another_problem(later.node, parameters) and not is_for_another_problem(
        earlier.node, parameters
    )


def is_named_for(path: str, problem: str) -> bool:
    return _letters(problem) in _letters(path)


def _shape(root: ast.AST) -> Iterator[object]:
    """A tree, flattened. Lists give their length first, so no shape is the start of another."""
    pending: list[object] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, ast.AST):
            yield type(item)
            pending += [v for k, v in ast.iter_fields(item) if k not in ("annotation", "returns")]
        elif isinstance(item, list):
            kept = [each for each in item if not _is_text(each)]
            yield list, len(kept)
            pending += kept
        else:
            yield item


def _is_text(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _parsed(cell: Cell, notebook: bool) -> ast.Module | None:
    try:
        return parse_cell(cell, notebook)
    except (SyntaxError, RecursionError):
        return None


def _definitions(block: ast.AST, name: str, in_class: bool = False) -> Iterator[Definition]:
    for node in ast.iter_child_nodes(block):
        match node:
            case ast.FunctionDef():
                if node.name == name:
                    yield Definition(node, in_class)
            case ast.ClassDef(name="Solution"):
                yield from _definitions(node, name, in_class=True)
            case ast.Assign(targets=[ast.Name(id=target)]) if target == name:
                yield Definition(node, in_class)
            case ast.If() | ast.Try() | ast.With():
                yield from _definitions(node, name, in_class)


def _broken_definitions(text: str, name: str) -> Iterator[Definition]:
    """The header usually still parses, and its parameters tell which problem was meant."""
    for found in re.finditer(rf"^[ \t]*(def\s+{name}\b(?:\s*\([^()]*\))?)", text, re.MULTILINE):
        tree = _parsed(Cell("header", f"{found[1]}: return"), notebook=False)
        node = next(_definitions(tree, name)).node if tree else None
        first = Definition(node).parameters[:1]
        yield Definition(node, is_method=first == ("self",), is_broken=True)

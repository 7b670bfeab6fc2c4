"""Which of a submission's definitions of a function is the answer."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from types import CodeType
from typing import NamedTuple

from ..code import WRAPPER
from ..stubs import is_stub
from .statements import ANY_NAME, Statement, statements_in


class Definition(NamedTuple):
    """How a statement defines the function. Without a `node`, even its header does not parse."""

    statement: Statement
    node: ast.FunctionDef | ast.Assign | None
    is_method: bool = False

    @property
    def is_broken(self) -> bool:
        return self.statement.error is not None

    @property
    def _has_self(self) -> bool:
        decorators = getattr(self.node, "decorator_list", [])
        return self.is_method and all(getattr(d, "id", "") != "staticmethod" for d in decorators)

    @property
    def parameters(self) -> tuple[str, ...]:
        if not isinstance(self.node, ast.FunctionDef):
            return ()
        names = [argument.arg for argument in (*self.node.args.posonlyargs, *self.node.args.args)]
        return tuple(names[self._has_self :])

    def takes(self, count: int) -> bool:
        """Whether it can be called with `count` arguments by position."""
        if not isinstance(self.node, ast.FunctionDef):
            return True
        spare = len(self.parameters) - count
        return bool(self.node.args.vararg) or 0 <= spare <= len(self.node.args.defaults)

    def is_for_another_problem(self, parameters: Sequence[str]) -> bool:
        """Whether it has only its name in common with the function that takes `parameters`."""
        decorated = bool(getattr(self.node, "decorator_list", None))
        fits = self.takes(len(parameters)) or not set(self.parameters).isdisjoint(parameters)
        return not fits and not decorated

    @property
    def is_stub(self) -> bool:
        if self.is_broken or not isinstance(self.node, ast.FunctionDef):
            return False
        with suppress(SyntaxError, RecursionError):
            module = compile(ast.Module([self.node], []), "", "exec", dont_inherit=True)
            return is_stub([each for each in module.co_consts if isinstance(each, CodeType)][-1])
        return False


def with_written_answer(name: str, statements: list[Statement]) -> list[Statement]:
    """A notebook whose only answer is in a `%%writefile` cell has still given one."""
    own = [each for each in statements if not each.cell.from_lesson]
    if not any(each.binds & {name, WRAPPER, ANY_NAME} for each in own):
        for statement in reversed(own):
            magic, _, body = statement.cell.text.partition("\n")
            if magic.startswith(("%%writefile", "%%file")) and f"def {name}(" in body:
                cell, at = statement.cell._replace(python=f"\n{body}"), statements.index(statement)
                written = statements_in(cell, statement.place[0])
                return [*statements[:at], *written, *statements[at + 1 :]]
    return statements


def definitions_of(name: str, statements: Sequence[Statement]) -> list[Definition]:
    found: list[Definition] = []
    for statement in statements:
        if name not in statement.text:
            continue
        if statement.node is None:
            found += _in_broken_cell(statement, name)
        # As in `f = cache(f)`, which only wraps the definition above it.
        elif not (found and isinstance(statement.node, ast.Assign) and name in statement.reads):
            found += _within(statement, statement.node, name)
    return found


def the_answer(definitions: Sequence[Definition], parameters: Sequence[str]) -> Definition | None:
    """The last attempt at this problem that Python can run, or else the nearest thing to one."""
    drawbacks: list[Callable[[Definition], bool]] = [
        lambda each: each.is_stub,
        lambda each: each.statement.cell.from_lesson,
        lambda each: each.is_for_another_problem(parameters),
        lambda each: each.is_broken,
        lambda each: each.is_method,
    ]
    choices = list(definitions)
    for drawback in drawbacks:
        if len(choices) > 1:
            choices = [each for each in choices if not drawback(each)] or choices
    return choices[-1] if choices else None


def _within(
    statement: Statement, node: ast.AST, name: str, is_method: bool = False
) -> Iterator[Definition]:
    match node:
        case ast.FunctionDef() if node.name == name:
            yield Definition(statement, node, is_method)
        case ast.Assign(targets=[ast.Name(id=target)]) if target == name:
            yield Definition(statement, node, is_method)
        case ast.ClassDef() if node.name == WRAPPER:
            for part in node.body:
                yield from _within(statement, part, name, is_method=True)
        case ast.If() | ast.Try() | ast.With():
            for part in node.body:
                yield from _within(statement, part, name, is_method)


def _in_broken_cell(statement: Statement, name: str) -> Iterator[Definition]:
    """The header usually still parses, and its parameters tell which problem was meant."""
    header = rf"^[ \t]*(def\s+{name}\b(?:\s*\([^()]*\))?)"
    for found in re.finditer(header, statement.text, re.MULTILINE):
        node = None
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            node = ast.parse(f"{found[1]}: return").body[0]
        definition = Definition(statement, node if isinstance(node, ast.FunctionDef) else None)
        yield definition._replace(is_method=definition.parameters[:1] == ("self",))

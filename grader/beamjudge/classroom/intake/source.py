"""What can be told about a file of code without running it."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...submission.code import Code
from ...submission.parsing import is_docstring
from ...submission.reading.definitions import (
    Definition,
    definitions_of,
    the_answer,
    with_written_answer,
)
from ...submission.reading.statements import Statement, submission_statements
from .layouts import letters


class Source:
    def __init__(self, path: str, code: Code) -> None:
        self.path = path
        self.code = code
        self.text = "\n".join(cell.text for cell in code.cells)

    @cached_property
    def _statements(self) -> list[Statement]:
        return submission_statements(self.code)

    def definition(self, name: str, parameters: Sequence[str] = ()) -> Definition | None:
        """The one that the judge would take as the answer."""
        if name not in self.text or self._is_a_handouts_script(name):
            return None
        statements = with_written_answer(name, self._statements)
        return the_answer(definitions_of(name, statements), parameters)

    def _is_a_handouts_script(self, name: str) -> bool:
        """It has the function's name, but only loads it from the student's file."""
        return f"\n{name} = solution_in(" in self.text and f"def {name}" not in self.text

    def mentions(self, problem: str) -> bool:
        """Whether its path, or a `check` in it, names the problem."""
        call = rf"""check\(\s*["']{re.escape(problem)}["']"""
        return is_named_for(self.path, problem) or bool(re.search(call, self.text))

    def stubs(self) -> dict[str, Definition]:
        functions = {
            each.node.name: Definition(each, each.node)
            for each in self._statements
            if isinstance(each.node, ast.FunctionDef)
        }
        return {name: definition for name, definition in functions.items() if definition.is_stub}

    @property
    def units(self) -> list[ast.stmt]:
        """Its top-level functions and classes."""
        return [each.node for each in self._statements if each.node and each.is_definition]

    def contains(self, unit: ast.AST) -> bool:
        """Whether it has this very code, but for comments, docstrings, annotations and layout."""
        return any(
            all(ours == theirs for ours, theirs in zip(_shape(each.node), _shape(unit)))
            for each in self._statements
            if each.node
        )


def is_named_for(path: str, problem: str) -> bool:
    return letters(problem) in letters(path)


def _shape(root: ast.AST) -> Iterator[object]:
    """A tree, flattened. Lists give their length first, so no shape is the start of another."""
    pending: list[object] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, ast.AST):
            yield type(item)
            pending += [v for k, v in ast.iter_fields(item) if k not in ("annotation", "returns")]
        elif isinstance(item, list):
            kept = [each for each in item if not is_docstring(each)]
            yield list, len(kept)
            pending += kept
        else:
            yield item

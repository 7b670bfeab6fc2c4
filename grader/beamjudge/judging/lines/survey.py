"""What a solution's code did on one input: the lines that ran, and the types of its variables."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ...compare import misfit
from ...runner.protocol.experiment import experiment
from ...runner.protocol.outcome import Input, Session

MOST_LINES = 30_000
# Longer code takes too long to parse and edit, and is not looked into.
_MOST_CHARACTERS = 100_000
_FILE = tuple[str, str, int | None, str, list[int], list[int], list[str]]
_REPLY = tuple[int, list[tuple[str, list[str]]], list[_FILE]]


class SurveyedFile(NamedTuple):
    """A file, or a notebook's cell."""

    filename: str
    label: str
    cell: int | None
    text: str
    lines_run: set[int]
    # The functions that ran, without those that are inside another of them.
    functions: list[ast.FunctionDef]
    # The top-level assignments of numbers and lambdas that those functions use.
    constants: dict[str, ast.expr]


class Survey(NamedTuple):
    # Over MOST_LINES if the call was stopped.
    line_count: int
    kinds: dict[str, list[str]]
    files: list[SurveyedFile]


def survey(session: Session, case: Input) -> Survey | None:
    """Make this a session's first call. The code that it reports is shown to the learner, so the
    submission must not have seen any other input."""
    for outcome in list(session.run([experiment(case, None, MOST_LINES)])):
        if outcome.error or misfit(outcome.value, _REPLY):
            return None
        lines_left, kinds, files = outcome.value
        if sum(len(file[3]) for file in files) > _MOST_CHARACTERS:
            return None
        try:
            return Survey(MOST_LINES - lines_left, dict(kinds), [_file(*each) for each in files])
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
    return None


def first_line(function: ast.FunctionDef) -> int:
    return min([function.lineno, *(node.lineno for node in function.decorator_list)])


def _file(
    filename: str,
    label: str,
    cell: int | None,
    text: str,
    lines: list[int],
    starts: list[int],
    constant_names: list[str],
) -> SurveyedFile:
    tree = ast.parse(text)
    constants = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value and name in constant_names:
                    constants[name] = value
    functions = list(_outermost_functions(tree, set(starts)))
    return SurveyedFile(filename, label[:200], cell, text, set(lines), functions, constants)


def _outermost_functions(parent: ast.AST, starts: set[int]) -> Iterator[ast.FunctionDef]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef) and first_line(node) in starts:
            yield node
        elif not isinstance(node, ast.expr):
            yield from _outermost_functions(node, starts)

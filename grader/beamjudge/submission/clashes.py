"""Statements that would replace the learner's own work by accident, and so are not run."""

import ast
from collections.abc import Sequence

from .needs import Statement


def takes(node: ast.FunctionDef, count: int) -> bool:
    """Whether it can be called with `count` arguments by position."""
    spare = len(node.args.posonlyargs) + len(node.args.args) - count
    return bool(node.args.vararg) or 0 <= spare <= len(node.args.defaults)


def is_for_another_problem(node: ast.FunctionDef, parameters: Sequence[str]) -> bool:
    """Whether it has only its name in common with the function that takes `parameters`."""
    names = {argument.arg for argument in (*node.args.posonlyargs, *node.args.args)}
    return names.isdisjoint(parameters) and not takes(node, len(parameters))


def without_clashes(
    statements: Sequence[Statement], function: str, parameters: Sequence[str]
) -> list[Statement]:
    """Leaves out what a demo, or the answer to another problem, would overwrite."""
    kept: list[Statement] = []
    defined: set[str] = set()
    for statement in _without_other_answers(statements, function, parameters):
        # As in `best = beam_search(...)`, below a helper called `best`.
        overwritten = (statement.binds & defined) - statement.reads - {function}
        if statement.is_definition:
            defined |= statement.binds
        elif overwritten and function in statement.reads and function not in statement.binds:
            continue
        kept.append(statement)
    return kept


def _without_other_answers(
    statements: Sequence[Statement], function: str, parameters: Sequence[str]
) -> Sequence[Statement]:
    definitions = [
        (index, statement.node)
        for index, statement in enumerate(statements)
        if isinstance(statement.node, ast.FunctionDef) and statement.node.name == function
    ]
    ours = [each for each in definitions if not is_for_another_problem(each[1], parameters)]
    if not ours or ours[-1] == definitions[-1]:
        return statements
    index, node = ours[-1]
    if isinstance(node.body[-1], ast.Raise):  # the starter, with a misshapen attempt below it
        return statements
    answer, rest = statements[: index + 1], statements[index + 1 :]
    bound = {name for statement in answer for name in statement.binds}
    return [*answer, *(statement for statement in rest if not statement.binds & bound)]

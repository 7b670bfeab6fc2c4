"""The visitor's own top-level lines, such as a pasted counterexample. For what they print."""

import ast
import linecache
import sys
from types import ModuleType

from ...judging.suite import Suite
from ...submission.code import Cell
from ...submission.parsing import parsed
from .limits import Alarm, LimitedRunner

_DEFINES = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign


def scratch_output(suite: Suite, cell: Cell, alarm: Alarm) -> str:
    """What the file prints as a script, and the value of its last line, as in a notebook."""
    try:
        body = parsed(cell)[1].body
    except SyntaxError:
        return ""
    if all(map(_does_nothing, body)):
        return ""
    last = body[-1]
    if isinstance(last, ast.Expr):
        body.pop()

    def script(*unused: object) -> None:
        main = sys.modules["__main__"] = ModuleType("__main__")
        exec(compile(ast.Module(body, []), cell.label, "exec"), vars(main))
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), cell.label, "eval"), vars(main))
            if value is not None:
                print(repr(value))

    # Tracebacks quote their lines from here.
    linecache.cache[cell.label] = (len(cell.text), None, cell.text.splitlines(True), cell.label)
    # As one call of a solution, it has a call's limits, and its prints and errors are collected.
    with LimitedRunner(script, alarm).open(suite.task) as session:
        outcome = next(session.run(suite.examples[:1]))
    return "\n".join(filter(None, (outcome.printed.rstrip("\n"), outcome.lines, outcome.summary)))


def _does_nothing(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, _DEFINES)

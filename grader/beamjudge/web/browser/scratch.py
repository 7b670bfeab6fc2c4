"""Runs that are not judged: the visitor's own top-level lines, and an input from a report."""

import ast
import linecache
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from ...judging.submissions import without_demos
from ...judging.suite import Suite
from ...runner.protocol.outcome import Outcome
from ...submission.code import Cell, Code
from ...submission.parsing import is_docstring, parsed
from ...submission.running.load import Loader
from .limits import Alarm, LimitedRunner

_DEFINES = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def scratch_output(suite: Suite, cell: Cell, alarm: Alarm) -> str:
    """What the file prints as a script, and the value of its last line, as in a notebook."""
    try:
        body = parsed(cell)[1].body
    except SyntaxError:
        return ""
    if not any(map(_has_side_effects, body)):
        return ""

    def script(*unused: object) -> None:
        main = sys.modules["__main__"] = ModuleType("__main__")
        value = _last_value(body, cell.label, vars(main))
        if value is not None:
            print(repr(value))
        match body[-1]:
            case (
                ast.Assign(targets=[target, *_], value=ast.Call(func=called))
                | ast.AnnAssign(target=target, value=ast.Call(func=called))
            ) if ast.unparse(called).endswith(suite.task.function):
                name = ast.unparse(target)
                print(f"{name} = {eval(name, vars(main))!r}")

    # Tracebacks quote their lines from here.
    linecache.cache[cell.label] = (len(cell.text), None, cell.text.splitlines(True), cell.label)
    outcome = _as_one_call(suite, script, alarm)
    return "\n".join(filter(None, (outcome.printed.rstrip("\n"), outcome.lines, outcome.summary)))


def outcome_on_input(suite: Suite, code: Code, reproduce: str, alarm: Alarm) -> Outcome:
    """`reproduce` is the Python that a report shows for an input. It ends with the call."""
    task = suite.task

    def script(*unused: object) -> Any:
        function = Loader(task.function, task.parameters).load(without_demos(suite, code)).function
        # Tracebacks leave out the lines of a file with this name.
        value = _last_value(ast.parse(reproduce).body, "<string>", {task.function: function})
        return list(value) if isinstance(value, Iterator) else value

    return _as_one_call(suite, script, alarm)


def _as_one_call(suite: Suite, script: Callable[..., Any], alarm: Alarm) -> Outcome:
    """As one call of a solution, it has a call's limits, and its prints and errors are kept."""
    with LimitedRunner(script, alarm).open(suite.task) as session:
        return next(session.run(suite.examples[:1]))


def _last_value(body: list[ast.stmt], filename: str, names: dict[str, Any]) -> Any:
    last = body[-1]
    statements = body[:-1] if isinstance(last, ast.Expr) else body
    exec(compile(ast.Module(statements, []), filename, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), filename, "eval"), names)
    return None


def _has_side_effects(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return not is_docstring(statement) and not isinstance(statement, _DEFINES)

"""Turning a submission into a function to call. Runs where the submission does."""

import inspect
import os
import pickle
import re
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from ..errors import OutOfTime
from ..runner.call import Captured, Loaded, root_cause
from ..runner.protocol.job import Cell, Code, Live, Refusal, Task
from .cells import cell_statements
from .clashes import without_clashes
from .modules import Failures, execute, future_flags, lenient_imports
from .needs import Statement, needed
from .tracebacks import own_lines, summary

_WRAPPER = "Solution"
_DEFINED_NAME = re.compile(r"^[ \t]*(?:def|class)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)


def load(submission: Code | Live, task: Task) -> Loaded:
    """Raises Refusal, with the cause, if there is no function fit to call."""
    with Captured():
        if isinstance(submission, Live):
            loaded = _unpickled(submission)
        else:
            loaded = _executed(submission, task)
    if _is_starter(loaded.function):
        raise Refusal(
            f"{task.function} is still the starter. Replace its `raise` with your solution.",
            verdict="not-attempted",
        )
    _check_parameters(loaded.function, task)
    return loaded


def _refusal(lead: str, error: BaseException, sources: Mapping[str, Cell]) -> Refusal:
    message, lines = f"{lead}: {summary(error)}", own_lines(error, sources)
    if isinstance(error, OutOfTime):
        return Refusal("A line outside your function ran out of time.", lines, "time-limit")
    if isinstance(error, MemoryError):
        return Refusal("A line outside your function ran out of memory.", lines, "memory-limit")
    if isinstance(error, SyntaxError):
        return Refusal(message, lines)
    return Refusal(message, lines, "runtime-error")


def _unpickled(live: Live) -> Loaded:
    sys.path += live.import_path
    try:
        return Loaded(pickle.loads(live.pickled), live.sources, {})
    except BaseException as error:
        raise _refusal("Your function could not be loaded", error, live.sources) from None


def _executed(code: Code, task: Task) -> Loaded:
    name = task.function
    sources = {cell.label: cell for cell in code.cells}
    statements, failures = _statements(code, name, sources)
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = os.path.join(code.folder or "", code.name)
    chosen = needed(without_clashes(statements, name, task.parameters), {name, _WRAPPER})
    try:
        with lenient_imports(code.folder, failures):
            execute(chosen, module, future_flags(statements), failures)
    except (OutOfTime, MemoryError) as error:
        raise _refusal("", error, sources) from None
    try:
        function = _graded_function(module, name)
    except BaseException as error:
        raise _refusal(f"{_WRAPPER}() failed", root_cause(error, failures), sources) from None
    if function is not None:
        return Loaded(function, sources, failures)
    if cause := failures.get(name) or failures.get(_WRAPPER):
        raise _refusal(f"{name} could not be defined", cause, sources)
    others = sorted({bound for s in statements if s.is_definition for bound in s.binds} - {name})
    instead = f" It defines {', '.join(others[:8])}." if others else ""
    raise Refusal(f"{code.name} has no top-level function called {name}.{instead}")


def _statements(
    code: Code, name: str, sources: Mapping[str, Cell]
) -> tuple[list[Statement], Failures]:
    """The statements of the cells that parse, and the errors of the rest by what they define."""
    statements: list[Statement] = []
    failures: Failures = {}
    own: set[str] = set()
    for cell in code.cells:
        try:
            found = cell_statements(cell, code.notebook)
            if cell.label not in code.given:
                own.update(*(statement.binds for statement in found))
            elif own & {name, _WRAPPER}:
                # The lesson goes on below the exercise, and its names may be the learner's too.
                found = [
                    s for s in found if s.is_import or own.isdisjoint(s.binds | s.stores_into())
                ]
            statements += found
        except (SyntaxError, RecursionError) as error:
            if not code.notebook:
                raise _refusal(f"Python cannot read {code.name}", error, sources) from None
            names = {"".join(match) for match in _DEFINED_NAME.findall(cell.text)}
            failures |= dict.fromkeys(names, error)
            if name in names:
                own.add(name)
                statements = [s for s in statements if not s.binds & {name, _WRAPPER}]
    return statements, failures


def _graded_function(module: ModuleType, name: str) -> Callable[..., Any] | None:
    function = vars(module).get(name)
    wrapper = vars(module).get(_WRAPPER)
    if wrapper and hasattr(wrapper, name) and (function is None or _is_starter(function)):
        return _method(wrapper, name)
    return function if callable(function) else None


def _method(wrapper: type, name: str) -> Callable[..., Any]:
    method = getattr(wrapper(), name)
    if _is_starter(method):
        return method  # type: ignore[no-any-return]

    def on_a_fresh_instance(*args: Any) -> Any:
        # What a method leaves on `self` must not reach the next case.
        return getattr(wrapper(), name)(*args)

    on_a_fresh_instance.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    return on_a_fresh_instance


def _is_starter(function: Any) -> bool:
    code = getattr(function, "__code__", None)
    if code is None:
        return False
    return bool(code.co_names == ("NotImplementedError",) and code.co_nlocals == code.co_argcount)


def _check_parameters(function: Callable[..., Any], task: Task) -> None:
    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*task.parameters)
    except TypeError:
        raise Refusal(
            f"{task.function} is called with {len(task.parameters)} arguments by position, "
            f"({', '.join(task.parameters)}), but its parameters are "
            f"({', '.join(signature.parameters)})."
        ) from None

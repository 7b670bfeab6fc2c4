"""Carrying out an experiment on a loaded solution. Runs where the submission does."""

import ast
import gc
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, lru_cache
from types import CodeType, FunctionType
from typing import Any

from ..submission.running.load import Loaded
from .protocol.experiment import Experiment, Loop, Patch
from .tracing import LineCounter, LoopRecorder, Survey, TooManyLines

_CACHED = type(cache(len))
_ASSIGNED = re.compile(r"(?m)^(\w+) *[:=]")
_WRITES = os.O_WRONLY | os.O_RDWR
# The beginnings of the names of Python's audit events.
_HARMFUL = (
    "os.remove", "os.rename", "os.rmdir", "os.truncate", "os.system", "os.exec", "os.spawn",
    "os.posix_spawn", "os.kill", "shutil.", "subprocess.", "socket.connect",
)  # fmt: skip


def set_up(experiment: Experiment, loaded: Loaded) -> Loaded:
    """The solution, with a function that does what the experiment asks."""
    _, subject, most_lines = experiment

    def patched(*args: Any) -> Any:
        assert isinstance(subject, Patch)
        functions, caches = _own_code(loaded.function, tuple(loaded.sources))
        # A try must not find what another edit worked out. The last run is like any other.
        for each in caches if most_lines else ():
            each.cache_clear()
        limit = LineCounter(loaded.sources, most_lines) if most_lines else nullcontext()
        with _applied(subject, functions), _harmless(), limit:
            return _whole(loaded.function(*args))

    def watched(*args: Any) -> Any:
        tracer = (
            LoopRecorder(subject, most_lines or 0)
            if isinstance(subject, Loop)
            else Survey(loaded.sources, most_lines or 0)
        )
        with suppress(Exception, TooManyLines), tracer:
            _whole(loaded.function(*args))
        if isinstance(tracer, LoopRecorder):
            return [list(snapshot.items()) for snapshot in tracer.snapshots]
        return _what_ran(tracer, loaded)

    # With no sources, an error is not worth the time that quoting its lines would take.
    return Loaded(patched if isinstance(subject, Patch) else watched)


class _Harmless:
    """Inside `with`, changing files and starting programs fail. `check` confines nothing, and an
    edit must not turn the learner's own logging or tidying into the loss of a file."""

    def __init__(self) -> None:
        self._is_on = False
        sys.addaudithook(self._audit)

    def __enter__(self) -> None:
        self._is_on = True

    def __exit__(self, *error: object) -> None:
        self._is_on = False

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if self._is_on and (event.startswith(_HARMFUL) or (event == "open" and args[2] & _WRITES)):
            raise PermissionError(f"edited code may not use {event}")


# An audit hook cannot be removed, so there is only one.
_harmless = cache(_Harmless)


def _whole(result: Any) -> Any:
    """A generator does its work only when it is read."""
    return list(result) if isinstance(result, Iterator) else result


def _what_ran(survey: Survey, loaded: Loaded) -> list[Any]:
    """As plain data: the lines left, the variables' types, and a record of each file or cell."""
    constants = {
        name
        for code, names in survey.functions.items()
        for name in code.co_names
        if isinstance(names.get(name), int | float)
        or getattr(names.get(name), "__name__", "") == "<lambda>"
    }
    files = []
    for filename, cell in loaded.sources.items():
        python = cell.python or cell.text
        lines = [line for file, line in survey.visits if file == filename]
        starts = [code.co_firstlineno for code in survey.functions if code.co_filename == filename]
        defined = sorted(constants.intersection(_ASSIGNED.findall(python)))
        if lines or defined:
            files.append([filename, cell.label, cell.number, python, lines, starts, defined])
    return [survey.lines_left, [[n, sorted(kinds)] for n, kinds in survey.kinds.items()], files]


@lru_cache(maxsize=1)
def _own_code(solution: object, filenames: tuple[str, ...]) -> tuple[list[FunctionType], list[Any]]:
    """Its functions, whether a module, a class or a decorator holds them, and their caches."""
    objects = [each for each in gc.get_objects() if type(each) in (FunctionType, _CACHED)]
    functions = [
        each
        for each in objects
        if type(each) is FunctionType and each.__code__.co_filename in filenames
    ]
    caches = [
        each
        for each in objects
        if type(each) is _CACHED and vars(each).get("__wrapped__") in functions
    ]
    return functions, caches


@contextmanager
def _applied(patch: Patch, functions: list[FunctionType]) -> Iterator[None]:
    if patch.first_line is None:
        spaces = [each.__globals__ for each in functions if patch.name in each.__globals__]
        before = [space[patch.name] for space in spaces]
        try:
            for space in spaces:
                space[patch.name] = eval(patch.source, space)
            yield
        finally:
            for space, value in zip(spaces, before):
                space[patch.name] = value
        return
    originals = {
        each: code
        for each in functions
        if ((code := each.__code__).co_filename, code.co_firstlineno, code.co_name) == patch[:3]
    }
    try:
        for function, code in originals.items():
            function.__code__ = _compiled(patch, code.co_freevars)
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code


@lru_cache(maxsize=64)
def _compiled(patch: Patch, free_names: tuple[str, ...]) -> CodeType:
    def inner(code: CodeType, name: str) -> CodeType:
        return next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)

    if not patch.source[0].isspace():
        return inner(compile(patch.source, patch.filename, "exec", dont_inherit=True), patch.name)
    # A method or an inner function, which must still find the variables around it.
    names = ", ".join(free_names)
    tree: Any = ast.parse(f"def outer({names}):\n{patch.source}")
    # Its closure is fixed, so it must mention them all, even one that the edit took out.
    tree.body[0].body[0].body += ast.parse(names).body
    module = compile(tree, patch.filename, "exec", dont_inherit=True)
    return inner(inner(module, "outer"), patch.name)

"""Running top-level code a statement at a time, so that a failing or endless demo costs nothing."""

import __future__

import ast
import linecache
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source
from inspect import CO_COROUTINE
from types import CodeType, ModuleType
from typing import Any

from ...errors import OutOfTime
from ..code import DEMO_SECONDS, Cell, LoadingEnded, Place, Reading, Setback
from ..parsing import parsed
from ..tracebacks import is_library, own_lines, root_cause, summary

# Once slow statements have had their share of time, each later one is stopped much sooner.
_ALL_DEMOS_SECONDS, _HURRIED_SECONDS = 2.0, 0.1
_MOST_SETBACKS = 200

# Raises OutOfTime in the statement at a place, after the seconds if any are given. The last
# argument says whether the statement may import something, which must not be cut short.
Timer = Callable[[Place, float | None, bool], AbstractContextManager[None]]


def no_timer(place: Place, seconds: float | None, may_import: bool) -> AbstractContextManager[None]:
    return nullcontext()


class NotRun(Exception):
    """A shell command, or a magic for another language."""


class Executor:
    """Runs the statements of one submission, and of the helper modules that it imports."""

    def __init__(self, reading: Reading, timer: Timer) -> None:
        self.sources: dict[str, Cell] = {}
        # The error of each statement that failed, by the names that it would have bound.
        self.failures: dict[str, BaseException] = {}
        self.setbacks: list[Setback] = []
        self._reading = reading
        self._timer = timer
        self._place: Place = (0, 0)
        self._in_plain_import = False
        self._spent = 0.0
        self._loop: Any = None

    def run_submission(self, cells: Sequence[tuple[str, Cell]], names: dict[str, Any]) -> None:
        """Each cell comes with its file name. Raises LoadingEnded if memory runs out."""
        places = self._reading.places
        chosen, chosen_cells = set(places or ()), {index for index, _ in places or ()}
        with self._forgiving_helpers():
            for index, (filename, cell) in enumerate(cells):
                if places is not None and index not in chosen_cells:
                    continue
                body = self._body(filename, cell)
                if cell.number and body:
                    body[-1] = _kept_as_last_result(body[-1])
                for at, node in enumerate(body):
                    if places is None or (index, at) in chosen:
                        self._place = index, at
                        if not self._run(node, filename, names) and self._reading.as_script:
                            break

    def run_helper(self, filename: str, cell: Cell, names: dict[str, Any]) -> None:
        for node in self._body(filename, cell):
            self._run(node, filename, names)

    def _body(self, filename: str, cell: Cell) -> list[ast.stmt]:
        self.sources[filename] = cell
        # For `inspect.getsource`, which numba and TorchScript call.
        linecache.cache[filename] = len(cell.text), None, cell.text.splitlines(True), filename
        return parsed(cell)[1].body

    def _run(self, node: ast.stmt, filename: str, names: dict[str, Any]) -> bool:
        """False if it raised, so that Python would not have gone on."""
        errors = [self._error_of(part, filename, names) for part in _one_name_each(node)]
        return all(error is None or isinstance(error, NotRun | OutOfTime) for error in errors)

    def _error_of(
        self, node: ast.stmt, filename: str, names: dict[str, Any]
    ) -> BaseException | None:
        postponed = names.get("annotations") is __future__.annotations
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | postponed * __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
        is_import = isinstance(node, ast.Import | ast.ImportFrom)
        is_plain_def = isinstance(node, ast.FunctionDef) and not node.decorator_list
        self._in_plain_import, began = is_import, time.monotonic()
        try:
            with nullcontext() if is_plain_def else self._timed(node):
                if (result := eval(code, names)) and code.co_flags & CO_COROUTINE:
                    self._await(result)
        except LoadingEnded:
            raise
        except MemoryError as error:
            raise LoadingEnded(self._setback(error)) from None
        except BaseException as raised:
            cause = root_cause(raised, self.failures)
            if not isinstance(cause, OutOfTime):
                self.failures |= dict.fromkeys(_would_bind(node, code), cause)
            if len(self.setbacks) < _MOST_SETBACKS:
                self.setbacks.append(self._setback(cause))
            return cause
        finally:
            self._in_plain_import = False
            self._spent += 0 if is_import else time.monotonic() - began
        return None

    def _timed(self, node: ast.stmt) -> AbstractContextManager[None]:
        if self._place in self._reading.patient_with:
            return self._timer(self._place, None, True)
        seconds = DEMO_SECONDS if self._spent < _ALL_DEMOS_SECONDS else _HURRIED_SECONDS
        may_import = any(isinstance(each, ast.Import | ast.ImportFrom) for each in ast.walk(node))
        return self._timer(self._place, seconds, may_import)

    def _setback(self, error: BaseException) -> Setback:
        name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        return Setback(self._place, name, summary(error), own_lines(error, self.sources))

    def _await(self, coroutine: Any) -> None:
        import asyncio

        self._loop = self._loop or asyncio.new_event_loop()
        self._loop.run_until_complete(coroutine)

    @contextmanager
    def _forgiving_helpers(self) -> Iterator[None]:
        """Within the block, the learner's own modules are run a statement at a time too."""
        executor = self

        class Finder:
            def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
                # Inside a `try`, the learner expects to see the error.
                if not executor._in_plain_import:
                    return None
                others = [each for each in sys.meta_path if each is not self]
                found = (each.find_spec(name, path, target) for each in others)
                spec = next(filter(None, found), None)
                if spec and type(spec.loader) is SourceFileLoader:
                    if is_library(spec.loader.path):
                        executor._in_plain_import = False
                    else:
                        spec.loader = _HelperLoader(name, spec.loader.path, executor)
                return spec

        finder = Finder()
        sys.meta_path.insert(0, finder)
        try:
            yield
        finally:
            sys.meta_path[:] = [each for each in sys.meta_path if each is not finder]


class _HelperLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, executor: Executor) -> None:
        super().__init__(name, path)
        self._executor = executor

    def exec_module(self, module: ModuleType) -> None:
        executor, before = self._executor, dict(self._executor.failures)
        with open(self.path, "rb") as file:
            cell = Cell(os.path.basename(self.path), decode_source(file.read()))
        executor.run_helper(self.path, cell, vars(module))
        # The import goes on to a package's submodule after this.
        executor._in_plain_import = True
        failed = {n: error for n, error in executor.failures.items() if before.get(n) is not error}

        def missing(name: str) -> Any:
            raise failed.get(name) or AttributeError(
                f"module {self.name!r} has no attribute {name!r}"
            )

        if failed:
            vars(module).setdefault("__getattr__", missing)


def _kept_as_last_result(node: ast.stmt) -> ast.stmt:
    """Jupyter keeps the value of a cell's last expression as `_`, unless it is None, or the
    learner has a `_` of their own."""
    if not isinstance(node, ast.Expr):
        return node
    keeping = ast.parse(
        "if (_last := 0) is not None and globals().get('_') is globals().get('_kept'):"
        " _ = _kept = _last"
    ).body[0]
    for part in ast.walk(keeping):
        ast.copy_location(part, node)
    next(it for it in ast.walk(keeping) if isinstance(it, ast.NamedExpr)).value = node.value
    return keeping


def _one_name_each(node: ast.stmt) -> Iterable[ast.stmt]:
    """So that in `import a, b`, a missing `a` does not take `b` with it."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        parts = (ast.ImportFrom(node.module, [name], node.level) for name in node.names)
        return [ast.copy_location(part, node) for part in parts]
    return [node]


def _would_bind(node: ast.stmt, code: CodeType) -> set[str]:
    import dis

    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        return {"*"}
    stores = ("STORE_NAME", "STORE_GLOBAL")
    return {each.argval for each in dis.get_instructions(code) if each.opname in stores} - {"_"}

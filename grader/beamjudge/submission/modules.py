"""Running top-level code a statement at a time, so that a failing demo costs nothing."""

import __future__

import ast
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from ..errors import OutOfTime
from ..runner.call import root_cause
from ..runner.protocol.job import Cell
from .cells import cell_statements
from .needs import Statement
from .tracebacks import is_library

# The error of each line that failed, by the names that it would have defined.
Failures = dict[str, BaseException]


def future_flags(statements: Sequence[Statement]) -> int:
    postponed = any("annotations" in statement.imports for statement in statements)
    return __future__.annotations.compiler_flag if postponed else 0


def execute(
    statements: Sequence[Statement], module: ModuleType, flags: int, failures: Failures
) -> None:
    """Raises only at a limit of time or memory."""
    for statement in statements:
        try:
            tree = ast.Module([statement.node], [])
            exec(compile(tree, statement.label, "exec", flags, dont_inherit=True), vars(module))
        except (OutOfTime, MemoryError):
            raise
        except BaseException as error:
            # It only counts if the function turns out to miss what this line defines.
            failures |= dict.fromkeys(statement.binds, root_cause(error, failures))
            if statement.is_definition:
                # The last definition wins even when it fails: an older one must not stand in.
                for bound in statement.binds:
                    vars(module).pop(bound, None)


@contextmanager
def lenient_imports(folder: str | None, failures: Failures) -> Iterator[None]:
    """Within the block, the learner's own modules in `folder` are run by `execute` too."""

    class Loader(SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            cell = Cell(self.path, self.get_source(self.name) or "")
            statements = cell_statements(cell, notebook=False)
            own: Failures = {}
            execute(statements, module, future_flags(statements), own)
            failures.update(own)

            def missing(name: str) -> Any:
                raise own.get(name) or AttributeError(
                    f"module {self.name!r} has no attribute {name!r}"
                )

            if own:
                vars(module).setdefault("__getattr__", missing)

    class Finder:
        def find_spec(
            self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            spec = PathFinder.find_spec(name, path, target)
            if spec and isinstance(spec.loader, SourceFileLoader):
                file = spec.loader.path
                if folder and file.startswith(folder + os.sep) and not is_library(file):
                    spec.loader = Loader(name, file)
            return spec

    finder = Finder()
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)

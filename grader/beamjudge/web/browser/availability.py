"""Which statements of a lesson can run in a browser, whose only library is NumPy."""

import ast
import sys
from collections.abc import Iterator

from ...submission.code import Cell
from ...submission.reading.statements import Statement, statements_in

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "beamjudge"}
_NEED_A_COMPUTER = ("beamjudge.accepted", "beamjudge.huggingface")

# The names that a lesson cannot have here, each with the library that it would need.
Missing = dict[str, str]
MISSING_AT_FIRST: Missing = {"get_ipython": "Jupyter"}


def runnable_part(cell: Cell, missing: Missing) -> tuple[list[Statement], str]:
    """The statements that can run, and a library that the others need. Updates `missing`.

    An import alone does not count as a need, since a lesson's first cell imports for all the rest.
    """
    runnable, needs = [], ""
    for statement in statements_in(cell, 0):
        used = sorted((statement.reads - statement.binds) & missing.keys())
        library = next(_missing_imports(statement), missing[used[0]] if used else "")
        for name in statement.binds:
            missing.pop(name, None)
        if not library:
            runnable.append(statement)
            continue
        missing |= dict.fromkeys(statement.binds, library)
        if not statement.is_import:
            needs = needs or library
    return runnable, needs


def _missing_imports(statement: Statement) -> Iterator[str]:
    if isinstance(statement.node, ast.Try):
        return  # It may be ready for the import to fail.
    for node in statement.walk():
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        else:
            modules = [node.module or ""] if isinstance(node, ast.ImportFrom) else []
        for module in modules:
            if module in _NEED_A_COMPUTER:
                yield module
            elif (library := module.partition(".")[0]) not in _LIBRARIES:
                yield library

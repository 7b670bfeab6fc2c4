"""Showing a verdict in a notebook while the faulty line is still being looked for."""

import ast
import sys
from contextlib import ExitStack

_QUIET = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def preview(report: object, until: ExitStack) -> None:
    """Only in a cell that ends with `check(...)`, where the whole report then takes its place."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if not (ipython and shell and hasattr(shell, "kernel")):
        return
    try:
        *earlier, last = ast.parse(shell.transform_cell(shell.get_parent()["content"]["code"])).body
    except (LookupError, SyntaxError, ValueError):
        return  # A widget is calling, and not a cell.
    match last:
        case ast.Expr(ast.Call(ast.Name("check") | ast.Attribute(attr="check"))):
            # It starts empty, so that tools which ignore updates do not keep the report twice.
            place = ipython.display.display({}, raw=True, display_id=True)
            place.update(report)
            if all(isinstance(statement, _QUIET) for statement in earlier):
                until.callback(ipython.display.clear_output, wait=True)
            else:
                # Clearing would take the learner's own prints with it.
                until.callback(place.update, {}, raw=True)

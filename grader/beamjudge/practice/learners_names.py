"""Keeping a lesson's later cells from replacing what the learner has defined.

A lesson and its reader share one kernel, and both may choose a name such as `winners`. The lesson
then has its own value while its cells run, and the learner's value is put back after each.
"""

import re
import sys
from functools import cache
from typing import Any

from ..pack import open_pack
from ..submission.notebooks import fingerprint, notebook_cells


@cache
def _lesson_cells() -> dict[str, bool]:
    """By fingerprint: whether the cell is an example that follows the exercise."""
    is_example = {}
    for entry in open_pack().in_order():
        function = re.search(r"^def (\w+)", entry.text(entry.starter_path), re.MULTILINE)
        if not (function and entry.notebook_path.exists()):
            continue
        after_exercise = False
        for cell in notebook_cells(entry.notebook_path.read_bytes()):
            if cell.kind == "code":
                uses_solution = re.search(rf'(?<![\w"]){function[1]}\b', cell.text)
                is_example[fingerprint(cell.text)] = after_exercise and not uses_solution
                after_exercise |= "raise NotImplementedError" in cell.text
    return is_example


class _Keeper:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.learners_names: set[str] = set()
        # The lesson's values for some of those names.
        self.lessons_values: dict[str, Any] = {}
        self.before: dict[str, Any] = dict(shell.user_ns)
        # None for a cell that the learner wrote or changed.
        self.is_example: bool | None = False

    def before_cell(self, cell: Any) -> None:
        self.is_example = _lesson_cells().get(fingerprint(cell.raw_cell))
        self.before = dict(self.shell.user_ns)
        self.learners_names &= self.before.keys()
        if self.is_example:
            self.shell.user_ns.update(self.lessons_values)

    def after_cell(self, result: Any) -> None:
        names, before = self.shell.user_ns, self.before
        changed = {name for name in names if name not in before or names[name] is not before[name]}
        changed -= self.shell.user_ns_hidden.keys()
        if self.is_example:
            for name in changed & self.learners_names:
                self.lessons_values[name], names[name] = names[name], before[name]
        elif self.is_example is None:
            self.learners_names |= changed
            for name in changed:
                self.lessons_values.pop(name, None)
        # Jupyter calls this for an empty cell too, without `before_cell`.
        self.before, self.is_example = {}, False


def keep_learners_names() -> None:
    """From now on, if this is a notebook."""
    # The site has only the part of IPython that reads magics.
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    if shell := get_ipython and get_ipython():
        keeper = _Keeper(shell)
        shell.events.register("pre_run_cell", keeper.before_cell)
        shell.events.register("post_run_cell", keeper.after_cell)

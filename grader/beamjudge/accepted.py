"""For notebooks: the learner's own accepted solution, to call."""

import sys
from collections.abc import Callable
from typing import Any

from .judging.suite import Suite
from .pack import open_pack
from .practice.check import judge_solution
from .practice.jupyter import PackPath
from .submission.files import read_submission
from .submission.lesson_cells import beside_lessons
from .submission.load import load
from .workspace import Workspace


def yours_or_reference(problem: str, *, pack: PackPath = None) -> Callable[..., Any]:
    """Your solution in this workspace if it is accepted, and else the reference. It says which."""
    entry = open_pack(pack)[problem]
    note = "the reference, since no solution of yours is saved here"
    for path in Workspace.around().solution_files(entry):
        # Judged afresh: the file may have changed since its last check.
        verdict = judge_solution(entry, path).verdict
        if verdict == "accepted":
            print(f"{entry.id}: your solution, from {path.name}")
            if (folder := str(path.resolve().parent)) not in sys.path:
                sys.path.append(folder)  # for its helper modules
            code = beside_lessons(read_submission(path), [entry.notebook_path])
            return load(code, Suite(entry).task).function
        if verdict != "not-attempted":
            note = f"the reference, since {path.name} is not accepted ({verdict})"
    print(f"{entry.id}: {note}")
    return entry.reference

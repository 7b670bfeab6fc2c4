"""For notebooks: the learner's own accepted solution, to call."""

import sys
from collections.abc import Callable
from typing import Any

from .errors import Refusal
from .judging.judge import judge
from .judging.submissions import judge_submission, without_demos
from .judging.suite import Suite
from .pack import open_pack
from .practice.jupyter import PackPath
from .runner.host.process import ProcessRunner
from .submission.code import Code
from .submission.files import read_submission
from .submission.running.load import Loader
from .workspace import Workspace


def yours_or_reference(problem: str, *, pack: PackPath = None) -> Callable[..., Any]:
    """Your solution in this workspace if it is accepted, and else the reference. It says which."""
    entry = open_pack(pack)[problem]
    suite = Suite(entry)
    note = "the reference, since no solution of yours is saved here"
    for path in Workspace.around().solution_files(entry):
        # Judged afresh: the file may have changed since its last check.
        try:
            judged = judge_submission(suite, read_submission(path), ProcessRunner)
            verdict: str = judged.report.verdict
        except Refusal as refusal:
            verdict = refusal.verdict
        if verdict == "accepted" and isinstance(judged.submission, Code):
            print(f"{entry.id}: your solution, from {path.name}")
            return _loaded_here(suite, judged.submission)
        if verdict != "not-attempted":
            note = f"the reference, since {path.name} is not accepted ({verdict})"
    print(f"{entry.id}: {note}")
    return entry.reference


def _loaded_here(suite: Suite, code: Code) -> Callable[..., Any]:
    # In this process, nothing would stop a demo that is slow or writes files.
    lean = without_demos(suite, code)
    if lean != code and judge(suite, ProcessRunner(lean)).accepted:
        code = lean
    if code.folder and code.folder not in sys.path:
        sys.path.append(code.folder)  # for its helper modules
    return Loader(suite.task.function, suite.task.parameters).load(code).function

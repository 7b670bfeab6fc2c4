"""Judging a learner's own code: what the command line, notebooks and pytest share."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import CannotJudge, Refusal
from ..judging.follow_up import followed_up, has_follow_up
from ..judging.judge import refused
from ..judging.report import Report
from ..judging.submissions import Judged, OnProgress, judge_submission
from ..judging.suite import PRACTICE_SEED, Suite
from ..pack import Entry
from ..runner.host import hosts
from ..runner.host.process import ProcessRunner
from ..submission.code import Code
from ..submission.files import read_submission
from ..workspace import Workspace
from .standalone import standalone

Solution = Callable[..., Any] | str | os.PathLike[str]

_suite = lru_cache(maxsize=8)(Suite)


def judge_solution(
    entry: Entry, solution: Solution, seed: int = PRACTICE_SEED, examples: bool = False
) -> Report:
    """The verdict alone. Its score may still rise with the faulty line: see `practise`."""
    return _judged(entry, solution, seed, examples, None).report


def judge_and_record(entry: Entry, file: Path, workspace: Workspace) -> Report:
    judged = _judged_fully(entry, file, PRACTICE_SEED, False, None)
    _record(workspace, _suite(entry, PRACTICE_SEED), file, judged)
    return judged.report


def _judged_fully(
    entry: Entry, solution: Solution, seed: int, examples: bool, on_progress: OnProgress
) -> Judged:
    """`on_progress` gets a failing report before the search for the faulty line. For a file, it
    may also get the bare verdict before that."""
    judged = _judged(entry, solution, seed, examples, on_progress)
    if on_progress and has_follow_up(judged.report):
        on_progress(judged.report)
    return judged._replace(report=followed_up(_suite(entry, seed), judged, thorough=True))


def _judged(
    entry: Entry, solution: Solution, seed: int, examples: bool, on_progress: OnProgress
) -> Judged:
    hosts.warm_up()
    if not isinstance(solution, str | os.PathLike):
        from .live_check import judge_function

        return judge_function(_suite(entry, seed), solution, examples)
    try:
        code = read_submission(Path(solution))
    except Refusal as refusal:
        return Judged(refused(_suite(entry, seed), refusal, examples), Code("", ()))
    # Before the problem is loaded, so that both processes import their libraries at the same time.
    ProcessRunner(code).warm_up()
    return judge_submission(_suite(entry, seed), code, ProcessRunner, examples, on_progress)


def practise(
    entry: Entry,
    solution: Solution | None,
    seed: int = PRACTICE_SEED,
    examples: bool = False,
    on_progress: OnProgress = None,
) -> tuple[Report, Solution]:
    """Judges, records progress, and says what was judged: by default, the workspace's file."""
    file = Path(solution) if isinstance(solution, str | os.PathLike) else None
    workspace = Workspace.around(file)
    choices = candidate_files(entry) if solution is None else [solution]
    for choice in choices:
        judged = _judged_fully(entry, choice, seed, examples, on_progress)
        if judged.report.verdict != "not-attempted":
            break
    _record(workspace, _suite(entry, seed), choice, judged)
    return judged.report, choice


def _record(workspace: Workspace, suite: Suite, solution: Solution, judged: Judged) -> None:
    """Notes the score and the mistakes, and keeps the code if it is accepted."""
    report, code = judged.report, judged.submission
    if report.missing_package:
        return
    workspace.record(suite.entry, report)
    if not report.accepted or report.examples_only:
        return
    if isinstance(code, Code):
        source: str | None = standalone(suite, code) if code.notebook else code.cells[0].text
    else:
        from .live_check import source_of

        source = source_of(suite, solution, code)
    if source:
        workspace.keep(suite.entry, source)


def candidate_files(entry: Entry) -> list[Path]:
    """The workspace's file and notebook for a problem, the one last saved first."""
    files = Workspace.around().solution_files(entry)
    if not files:
        raise CannotJudge(
            f"There is no {entry.stem}.py here. Name your file, or run `beamjudge start` first."
        )
    return sorted(files, key=lambda path: (-path.stat().st_mtime, path.suffix != ".py"))

"""Judging a learner's own code: what the command line, notebooks and pytest share."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import CannotJudge
from ..judging.judge import judge, judge_examples, refused
from ..judging.report import Report
from ..judging.suite import PRACTICE_SEED, Suite
from ..pack import Entry
from ..runner.host import hosts
from ..runner.host.process import ProcessRunner
from ..runner.protocol.job import Code, Live, Refusal
from ..submission.files import read_submission
from ..submission.lesson_cells import beside_lessons
from ..workspace import Workspace

Solution = Callable[..., Any] | str | os.PathLike[str]

_suite = lru_cache(maxsize=8)(Suite)


def judge_solution(
    entry: Entry, solution: Solution, seed: int = PRACTICE_SEED, examples: bool = False
) -> Report:
    hosts.warm_up()
    suite = _suite(entry, seed)
    try:
        runner = ProcessRunner(_submission(entry, solution))
    except Refusal as refusal:
        return refused(suite, refusal, examples)
    runner.warm_up()
    return judge_examples(suite, runner) if examples else judge(suite, runner)


def practise(
    entry: Entry, solution: Solution | None, seed: int = PRACTICE_SEED, examples: bool = False
) -> tuple[Report, Solution]:
    """Judges, records progress, and says what was judged: by default, the workspace's file."""
    file = Path(solution) if isinstance(solution, str | os.PathLike) else None
    workspace = Workspace.around(file)
    choices = candidate_files(entry) if solution is None else [solution]
    for choice in choices:
        report = judge_solution(entry, choice, seed, examples)
        if report.verdict != "not-attempted":
            break
    workspace.record(entry, report)
    return report, choice


def candidate_files(entry: Entry) -> list[Path]:
    """The workspace's file and notebook for a problem, the one last saved first."""
    files = Workspace.around().solution_files(entry)
    if not files:
        raise CannotJudge(
            f"There is no {entry.stem}.py here. Name your file, or run `beamjudge start` first."
        )
    return sorted(files, key=lambda path: (-path.stat().st_mtime, path.suffix != ".py"))


def _submission(entry: Entry, solution: Solution) -> Code | Live:
    if isinstance(solution, str | os.PathLike):
        return beside_lessons(read_submission(Path(solution)), [entry.notebook_path])
    if not callable(solution):
        raise CannotJudge(
            f"check takes your function or a file's path, but got a {type(solution).__name__}. "
            "Pass the function itself, without calling it."
        )
    from ..submission.live import capture

    return capture(solution)

"""`grade` on a class, beside a pytest process for each student, both on every core."""

import json
import os
import select
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import click
import peers
import psutil
from exercise import Exercise, Solution, Timing

STUDENTS = 60
# The solution alone, in a process that has already started and loaded the cases.
_WARM_FLOOR = """
import harness, submission, time
arguments = harness.load("arguments")
began = time.perf_counter()
harness.alone(submission.{function}, arguments)
print(time.perf_counter() - began)
"""


class Graded(NamedTuple):
    seconds: float
    megabytes: float
    verdicts: list[str]


def grade(
    problem: str, sources: Sequence[str], jobs: int = peers.CORES, python: Path | None = None
) -> Graded:
    """Confined, with feedback pages. Memory is the peak of the main process and its pool."""
    program = (python or peers.python("beamjudge")).with_name("beamjudge")
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "class"), Path(scratch, "out")
        folder.mkdir()
        for number, source in enumerate(sources):
            # No two files are alike, even without comments and layout.
            (folder / f"student{number:05}.py").write_text(f"{source}\nSTUDENT = {number}\n")
        options = ["--problem", problem, "--out", out, "--seed", 0, "--jobs", jobs]
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [*map(str, [program, "grade", folder, *options])],
            env=peers.environment(program),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        ended = os.pidfd_open(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
            # psutil's own `wait` polls, and would see the end up to 40 ms late.
            select.select([ended], [], [], 0.25)
        seconds = time.perf_counter() - began
        os.close(ended)
        with (out / "results.jsonl").open() as results:
            rows = sorted((row["student"], row["verdict"]) for row in map(json.loads, results))
        verdicts = [verdict for _, verdict in rows]
        if not len(verdicts) == len(list(out.glob("feedback/*.html"))) == len(sources):
            raise click.ClickException("a student has no row or no page")
    return Graded(seconds, peak / 2**20, verdicts)


def grade_class(
    problem: str, solutions: Sequence[Solution], size: int, python: Path | None = None
) -> Graded:
    students = list(islice(cycle(solutions), size))
    graded = grade(problem, [student.source for student in students], python=python)
    for student, verdict in zip(students, graded.verdicts):
        if (verdict == "accepted") != student.right or verdict == "judge-error":
            raise click.ClickException(f"{student.folder.name} got {verdict}")
    return graded


def pytest_seconds(solutions: Sequence[Solution]) -> float:
    """For each student, with every core at work."""
    command = peers.pytest_on_the_cases()
    return _on_every_core(lambda it: peers.seconds(command, it.folder, it.statuses), solutions)


def _on_every_core(seconds: Callable[[Solution], float], solutions: Sequence[Solution]) -> float:
    with ThreadPoolExecutor(peers.CORES) as pool:
        return sum(pool.map(seconds, solutions)) / len(solutions) / peers.CORES


def a_class(exercise: Exercise, solutions: Sequence[Solution]) -> list[Timing]:
    """Seconds for each student. `grade`'s include its share of starting up."""
    program = _WARM_FLOOR.format(function=exercise.entry.problem.function)

    def alone(solution: Solution) -> float:
        printed = peers.run([peers.python("pytest"), "-c", program], solution.folder)
        return float(printed.split()[-1])

    judge = grade_class(exercise.entry.id, solutions, STUDENTS).seconds / STUDENTS
    return [Timing(_on_every_core(alone, solutions), judge, pytest_seconds(solutions))]

"""A new process for each check: the command line, and pytest."""

import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE

import peers
from exercise import Exercise, Solution, Timing


def _seconds(command: Sequence[object], solution: Solution, statuses: Sequence[int]) -> float:
    began = time.perf_counter()
    peers.run(command, solution.folder, statuses)
    return time.perf_counter() - began


def _seconds_to_the_verdict(command: Sequence[object], solution: Solution) -> float:
    """A wrong answer is reported first, and the search for its faulty line comes after."""
    words = [*map(str, command)]
    environment = peers.environment(Path(words[0]))
    began = time.perf_counter()
    with subprocess.Popen(words, cwd=solution.folder, env=environment, stdout=PIPE) as process:
        assert process.stdout and b"wrong answer" in process.stdout.readline(), solution
        seconds = time.perf_counter() - began
        process.communicate()
    return seconds


def _beside_pytest(floor: Sequence[object], judge: Sequence[object], solution: Solution) -> Timing:
    pytest = [peers.python("pytest"), *peers.PYTEST, "test_cases.py"]
    return Timing(
        _seconds(floor, solution, [0]),
        _seconds_to_the_verdict(judge, solution)
        if "check" in judge and not solution.right
        else _seconds(judge, solution, [0 if solution.right else 1]),
        _seconds(pytest, solution, solution.statuses),
    )


def command_line(exercise: Exercise, solutions: Sequence[Solution]) -> list[Timing]:
    python = peers.python("beamjudge")
    check = [python.with_name("beamjudge"), "check", exercise.entry.id, "submission.py"]
    return [_beside_pytest([python, "floor.py"], check, solution) for solution in solutions]


def under_pytest(exercise: Exercise, solutions: Sequence[Solution]) -> list[Timing]:
    """Both sides pay for starting pytest, so the floor is the solution alone in one test."""
    pytest = [peers.python("beamjudge"), *peers.PYTEST]
    floor, judge = [*pytest, "floor.py"], [*pytest, "test_groups.py"]
    return [_beside_pytest(floor, judge, solution) for solution in solutions]

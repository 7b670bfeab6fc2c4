"""Solutions in PyTorch, whose import takes longer than all the rest of a check.

They run in the benchmark's own environment, which needs the `models` extra. No peer is timed.
"""

import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import cold
import kernel
import peers
from exercise import Exercise, Solution

import classroom

_PYTHON = Path(sys.executable)
# Leaving PyTorch takes time too, which a worker never spends.
_IMPORT = "import os, torch; os._exit(0)"


def _solutions(exercise: Exercise, kind: str) -> list[Solution]:
    paths = exercise.trials(kind, in_torch=True)
    return [exercise.solution(path, right=kind == "right") for path in paths]


def lines(headline: Exercise, exercises: Sequence[Exercise], rounds: int) -> Iterator[str]:
    problem = headline.entry.id
    right, wrong = _solutions(headline, "right"), _solutions(headline, "wrong")
    if not (right and wrong):
        yield f"{problem} has no right and wrong trial solutions in PyTorch"
        return
    one_import = statistics.median(
        peers.seconds([_PYTHON, "-c", _IMPORT], right[0].folder) for _ in range(rounds)
    )
    yield f"One import takes {1000 * one_import:.0f} ms"

    check = [_PYTHON.with_name("beamjudge"), "check", problem, "submission.py"]
    waits = [cold.seconds_until(cold.DIAGNOSIS, check, each) for each in wrong * rounds]
    verdict = statistics.median(waits)
    yield f"A wrong file, diagnosis included: {verdict / one_import:.2f} imports"

    for name, solutions in {"right": right, "right and wrong": [*right, *wrong]}.items():
        graded = classroom.grade_class(problem, solutions, classroom.STUDENTS, _PYTHON)
        each = graded.seconds / classroom.STUDENTS
        yield f"A class of {name} files: {each / one_import:.3f} imports a student"

    ratios = []
    for exercise in exercises:
        if solutions := _solutions(exercise, "right")[:1]:
            rows = kernel.checks(_PYTHON, "beamjudge-kernel", exercise, solutions * rounds)
            assert all(passed for *_, passed in rows), solutions
            alone, checked, _ = map(statistics.median, zip(*rows))
            ratios.append(checked / alone)
            times = f"{1000 * checked:.0f} ms, and {1000 * alone:.0f} alone"
            yield f"A repeated live check of {exercise.entry.id}: {times}: {ratios[-1]:.2f} times"
    yield f"The median of those is {statistics.median(ratios):.2f}, and the worst {max(ratios):.2f}"

"""`grade` on a large mixed class, beside pytest, otter-grader and nbgrader."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, cycle
from pathlib import Path
from typing import Any

import peers
from exercise import Exercise, Solution

import classroom

_NOTEBOOK_SAMPLE = 10
# One process for the whole sample, which spares otter its start-up for each submission.
_OTTER_BATCH = """
import json, sys
from otter.api import grade_submission
scores = [grade_submission(path, "autograder.zip", quiet=True).total for path in sys.argv[1:]]
print(json.dumps(scores))
"""
_NBGRADER_TEST = """
import sys
sys.path.append({folder!r})
import harness
for args, expected in harness.cases():
    assert harness.agree({function}(*args), expected)
"""

# Set up in a folder, it gives the marking to time, which says who passed.
Marking = Callable[[], list[bool]]


def _otter(exercise: Exercise, sample: Sequence[Solution], folder: Path) -> Marking:
    python = peers.python("otter")
    tests = exercise.reference.folder / "tests"
    generate = ["generate", "--tests-dir", tests, "--output-path", "autograder.zip"]
    peers.run([python.with_name("otter"), *generate], folder)
    names = [f"{number}.ipynb" for number in range(len(sample))]
    for name, solution in zip(names, sample):
        (folder / name).write_text(_notebook([(solution.source, {})]))

    def passes() -> list[bool]:
        printed = peers.run([python, "-c", _OTTER_BATCH, *names], folder)
        return [score == 1 for score in json.loads(printed.splitlines()[-1])]

    return passes


def _nbgrader(exercise: Exercise, sample: Sequence[Solution], folder: Path) -> Marking:
    nbgrader = peers.python("nbgrader").with_name("nbgrader")
    function = exercise.entry.problem.function
    test = _NBGRADER_TEST.format(folder=str(exercise.reference.folder), function=function)
    common = {"schema_version": 3, "task": False}
    answer = {"grade_id": "answer", "solution": True, "grade": False, "locked": False}
    marked = {"grade_id": "test", "solution": False, "grade": True, "locked": True, "points": 1}
    places = {"source": "pass"} | {f"submitted/s{n}": each.source for n, each in enumerate(sample)}
    for place, code in places.items():
        (folder / place / "hw").mkdir(parents=True)
        cells = [(code, {"nbgrader": common | answer}), (test, {"nbgrader": common | marked})]
        (folder / place / "hw/beam.ipynb").write_text(_notebook(cells))
    peers.run([nbgrader, "generate_assignment", "hw"], folder)

    def passes() -> list[bool]:
        peers.run([nbgrader, "autograde", "hw"], folder)
        graded = [folder / f"autograded/s{n}/hw/beam.ipynb" for n in range(len(sample))]
        outputs = [json.loads(path.read_text())["cells"][1]["outputs"] for path in graded]
        return [all(output["output_type"] != "error" for output in each) for each in outputs]

    return passes


def _notebook(cells: Sequence[tuple[str, dict[str, Any]]]) -> str:
    empty: dict[str, Any] = {"cell_type": "code", "outputs": [], "execution_count": None}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(
        {
            "nbformat": 4,
            "nbformat_minor": 4,
            "metadata": {"kernelspec": kernel},
            "cells": [empty | {"source": code, "metadata": metadata} for code, metadata in cells],
        }
    )


def lines(exercise: Exercise, sizes: Sequence[int]) -> Iterator[str]:
    right = list(exercise.that_end(iter(exercise.trials("right")), right=True))
    wrong = list(exercise.that_end(iter(exercise.trials("wrong")), right=False))

    def half_wrong(count: int) -> list[Solution]:
        """A small sample takes its wrong programs from all over the list."""
        spread = wrong[:: max(2 * len(wrong) // count, 1)]
        return list(chain(*zip(cycle(right), spread)))[:count]

    problem = exercise.entry.id
    yield f"A class from {len(right)} right and {len(wrong)} wrong programs"
    # The class repeats these programs, and pytest takes as long on each repeat.
    programs = half_wrong(min(sizes))
    # A machine's speed drifts, so pytest is timed on both sides of `grade`.
    pytest_before = classroom.pytest_seconds(programs)
    runs = {}
    for size in sorted(sizes):
        runs[size] = graded = classroom.grade_class(problem, half_wrong(size), size)
        speed = f"{graded.seconds:.0f} s, {size / graded.seconds:.1f} a second"
        yield f"grade, {size} students: {speed}, {graded.megabytes:.0f} MB at the peak"
    (least, small), *larger = runs.items()
    for size, large in larger:
        yield (
            f"{size / least:g} times the students: {large.seconds / small.seconds:.2f} times the "
            f"time, and {large.megabytes / small.megabytes:.2f} times the memory"
        )
    ours = small.seconds / least
    others = {"pytest, on every core": (pytest_before + classroom.pytest_seconds(programs)) / 2}
    sample = half_wrong(_NOTEBOOK_SAMPLE)
    for name, prepare in {"otter-grader, serial": _otter, "nbgrader, serial": _nbgrader}.items():
        with tempfile.TemporaryDirectory() as scratch:
            marking = prepare(exercise, sample, Path(scratch))
            began = time.perf_counter()
            passed = marking()
            others[name] = (time.perf_counter() - began) / len(sample)
        assert passed == [solution.right for solution in sample], f"{name} passed {passed}"
    for name, seconds in others.items():
        yield f"{name}: {1 / seconds:.2f} a second; grade is {seconds / ours:.1f} times as fast"

    few = [solution.source for solution in sample]
    endless = f"def {exercise.entry.problem.function}(*args):\n    while True:\n        pass\n"
    plain, looping = (classroom.grade(problem, each, jobs=1) for each in (few, [*few, endless]))
    added = looping.seconds - plain.seconds
    yield f"An endless loop gets {looping.verdicts[-1]}, and adds {added:.1f} s on one core"

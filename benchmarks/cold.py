"""A new process for each check: the command line, and pytest."""

import json
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE

import peers
from exercise import Exercise, Solution, Timing


def seconds_to_the_verdict(command: Sequence[object], solution: Solution) -> float:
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
    return Timing(
        peers.seconds(floor, solution.folder, [0]),
        seconds_to_the_verdict(judge, solution)
        if "check" in judge and not solution.right
        else peers.seconds(judge, solution.folder, [0 if solution.right else 1]),
        peers.seconds(peers.pytest_on_the_cases(), solution.folder, solution.statuses),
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


def solved_lesson(exercise: Exercise, rounds: int) -> str:
    """The lesson's notebook with the reference in its exercise cell, beside that cell as a file."""
    entry, folder = exercise.entry, exercise.reference.folder
    notebook = json.loads(entry.text(entry.notebook_path))
    code = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    starter = next(c for c in code if f"def {entry.problem.function}(" in "".join(c["source"]))
    starter["source"] = exercise.reference.source
    (folder / "lesson.ipynb").write_text(json.dumps(notebook))
    check = [peers.python("beamjudge").with_name("beamjudge"), "check", entry.id]
    names = ("lesson.ipynb", "submission.py")
    times = [[peers.seconds([*check, name], folder) for name in names] for _ in range(rounds)]
    lesson, file = map(statistics.median, zip(*times))
    return (
        f"{entry.id}: {1000 * lesson:.0f} ms, or {lesson / file:.2f} times its function in a file"
    )

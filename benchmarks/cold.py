"""A new process for each check: the command line, and pytest."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from subprocess import PIPE

import peers
from exercise import Exercise, Solution, Timing

# A failing report is printed in parts. These words are in the first two.
VERDICT, DIAGNOSIS = b"wrong answer", b"Smallest input found"


def seconds_until(part: bytes, command: Sequence[object], solution: Solution) -> float:
    words = [*map(str, command)]
    environment = peers.environment(Path(words[0]))
    began = time.perf_counter()
    with subprocess.Popen(words, cwd=solution.folder, env=environment, stdout=PIPE) as process:
        assert process.stdout and any(part in line for line in process.stdout), solution
        seconds = time.perf_counter() - began
        process.communicate()
    return seconds


def _beside_pytest(floor: Sequence[object], judge: Sequence[object], solution: Solution) -> Timing:
    return Timing(
        peers.seconds(floor, solution.folder, [0]),
        seconds_until(DIAGNOSIS, judge, solution)
        if "check" in judge and not solution.right
        else peers.seconds(judge, solution.folder, [0 if solution.right else 1]),
        peers.seconds(peers.pytest_on_the_cases(), solution.folder, solution.statuses),
    )


def _check(exercise: Exercise, file: str = "submission.py") -> list[object]:
    return [peers.python("beamjudge").with_name("beamjudge"), "check", exercise.entry.id, file]


def command_line(exercise: Exercise, solutions: Sequence[Solution]) -> list[Timing]:
    floor = [peers.python("beamjudge"), "floor.py"]
    return [_beside_pytest(floor, _check(exercise), solution) for solution in solutions]


def wrong_verdicts(exercises: Sequence[Exercise]) -> Iterator[str]:
    """The time to the first line of the report, over pytest's, for every wrong answer."""

    def ratio(exercise: Exercise, solution: Solution) -> float:
        peer = peers.seconds(peers.pytest_on_the_cases(), solution.folder, solution.statuses)
        return seconds_until(VERDICT, _check(exercise), solution) / peer

    def summary(name: str, ratios: Sequence[float]) -> str:
        sooner = f"sooner in {sum(each < 1 for each in ratios)} of {len(ratios)}"
        return f"{name}: {statistics.median(ratios):.2f} (at worst {max(ratios):.2f}), {sooner}"

    every = []
    for exercise in exercises:
        ratios = [ratio(exercise, solution) for solution in exercise.wrong_answers()]
        every += ratios
        yield summary(exercise.entry.id, ratios)
    yield summary("All", every)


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
    checks = _check(exercise, "lesson.ipynb"), _check(exercise)
    times = [[peers.seconds(check, folder) for check in checks] for _ in range(rounds)]
    lesson, file = map(statistics.median, zip(*times))
    return (
        f"{entry.id}: {1000 * lesson:.0f} ms, or {lesson / file:.2f} times its function in a file"
    )

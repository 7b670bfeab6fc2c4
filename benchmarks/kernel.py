"""A check in a live IPython that has checked before, display included, beside otter-grader."""

import json
from collections.abc import Sequence
from pathlib import Path

import peers
from exercise import Exercise, Solution, Timing

_CHECKERS = {
    "beamjudge-kernel": """
from beamjudge import check
from beamjudge.practice import check as practice
# A notebook shows the verdict before it looks for the faulty line. Only that is timed.
practice.followed_up = lambda suite, judged, thorough: judged.report
def judged(names):
    report = check(PROBLEM, names[FUNCTION])
    return report, report.accepted
""",
    "otter": """
import otter
grader = otter.Notebook(tests_dir="tests")
def judged(names):
    result = grader.check("q1", names)
    return result, result.passed_all
""",
}
_LOOP = """
import harness, json, time
from IPython import get_ipython

def seconds(work, *args):
    time.sleep(0.1)  # no one checks again sooner
    began = time.perf_counter()
    result = work(*args)
    return time.perf_counter() - began, result

def shown(names):
    result, passed = judged(names)
    get_ipython().display_formatter.format(result)
    return passed

rows = []
for source, previous in zip(SOURCES, [None, *SOURCES]):
    if source != previous:
        get_ipython().run_cell(source, store_history=True).raise_error()
    names = get_ipython().user_ns
    alone, _ = seconds(harness.alone, names[FUNCTION], harness.load("arguments"))
    rows.append([alone, *seconds(shown, names)])
print(json.dumps(rows))
"""


def checks(
    python: Path, checker: str, exercise: Exercise, solutions: Sequence[Solution]
) -> list[tuple[float, float, bool]]:
    """For each solution: seconds alone, seconds under the checker, and whether it passed."""
    # The first check of a kernel is the cold one, which the command line's figure covers.
    warming = [(solutions[0] if solutions[0].right else exercise.reference).source] * 2
    settings = {
        "PROBLEM": exercise.entry.id,
        "FUNCTION": exercise.entry.problem.function,
        "SOURCES": [*warming, *(solution.source for solution in solutions)],
    }
    # In names of its own, since the solutions are cells.
    cell = f"exec({_CHECKERS[checker] + _LOOP!r}, {settings!r})"
    command = [
        python,
        "-m",
        "IPython",
        "--quick",
        "--HistoryManager.hist_file=:memory:",
        "-c",
        cell,
    ]
    printed = peers.run(command, exercise.reference.folder)
    return [tuple(row) for row in json.loads(printed.splitlines()[-1])[len(warming) :]]


def live_kernel(exercise: Exercise, solutions: Sequence[Solution]) -> list[Timing]:
    rows = [checks(peers.python(name), name, exercise, solutions) for name in _CHECKERS]
    timings = []
    for solution, (floor, judge, accepted), (its_floor, otter, passed) in zip(solutions, *rows):
        assert accepted == solution.right and (passed or not solution.right), solution
        # Each process has its own floor. On a wrong solution, otter stops at the first failure.
        timings.append(Timing(floor, judge, otter + (floor - its_floor) * solution.right))
    return timings

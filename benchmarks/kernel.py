"""A check in a live IPython that has checked before, display included, beside otter-grader."""

import json
from collections.abc import Sequence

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
for source in SOURCES:
    names = {"__name__": "cell"}
    exec(source, names)
    alone, _ = seconds(harness.alone, names[FUNCTION], harness.load("arguments"))
    rows.append([alone, *seconds(shown, names)])
print(json.dumps(rows))
"""


def live_kernel(exercise: Exercise, solutions: Sequence[Solution]) -> list[Timing]:
    # The first check of a kernel is the cold one, which the command line's figure covers.
    warming = [exercise.reference.source] * 2
    settings = {
        "PROBLEM": exercise.entry.id,
        "FUNCTION": exercise.entry.problem.function,
        "SOURCES": [*warming, *(solution.source for solution in solutions)],
    }
    rows = []
    for name, checker in _CHECKERS.items():
        cell = f"globals().update({settings!r})\n{checker}{_LOOP}"
        command = [peers.python(name), "-m", "IPython", "--quick", "-c", cell]
        printed = peers.run(command, exercise.reference.folder)
        rows.append(json.loads(printed.splitlines()[-1])[len(warming) :])
    timings = []
    for solution, (floor, judge, accepted), (its_floor, otter, passed) in zip(solutions, *rows):
        assert accepted == solution.right and (passed or not solution.right), solution
        # Each process has its own floor. On a wrong solution, otter stops at the first failure.
        timings.append(Timing(floor, judge, otter + (floor - its_floor) * solution.right))
    return timings

"""A tiny pack, sample solutions to it, and ways to run the commands."""

import csv
import io
import json
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "beamjudge"]

RIGHT = "def combine(a, b):\n    return b + a\n"
WRONG = "def combine(a, b):\n    return abs(a) + abs(b)\n"
PRODUCT = "def combine(x, y):\n    return y * x\n"
STARTER = 'def combine(a, b):\n    """Yours."""\n    raise NotImplementedError\n'

CANVAS_ROSTER = """\
Student,ID,SIS Login ID,Section,Week 2 (70),Week 3 (71),Current Score
,,,,Manual Posting,,
    Points Possible,,,,5.00,20.00,(read only)
"Lee, Sam",1,sl,A,4.00,,80
"Ng, Zoë",2,zn,A,5.00,,100
"Park, Jo",3,jp,B,,,
"""
MOODLE_ROSTER = """\
\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)",Comments
"Participant 11","Sam Lee",Submitted,,10.00,-,
"Participant 12","Jo Park","No submission",,10.00,-,
"""

_PROBLEM = """
from beamjudge.problem import Group, Problem

def pairs(sign):
    return lambda rng: [(sign * rng.randint(3, 10**6), rng.randint(3, 10**6)) for _ in range(8)]

PROBLEM = Problem(
    function="combine",
    returns=int,
    examples=[(1, 2)],
    groups=[Group("positive", 0.75, pairs(1)), Group("negative", 0.25, pairs(-1))],
    size=lambda a, b: abs(a) + b,
    seconds=0.5,
)
"""
_MISTAKES = """
from beamjudge.problem import Mistake

MISTAKES = [
    Mistake("drops-signs", "negative", "Signs", "Signs are lost.", [lambda a, b: abs(a) + abs(b)])
]
"""


def tiny_pack(root):
    """Two problems whose functions have the same name and the same number of parameters."""
    files = {"problems/add-up/mistakes.py": _MISTAKES}
    for id, parameters, body in [("add-up", "a, b", "a + b"), ("multiply", "x, y", "x * y")]:
        files |= {
            f"problems/{id}/spec.md": f"# {id}\n",
            f"problems/{id}/problem.py": _PROBLEM,
            f"problems/{id}/starter.py": STARTER.replace("a, b", parameters),
            f"solutions/{id.replace('-', '_')}.py": (
                f'def combine({parameters}) -> int:\n    """The answer."""\n    return {body}\n'
            ),
        }
    files["notebooks/multiply.ipynb"] = notebook(
        "def combine(a, b):\n    return sum([a, b])", 'check("multiply", combine)'
    )
    return write(root, files)


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def zipped(files):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return contents.getvalue()


def table(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell, "outputs": []} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def right_if_it_can(action):
    """A solution that is accepted exactly when `action` raises nothing."""
    body = textwrap.indent(textwrap.dedent(action), "    ")
    return (
        f"import functools, os\n\n@functools.cache\ndef act():\n{body}\n\n"
        "def combine(a, b):\n    act()\n    return a + b\n"
    )


def run(*arguments, command=COMMAND, **options):
    line = [*command, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, timeout=300, **options)


class Graded:
    def __init__(self, process, out):
        assert process.returncode == 0, process.stderr
        assert "Traceback" not in process.stderr, process.stderr
        self.out = out
        self.terminal = process.stdout + process.stderr
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            self.table = list(csv.DictReader(file))
        self.rows = {row["student"]: row for row in self.table}
        self.results = list(map(json.loads, (out / "results.jsonl").read_text().splitlines()))

    def result(self, student, problem="add-up"):
        (found,) = (r for r in self.results if (r["student"], r["problem"]) == (student, problem))
        return found

    def verdicts(self, problem="add-up"):
        return {r["student"]: r["verdict"] for r in self.results if r["problem"] == problem}

    def column(self, name):
        return {student: row[name] for student, row in self.rows.items()}

    def uploaded(self):
        """The marks in upload.csv, by the first cell of each row."""
        rows = table(self.out / "upload.csv")[1:]
        return {row[0]: row[-1] for row in rows if "Points Possible" not in row[0]}

    def page(self, student):
        return (self.out / self.rows[student]["feedback"]).read_text(encoding="utf-8")


def grade_arguments(pack, source, out, problems=("add-up",)):
    chosen = [word for problem in problems for word in ("--problem", problem)]
    return ["grade", source, *chosen, "--out", out, *(["--pack", pack] if pack else [])]


def grade(pack, source, out, *flags, problems=("add-up",), **options):
    return Graded(run(*grade_arguments(pack, source, out, problems), *flags, **options), out)


def grade_again(out, *arguments):
    """With no more than the folder remembers."""
    return Graded(run("grade", "--out", out, *arguments), out)

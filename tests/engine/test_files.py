"""Files as people really save them get the verdict of a clean one, or a message with the cause."""

import textwrap
from pathlib import Path

import pytest

from beamjudge.render.data import report_data
from kit import RIGHT, ROOT, TIES_WRONG, doing, notebook

METHOD = textwrap.indent(RIGHT.replace("(start,", "(self, start,", 1), "    ")
USES_HELPER = RIGHT.replace("sorted(pool)", "ranked(pool)")
STARTER = (ROOT / "problems/tied-beam/starter.py").read_text()

ORDINARY_FILES = {
    "byte-order mark": b"\xef\xbb\xbf" + RIGHT.encode(),
    "CRLF": RIGHT.replace("\n", "\r\n"),
    "CR": RIGHT.replace("\n", "\r"),
    "tabs": RIGHT.replace("    ", "\t"),
    "coding line": ("# coding: latin-1\n# café\n" + RIGHT).encode("latin-1"),
    "non-ASCII names": RIGHT.replace("pool", "候補"),
    "demo prints": RIGHT + "print(beam_search([-1.0], [[-1.0]], 2, 1))\n",
    "failing assert": "assert 1 == 2\n" + RIGHT + "assert beam_search([], [], 0, 0)\n",
    "input": "width = int(input('B? '))\n" + RIGHT,
    "exit": "import sys\nsys.exit(3)\n" + RIGHT + "exit()\n",
    "endless demo": RIGHT + "while True:\n    beam = beam_search([-1.0], [[-1.0]], 2, 1)\n",
    "slow unrelated line": "import time\npool = time.sleep(600)\n" + RIGHT,
    "slow line that shares a constant": "import time\nLOW = float('-inf')\n"
    "def study():\n    time.sleep(600 if LOW else 0)\nstudy()\n" + doing("LOW"),
    "missing unrelated import": "import not_installed\n" + RIGHT,
    "main guard": RIGHT + "if __name__ == '__main__':\n    raise SystemExit(main())\n",
    "class": f"class Solution:\n{METHOD}",
    "static method": "class Solution:\n    @staticmethod\n" + textwrap.indent(RIGHT, "    "),
    "class below the starter": f"{STARTER}\nclass Solution:\n{METHOD}",
    "helper below": USES_HELPER + "def ranked(pool):\n    return sorted(pool)\n",
    "table filled by a loop": "SORTS = {}\nfor k in 'ab':\n    SORTS[k] = sorted\n"
    + RIGHT.replace("sorted(pool)", "SORTS['b'](pool)"),
    "global set by a call": "def prepare():\n    global ranked\n    ranked = sorted\nprepare()\n"
    + USES_HELPER,
    "registry": "ALL = []\ndef add(f):\n    ALL.append(f)\n@add\ndef r(p):\n    return sorted(p)\n"
    + RIGHT.replace("sorted(pool)", "ALL[0](pool)"),
    "single dispatch": "from functools import singledispatch\n@singledispatch\ndef ranked(p): ...\n"
    "@ranked.register\ndef _(p: list):\n    return sorted(p)\n" + USES_HELPER,
    "class patched by a call": "class K: ...\nsetattr(K, 'f', sorted)\n"
    + RIGHT.replace("sorted(pool)", "K.f(pool)"),
    "looked up by name": "def r(p):\n    return sorted(p)\n"
    + RIGHT.replace("sorted(pool)", "globals()['r'](pool)"),
    "recursion limit": "import sys\nsys.setrecursionlimit(5000)\n"
    "def deep(n):\n    return n and deep(n - 1)\n" + doing("deep(1500 * (T == 8))"),
    "star import": "from heapq import *\n" + RIGHT.replace("sorted(pool)", "nsmallest(B, pool)"),
    "import with a fallback": "try:\n    from nowhere import ranked\nexcept ImportError:\n"
    "    ranked = sorted\n" + USES_HELPER,
    "postponed annotations": "from __future__ import annotations\n"
    + RIGHT.replace("B):", "B: NotImported) -> Neither:", 1),
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass H:\n    x: 'int'\n"
    + doing("H(1)"),
    "extra default": RIGHT.replace("B):", "B, verbose=False):", 1),
    "warnings": "import numpy as np\n" + doing("np.log(np.zeros(1))"),
    "demo that reuses a helper's name": "def ranked(p):\n    return sorted(p)\n"
    + USES_HELPER
    + "ranked = beam_search([-1.0], [[-1.0]], 2, 1)\n",
    "another problem's answer below": "ranked = sorted\n"
    + USES_HELPER
    + "ranked = list\ndef beam_search(prompt, model, steps, width, stop):\n    return []\n",
    "changes its arguments": doing("trans.append(None)"),
}


@pytest.mark.parametrize("kind", ORDINARY_FILES)
def test_an_ordinary_file_is_accepted(judged, kind):
    report = judged(ORDINARY_FILES[kind], "My Solution (2).PY")
    assert report.accepted, report


ORDINARY_NOTEBOOKS = {
    "magics": ["%matplotlib inline\n!pip install x\nfiles = !ls\nsorted?", "%%time\n" + RIGHT],
    "magic beside the function": ["%load_ext autoreload\n" + RIGHT + "%timeit beam_search()"],
    "other languages": ["%%bash\nls -l | wc", "pip install numpy", RIGHT],
    "modulo at a line's start": ["!ls\nONE = (7\n % 2)", doing("assert ONE == 1")],
    "check cells": ["from beamjudge import check", RIGHT, "check('tied-beam', beam_search)"],
    "unrelated failures": ["import missing\n1 / 0", "this is not Python", "await x", RIGHT],
    "copied cells": [STARTER, TIES_WRONG, "def beam_search(:", RIGHT],
    "helper in a later cell": [USES_HELPER, "ranked = sorted"],
    "import after a failing line": ["1 / 0\nfrom builtins import sorted as ranked", USES_HELPER],
}


@pytest.mark.parametrize("kind", ORDINARY_NOTEBOOKS)
def test_an_ordinary_notebook_is_accepted(judged, kind):
    report = judged(notebook(*ORDINARY_NOTEBOOKS[kind]), "Work.ipynb")
    assert report.accepted, report


def test_megabytes_of_outputs_do_not_matter(judged):
    content = notebook(RIGHT, outputs=[{"text": "x" * 20_000_000}])
    assert judged(b"\xef\xbb\xbf" + content.encode(), "big.ipynb").accepted


def test_the_last_definition_wins_even_when_it_is_worse(judged):
    assert judged(notebook(RIGHT, TIES_WRONG), "a.ipynb").verdict == "wrong-answer"
    assert judged(RIGHT + TIES_WRONG * 3).verdict == "wrong-answer"


def test_a_cell_that_jupyter_cannot_run_leaves_the_earlier_definition(judged):
    broken = "def beam_search(a, b, c, d)\n    pass"
    report = judged(notebook(RIGHT, broken), "a.ipynb")
    assert report.accepted and "cell 3, line 1 is not valid Python" in report.notes[0]
    report = judged(notebook(STARTER, broken), "a.ipynb")
    assert report.verdict == "invalid-submission"
    assert "cell 3, line 1" in report.traceback


def test_a_later_attempt_with_the_wrong_parameters_still_wins(judged):
    for earlier, header in [(RIGHT, "start, trans, T"), (STARTER, "x, y")]:
        report = judged(f"{earlier}\ndef beam_search({header}):\n    return []\n")
        assert f"its parameters are ({header})" in report.message


def test_only_the_needed_lines_of_a_helper_module_can_fail(judged):
    demos = "import nowhere\nn = int(input())\nassert n == 1\nraise SystemExit\n"
    Path("helpers.py").write_text(demos + "ranked = sorted\nbroken = 1 / 0\n")
    assert judged("from helpers import ranked\n" + USES_HELPER).accepted
    report = judged("from helpers import broken as ranked\n" + USES_HELPER)
    assert "ZeroDivisionError" in report.message
    assert "helpers.py, line 6" in report.counterexample.traceback


def test_a_helper_module_beside_the_file_is_found_and_never_stale(judged):
    Path("work").mkdir()
    Path("work/helpers.py").write_text("ranked = sorted\n")
    assert judged("from helpers import ranked\n" + USES_HELPER, "work/mine.py").accepted
    Path("work/helpers.py").write_text("ranked =   list\n")
    assert not judged("from helpers import ranked\n" + USES_HELPER, "work/mine.py").accepted


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("from nowhere import ranked", "No module named 'nowhere'"),
        ("import nowhere\nranked = nowhere.ranked", "No module named 'nowhere'"),
        ("ranked = 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_failing_line_that_the_function_needs_is_the_error_shown(judged, cell, cause):
    report = judged(notebook(cell, USES_HELPER), "a.ipynb")
    assert report.verdict == "runtime-error"
    assert cause in report.message
    assert "cell 2, line 1" in report_data(report)["traceback"]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.py", "is empty"),
        (b"%PDF-1.7\n\xff", "a.py", "is a PDF"),
        ("<!DOCTYPE html>", "a.html", "is a web page"),
        (b"\x1f\x8b\x08", "a.tar.gz", "is a gzip archive"),
        (RIGHT.encode("utf-16"), "a.py", "Save it as UTF-8"),
        (RIGHT + "\0", "a.py", "null bytes"),
        (RIGHT.replace("B):", "B)", 1), "a.py", "expected ':'"),
        (RIGHT + "return 3\n", "a.py", "'return' outside function"),
        ("x = " + "(" * 5000, "a.py", "SyntaxError"),
        ("#" * 2_000_000, "a.py", "more than 1 MB"),
        (RIGHT.replace("beam_search", "beamSearch"), "a.py", "It defines beamSearch"),
        (RIGHT.replace(", B):", "):", 1), "a.py", "its parameters are (start, trans, T)"),
        (RIGHT, "a.ipynb", "not a notebook"),
        ('{"cells": [7]}', "a.ipynb", "not a notebook"),
        ("[" * 100_000, "a.ipynb", "not a notebook"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_an_unusable_file_is_invalid_with_its_cause(judged, content, name, cause):
    report = judged(content, name)
    assert (report.verdict, report.score) == ("invalid-submission", 0)
    assert cause in report.message


def test_only_the_untouched_starter_is_not_attempted(judged):
    assert judged("import math\n" + STARTER.replace("\n", "\r\n")).verdict == "not-attempted"
    assert judged(doing("beam = []", "raise NotImplementedError")).verdict == "runtime-error"

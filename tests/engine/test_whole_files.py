"""Every line of a file runs, as in Python and Jupyter, and the report says what did not."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from beamjudge import check
from beamjudge.lesson import reference
from beamjudge.submission.notebooks import LESSON_STAMP, fingerprint
from beamjudge.submission.running.stand_ins import NO_REFERENCE
from engine.pieces import CALL, CHECK, FUNCTION, SORTS
from kit import RIGHT, ROOT, TIES_WRONG, beamjudge, doing, needs_torch, notebook

METHOD = textwrap.indent(RIGHT.replace("(start,", "(self, start,", 1), "    ")
HELPER = "ranked = sorted\n"
PROMPTED = ">>> " + RIGHT.rstrip().replace("\n", "\n... ")

RIGHT_NOTEBOOKS = {
    "written, then imported": [f"%%writefile new.py\n{HELPER}", "from new import *", FUNCTION],
    "written, then run": [f"%%writefile new.py\n{HELPER}", "%run new.py", FUNCTION],
    "written into a new folder": [
        "import os, sys\nos.makedirs('a/b')\nsys.path.append('a')",
        f"%%writefile a/b/new.py\n{HELPER}",
        "from b.new import ranked",
        FUNCTION,
    ],
    "an old version written": [RIGHT, f"%%writefile old.py\n{TIES_WRONG}"],
    "only written": [f"%%writefile answer.py\n{RIGHT}"],
    "timeit defines nothing": [HELPER, "%%timeit\nranked = list", FUNCTION],
    "assigned from a magic": ["ranked = %time sorted", FUNCTION],
    "captured": [f"%%capture\n%%time\n{HELPER}", FUNCTION],
    "await": ["async def get():\n    return sorted\nranked = await get()", FUNCTION],
    "pasted prompts": [PROMPTED],
    "display": [doing("display(T)")],
    "environment": ["%env MODE=fast", "import os", doing("os.environ['MODE']")],
    "an error ends its cell": [HELPER, "1 / 0\nranked = list", FUNCTION],
    "imports follow cd": [
        "import os\nos.mkdir('src')",
        f"%%writefile src/new.py\n{HELPER}",
        "%cd src",
        "from new import ranked",
        FUNCTION,
    ],
    "a variable in a magic": [f"%%writefile a.py\n{HELPER}", "name = 'a.py'\n%run $name", FUNCTION],
    "the last result": ["sorted", "None", "ranked = _", FUNCTION],
    "their own underscore": ["_ = sorted", "1 + 1", "ranked = _", FUNCTION],
    "the problem in a variable": [RIGHT, "ID = 'tied-beam'\ncheck(ID, beam_search)", TIES_WRONG],
    "a stub below": [RIGHT, "def beam_search(start, trans, T, B):\n    pass"],
    "slow set-up": ["import time\nranked = time.sleep(1.5) or sorted", FUNCTION],
}


@pytest.mark.parametrize("kind", RIGHT_NOTEBOOKS)
def test_a_notebook_runs_as_in_jupyter(judged, kind):
    report = judged(notebook(*RIGHT_NOTEBOOKS[kind]), "work.ipynb")
    assert report.accepted, report
    assert set(os.listdir()) <= {"work.ipynb", ".beamjudge"}


RIGHT_FILES = {
    "Colab's download": f'"""Untitled"""\n!pip install -q x\nfrom google.colab import a\n{RIGHT}',
    "nbconvert's export": f"get_ipython().run_cell_magic('time', '', {RIGHT!r})",
    "set up in the main guard": f"{FUNCTION}if __name__ == '__main__':\n    {HELPER}",
    "leftovers after exit": f"{RIGHT}raise SystemExit\n{TIES_WRONG}",
    "a stub above a class": f"def beam_search(*args):\n    pass\nclass Solution:\n{METHOD}",
    "slow demo that shares state": f"import time\nSEEN = []\n{doing('SEEN.append(T)')}"
    "def study():\n    SEEN.clear()\n    time.sleep(600)\nstudy()",
    "a path from a constant": "import os, sys\nHERE = os.path.dirname(__file__)\n"
    f"sys.path.insert(0, os.path.join(HERE, 'lib'))\nfrom ranking import ranked\n{FUNCTION}",
}


@pytest.mark.parametrize("kind", RIGHT_FILES)
def test_a_file_runs_as_in_python(judged, kind):
    Path("lib").mkdir()
    Path("lib/ranking.py").write_text(HELPER)
    report = judged(RIGHT_FILES[kind])
    assert report.accepted, report


@pytest.mark.parametrize(
    "cells",
    [
        [HELPER, FUNCTION, "ranked = list", CHECK],
        [RIGHT, TIES_WRONG, CHECK],
        [RIGHT, CHECK, TIES_WRONG, CHECK, TIES_WRONG],
        [HELPER, "globals()['rank' + 'ed'] = list", FUNCTION],
        [
            f"%%writefile new.py\n{HELPER}",
            "%%writefile -a new.py\nranked = list",
            "%run new",
            FUNCTION,
        ],
    ],
)
def test_what_is_wrong_when_it_is_checked_stays_wrong(judged, cells):
    assert judged(notebook(*cells), "work.ipynb").verdict == "wrong-answer"


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        ([HELPER, FUNCTION, "\nranked = list"], "cell 4, line 2 changes `ranked` after your func"),
        ([RIGHT, CHECK, TIES_WRONG], "cell 4, line 1 changes `beam_search` after your last check"),
        (["ranked = list\n!a \\\n  b\nranked = 1 / 0", FUNCTION], "line 4 raised ZeroDivision"),
        (["ranked = list\nranked = !ls", FUNCTION], "line 2 was skipped"),
        ([f"C = {{}}\n{doing('C')}", "def go():\n    C.clear()\ngo()"], "line 3 changes `C`"),
        (["while True: pass", TIES_WRONG], "cell 2, line 1 took too long"),
        (["def ranked(pool)\n    pass", FUNCTION], "cell 2, line 1 is not valid Python"),
    ],
)
def test_a_line_that_could_matter_is_named(judged, cells, note):
    report = judged(notebook(*cells), "work.ipynb")
    assert note in " ".join(report.notes)
    assert note.split()[-1] in repr(report) and "Note:" in report._repr_html_()


def test_lines_that_cannot_matter_are_not(judged):
    assert not judged(f"import nowhere\nassert 0\n{RIGHT}print({CALL})\nassert not {CALL}").notes


def tree(folder):
    return {p: p.is_file() and p.read_bytes() for p in Path(folder).rglob("*")}


@needs_torch
def test_a_check_changes_none_of_the_learners_files(tmp_path, monkeypatch):
    Path("work/data").mkdir(parents=True)
    Path("temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    for name in ("notes.txt", "helper.py", "data/a.npy", "model.pt", "log.txt"):
        Path("work", name).write_text("# mine")
    demos = [
        "%%writefile helper.py\nimport os",
        "import os, pathlib, shutil, subprocess, tempfile, numpy, torch",
        "open('log.txt', 'a').write(' more')\nassert open('log.txt').read() == '# mine more'",
        f"pathlib.Path({str(tmp_path / 'work/notes.txt')!r}).write_text('demo')",
        "numpy.save('data/a.npy', [1])\ntorch.save([torch.ones(1)], 'model.pt')",
        "os.replace('helper.py', 'notes.txt')\nos.remove('log.txt')\nshutil.rmtree('data')",
        "os.system('rm notes.txt')\nsubprocess.run(['touch', 'new'])",
        "!rm notes.txt",
        "with tempfile.TemporaryDirectory() as folder:\n    open(folder + '/a', 'w')",
        "SAVED = open('notes.txt').read(), torch.load('model.pt')",
    ]
    Path("work/a.ipynb").write_text(notebook(*demos, doing("assert SAVED[0] == 'import os\\n'")))
    before = tree("work")
    report = check("tied-beam", "work/a.ipynb")
    assert report.accepted, report
    assert {p: data for p, data in tree("work").items() if ".beamjudge" not in p.parts} == before
    assert not tree("temporary")


def test_a_check_leaves_no_numba_cache(judged):
    cached = "from numba import njit\n@njit(cache=True)\ndef one():\n    return 1\n"
    assert judged(cached + doing("T *= one()")).accepted
    assert not Path("__pycache__").exists()
    subprocess.run([sys.executable, "-B", "-c", "import solution; solution.one()"], check=True)


@pytest.mark.parametrize(
    "source",
    [
        f"import sklearnx, not_installed\n{doing('not_installed.go()')}",
        doing("import not_installed"),
        f"from not_installed import jit\n@jit\n{RIGHT}",
        f"import not_installed\nT2 = {{}}\nT2[0] = not_installed.x\n{doing('T2[0]')}",
    ],
)
def test_a_missing_package_is_named_and_nobody_is_blamed(judged, source):
    report = judged(source)
    assert (report.missing_package, report.counterexample) == ("not_installed", None)
    assert "pip install not_installed" in report.message and "line" in report.traceback
    assert not any("not_installed" in note for note in report.notes)


def test_a_missing_helper_is_not_called_a_package(judged):
    report = judged(f"from my_utils import ranked\n{FUNCTION}")
    assert (report.missing_helper, report.missing_package) == ("my_utils", None)


def test_the_reference_gets_one_message_everywhere(judged):
    borrows = "from beamjudge.lesson import reference\nright = reference('tied-beam')\n"
    source = f"{borrows}def beam_search(*args):\n    return right(*args)"
    right = reference("tied-beam")
    assert judged(source).message == NO_REFERENCE
    assert check("tied-beam", lambda *args: right(*args)).message == NO_REFERENCE
    Path("class").mkdir()
    Path("class/al.py").write_text(source)
    beamjudge("grade", "class", "--problem", "tied-beam", "--out", "marks")
    assert json.loads(Path("marks/results.jsonl").read_text())["message"] == NO_REFERENCE


def test_a_cell_says_when_the_saved_notebook_would_not_be_found():
    cells = [RIGHT.replace("beam_search", "mine") + CHECK.replace("beam_search", "mine")]
    cells += [f"beam_search = mine\n{CHECK}", f"class Solution:\n{METHOD}"]
    cells[-1] += "check('tied-beam', Solution().beam_search)"
    book = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    NotebookClient(book, timeout=60).execute()
    shown = [" ".join(cell.outputs[0].data["text/plain"].split()) for cell in book.cells]
    assert "add the line `beam_search = mine`" in shown[0]
    assert all("accepted" in text for text in shown) and "Note" not in shown[1] + shown[2]


def solved_lesson(sort, replaces_starter, stamped):
    """The learner's helper has the name of one that the lesson defines further down."""
    lesson = json.loads((ROOT / "notebooks/tied_beam.ipynb").read_bytes())
    cells = lesson["cells"] = [cell for cell in lesson["cells"] if cell["cell_type"] == "code"]
    texts = ["".join(cell["source"]) for cell in cells]
    for cell, text in zip(cells, texts):
        cell["metadata"] = {LESSON_STAMP: fingerprint(text)} if stamped else {}
    at = next(index for index, text in enumerate(texts) if "def beam_search" in text)
    later = re.search(r"^def (\w+)", "\n".join(texts[at + 1 :]), re.MULTILINE)[1]
    mine = f"{later} = {sort}\n" + FUNCTION.replace("ranked", later)
    cells[at : at + replaces_starter] = [{**cells[at], "source": mine}]
    return json.dumps(lesson)


@pytest.mark.parametrize("stamped", [True, False], ids=["today's edition", "an older copy"])
@pytest.mark.parametrize("replaces_starter", [True, False])
def test_the_rest_of_a_lesson_does_not_spoil_the_learners_work(judged, replaces_starter, stamped):
    assert judged(solved_lesson("sorted", replaces_starter, stamped), "a.ipynb").accepted
    wrong = judged(solved_lesson(SORTS[False], replaces_starter, stamped), "a.ipynb")
    assert wrong.mistake.id == "ties-by-generation-order"

"""A function that is right once its file has run is accepted everywhere. A wrong one is not."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from hypothesis import Phase, given, settings
from nbclient import NotebookClient

from engine.pieces import CHECK, FUNCTION, SET_UPS, SORTS, Work, works
from kit import FUZZ, beamjudge

# What the site runs, outside a browser. It has a process of its own, as it has there.
SITE = """
import sys
from beamjudge.web.browser.bridge import Bridge
class Host:
    alive = memory = unused = cap = lambda *args: 0
print(Bridge(Host(), "{}").check("tied-beam", open(sys.argv[1]).read(), False)["verdict"])
"""


@pytest.fixture(scope="module")
def drawn():
    """Drawn once, so that every interface gets the same files."""
    found = [Work([each.replace("SORT", "sorted"), FUNCTION], True) for each in SET_UPS.values()]

    @settings(FUZZ, max_examples=FUZZ.max_examples // 4, phases=[Phase.generate])
    @given(works())
    def collect(work):
        found.append(work)

    collect()
    assert {work.is_right for work in found} == {True, False}
    return found


def expected(work):
    return "accepted" if work.is_right else "wrong-answer"


@pytest.mark.parametrize("kind", SET_UPS)
def test_python_agrees_with_the_labels(kind):
    ties = "print(beam_search([-0.5, -0.25], [[-0.25, -1.0], [-0.5, -1.0]], 2, 2)[0])"
    for is_right, answer in [(True, "[0, 0]"), (False, "[1, 0]")]:
        source = "\n".join([SET_UPS[kind].replace("SORT", SORTS[is_right]), FUNCTION, ties])
        printed = subprocess.check_output([sys.executable, "-S", "-c", source], text=True)
        assert printed.splitlines()[-1] == answer


def test_check(drawn, judged):
    for work in drawn:
        for name, text in work.files.items():
            assert judged(text, name).verdict == expected(work), (name, work)
    assert not Path("results.txt").exists()


def test_grade(drawn):
    wanted = {}
    for number, work in enumerate(drawn):
        for name, text in work.files.items():
            student = f"{name.partition('.')[2]}{number}"
            Path("class", student).mkdir(parents=True)
            Path("class", student, name).write_text(text)
            wanted[student] = expected(work)
    run = beamjudge("grade", "class", "--problem", "tied-beam", "--out", "marks")
    assert run.returncode == 0, run.stderr
    results = map(json.loads, Path("marks/results.jsonl").read_text().splitlines())
    assert {each["student"]: each["verdict"] for each in results} == wanted


def test_the_sites_judge(drawn):
    for work in drawn[::4]:
        Path("work.py").write_text(work.files["work.py"])
        verdict = subprocess.check_output([sys.executable, "-c", SITE, "work.py"], text=True)
        assert verdict.strip() == expected(work), work


@pytest.mark.parametrize("is_right", [True, False])
def test_a_cell(is_right):
    cells = []
    for set_up in SET_UPS.values():
        verdict = f"{CHECK}.verdict"
        cells += [
            "globals().pop('ranked', None)",
            set_up.replace("SORT", SORTS[is_right]),
            FUNCTION,
            verdict,
        ]
    book = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    NotebookClient(book, timeout=120, allow_errors=True).execute()
    verdicts = [cell.outputs[0].data["text/plain"] for cell in book.cells[3::4]]
    wanted = repr(expected(Work([], is_right)))
    assert dict(zip(SET_UPS, verdicts)) == dict.fromkeys(SET_UPS, wanted)

"""Files find their problems, whatever they and their parameters are called."""

import html
import json
import shutil

import pytest

from beamjudge.submission.running.stand_ins import NO_REFERENCE
from classroom.kit import PRODUCT, REPOSITORY, RIGHT, STARTER, WRONG, grade, notebook, run, write

SUM = "def combine(p, q):\n    return p + q\n"
TIMES = "def combine(p, q):\n    return p * q\n"
NEITHER = "def combine(p, q):\n    return 0\n"
OK, INVALID = "accepted", "invalid-submission"

# Each student's files, the verdicts on add-up and multiply, and what their row must say.
CLASS = {
    "swapped-names": ({"multiply.py": RIGHT, "add_up.py": PRODUCT}, OK, OK, ""),
    "renamed-everything": ({"q1.py": TIMES, "q2.py": SUM}, OK, OK, ""),
    "renamed-and-swapped": ({"add_up.py": TIMES, "multiply.py": SUM}, OK, OK, ""),
    "only-the-name-tells": ({"Add Up (1).py": NEITHER, "b.py": PRODUCT}, "wrong-answer", OK, ""),
    "nothing-tells": ({"hw.py": NEITHER}, INVALID, INVALID, "add-up or multiply"),
    "one-missing": ({"a.py": RIGHT}, OK, INVALID, "combine(x, y)"),
    "starter-too": ({"add_up.py": STARTER, "n.ipynb": notebook(STARTER, RIGHT)}, OK, INVALID, ""),
    "only-starters": (
        {"a.py": STARTER, "b.ipynb": notebook(STARTER)},
        "not-attempted",
        INVALID,
        "",
    ),
    "broken-beats-starter": (
        {"add_up.py": STARTER, "mine.py": RIGHT + "  )", "m.py": PRODUCT},
        INVALID,
        OK,
        "mine.py",
    ),
    "broken-draft": ({"old.py": WRONG + "  )", "new.py": RIGHT, "m.py": PRODUCT}, OK, OK, "old.py"),
    "two-that-differ": ({"a.py": RIGHT, "b.py": WRONG}, INVALID, INVALID, "b.py would score 0.75"),
    "two-that-agree": ({"a.py": RIGHT, "b.py": SUM, "m.py": PRODUCT}, OK, OK, "a.py, b.py"),
    "own-tests": ({"a.py": RIGHT, "test_a.py": "from a import combine"}, OK, INVALID, ""),
    "wrapped": (
        {"a.py": "class Solution:\n  def combine(self, a, b):\n    return a + b", "m.py": PRODUCT},
        OK,
        OK,
        "",
    ),
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    for student, (files, *_) in CLASS.items():
        write(root / student, files)
    return root


@pytest.fixture(scope="module")
def graded(pack, source, tmp_path_factory):
    return grade(pack, source, tmp_path_factory.mktemp("out"), problems=["add-up", "multiply"])


@pytest.mark.parametrize("student", CLASS)
def test_two_problems_with_one_signature(graded, student):
    _, add_up, multiply, note = CLASS[student]
    assert graded.verdicts("add-up")[student] == add_up
    assert graded.verdicts("multiply")[student] == multiply
    notes = graded.rows[student]["notes"]
    assert note in notes
    assert "Ambiguous" not in notes or note


def test_answers_to_a_problem_that_is_not_graded_do_not_compete(pack, source, tmp_path):
    verdicts = grade(pack, source, tmp_path).verdicts()
    for student in ("swapped-names", "renamed-everything", "renamed-and-swapped"):
        assert verdicts[student] == OK


def test_a_lessons_own_code_is_not_an_attempt(pack, tmp_path):
    lesson = (pack / "notebooks/multiply.ipynb").read_text()
    files = {"a/add_up.py": STARTER, "a/multiply.ipynb": lesson, "b/renamed.ipynb": lesson}
    verdicts = grade(pack, write(tmp_path / "in", files), tmp_path / "out").verdicts()
    assert verdicts == {"a": "not-attempted", "b": INVALID}


def test_whole_workspaces_of_the_built_in_pack(tmp_path):
    source = tmp_path / "class"
    assert run("start", source / "untouched").returncode == 0
    worked = shutil.copytree(source / "untouched", source / "worked")
    solution = {path.stem: path.read_text() for path in (REPOSITORY / "solutions").glob("*.py")}
    edited = json.loads((worked / "callback_beam.ipynb").read_text())
    edited["cells"].append({"cell_type": "code", "source": solution["callback_beam"]})
    helper = "def beam_search(start, trans, T, B):\n    return [0], 0.0\n"
    write(
        worked,
        {
            "tied_beam.py": solution["tied_beam"].replace("trans", "table"),
            "callback_beam.ipynb": json.dumps(edited),
            "greedy_trap.py": f"{solution['greedy_trap']}\n{helper}",
        },
    )
    problems = ["callback-beam", "tied-beam", "greedy-trap"]
    graded = grade(None, source, tmp_path / "out", problems=problems)
    for problem in problems:
        assert graded.verdicts(problem) == {"untouched": "not-attempted", "worked": OK}
    assert graded.rows["untouched"]["notes"] == ""
    assert graded.rows["worked"]["notes"] == "Not marked, as the weaker match: greedy_trap.py."
    assert graded.rows["worked"]["flags"] == "copy of the reference: callback-beam, greedy-trap"


def test_attempts_that_share_a_notebook_with_other_code(tmp_path):
    tied, callback = (
        (REPOSITORY / f"solutions/{stem}.py").read_text() for stem in ("tied_beam", "callback_beam")
    )
    lesson = json.loads((REPOSITORY / "notebooks/tied_beam.ipynb").read_bytes())["cells"]
    cells = ["".join(cell["source"]) for cell in lesson if cell["cell_type"] == "code"]
    borrowed = (
        "from beamjudge.lesson import reference\n"
        "def beam_search(start, trans, T, B):\n"
        "    return reference('tied-beam')(start, trans, T, B)\n"
    )
    files = {
        "both.ipynb": notebook(tied, callback),
        "above/work.ipynb": notebook(tied, *cells),
        "above/tied_beam.py": (REPOSITORY / "problems/tied-beam/starter.py").read_text(),
        "borrows.py": borrowed,
    }
    source = write(tmp_path / "class", files)
    graded = grade(None, source, tmp_path / "out", problems=["tied-beam", "callback-beam"])
    assert graded.verdicts("tied-beam") == {"above": OK, "both": OK, "borrows": "runtime-error"}
    assert graded.verdicts("callback-beam")["both"] == OK
    assert "reference solution" in graded.rows["borrows"]["notes"]
    assert NO_REFERENCE in html.unescape(graded.page("borrows"))
    assert str(REPOSITORY) not in graded.page("borrows")


def test_a_private_problem_beside_a_built_in_one(pack, tmp_path):
    tied = (REPOSITORY / "solutions/tied_beam.py").read_text()
    source = write(tmp_path / "in", {"al/1.py": WRONG, "al/2.py": tied})
    graded = grade(pack, source, tmp_path / "out", problems=["add-up", "tied-beam"])
    assert graded.rows["al"]["score"] == "0.875" and "Overall 87.5%" in graded.page("al")
    assert "tied-beam is not in your pack" in graded.terminal

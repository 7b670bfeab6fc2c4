"""The spreadsheet, the JSON and the pages."""

import json
import re

import pytest

from classroom.kit import REPOSITORY, RIGHT, WRONG, grade, notebook, run, write
from kit import RIGHT as TIED

SEED = 48151623421
MARKUP = "<script>alert(1)</script>"
FIVE_LINES = """def beam_search(start, trans, T, B):
    beam = sorted([([v], s) for v, s in enumerate(start)], key=lambda c: (-c[1], c[0]))[:B]
    for _ in range(T - 1):
        longer = [(seq + [v], s + trans[seq[-1]][v]) for seq, s in beam for v in range(len(start))]
        beam = sorted(longer, key=lambda c: (-c[1], c[0]))[:B]
    return beam[0]
"""
CLASS = {
    "right.py": RIGHT,
    "copied.py": "# Me\ndef combine( a,b ):\n\n\treturn (a +\n b)  # add\n\nprint(combine(1, 2))",
    "wrong-1.py": WRONG,
    "wrong-2.py": WRONG,
    "slips.py": "def combine(a, b):\n    return a - b\n",
    "prints.py": "def combine(a, b):\n    print('saw', a)\n    return 0\n",
    "hoards.py": (
        "import os\ndef combine(a, b):\n    with open(os.environ['TMPDIR'] + '/seen', 'a+') as f:\n"
        "        f.write(f'saw {a} '); f.seek(0); print(f.read())\n    return 0\n"
    ),
    "loops.py": "def combine(a, b):\n    while True: pass\n",
    "exits.py": "import os\ndef combine(a, b):\n    os._exit(0)\n",
    "swells.py": "def combine(a, b):\n    return bytearray(2**32)\n",
    "markup.py": f"def combine(a, b):\n    print('{MARKUP}\\ud800')\n    assert 0, '{MARKUP}'",
    "=1+1.py": RIGHT,
    "a;@b.py": RIGHT,
    '<img src=x onerror="y">\x1b[2J\n,.py': "def (",
}


@pytest.fixture(scope="module")
def graded(pack, tmp_path_factory):
    root = tmp_path_factory.mktemp("outputs")
    return grade(pack, write(root / "in", CLASS), root / "out", "--seed", SEED)


def test_every_student_has_one_row_and_one_page(graded):
    assert len(graded.table) == len(graded.results) == len(CLASS)
    assert len(list((graded.out / "feedback").iterdir())) == len(CLASS)
    verdicts = graded.verdicts()
    limits = [verdicts[student] for student in ("loops", "exits", "swells")]
    assert limits == ["time-limit", "runtime-error", "memory-limit"]


def test_code_that_anyone_would_write_is_not_flagged(graded):
    assert not any(row["flags"] for row in graded.table)
    assert "The same code" not in (graded.out / "index.html").read_text(encoding="utf-8")


def test_long_code_that_is_the_same_is_shown_and_keeps_its_mark(tmp_path):
    reference = (REPOSITORY / "solutions/tied_beam.py").read_text()
    long = TIED + "    assert len(start) == len(trans) > 0 < T * B, (start, trans, T, B)\n" * 2
    renamed = re.sub(r"\b(beam|s|v|pool)\b", r"my_\1", long) + "# <b>mine"
    usual = long.replace("[:B]", "[0:B]")
    files = {
        "al.py": long,
        "five-1.py": FIVE_LINES,
        "five-2.py": FIVE_LINES.replace("seq", "path"),
        "bo.ipynb": notebook("x = 1", renamed),
        "copied.py": f"# Me\n{reference}",
    }
    files |= {"near.py": long.replace("T - 1", "1, T")} | {f"usual{n}.py": usual for n in range(5)}
    graded = grade(None, write(tmp_path / "in", files), tmp_path / "out", problems=["tied-beam"])
    assert set(graded.column("score").values()) == {"1.0"}
    assert [row["student"] for row in graded.table if row["flags"]] == ["copied"]
    assert "the reference" not in graded.page("copied").lower()
    index = (graded.out / "index.html").read_text(encoding="utf-8")
    alike = index[index.index("The same code") : index.index('id="noted"')]
    assert set(re.findall("<bdi>(.*?)</bdi>", alike)) == {"al", "bo"}
    assert "my_pool = " in alike and " pool = " in alike


def test_feedback_shows_the_code_that_was_marked(graded):
    assert "return abs(a) + abs(b)" in graded.page("wrong-1")
    assert "<mark>    return a - b</mark>" in graded.page("slips")


def test_feedback_marks_the_line_of_a_named_mistake_and_keeps_the_edit_back(tmp_path):
    slip = (REPOSITORY / "solutions/stop_sequences.py").read_text().replace(">= 0", "> 0")
    source = write(tmp_path / "in", {"al.py": slip})
    graded = grade(None, source, tmp_path / "out", problems=["stop-sequences"])
    result = graded.result("al", "stop-sequences")
    assert result["mistake"]["id"] == "misses-stop-at-start" and "edit" not in result["line"]
    assert "<mark>        matches = " in graded.page("al") and "&gt;= 0" not in graded.page("al")


def test_the_spreadsheet_runs_no_formula(graded):
    assert (graded.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert {"'=1+1", "a;'@b"} <= graded.rows.keys()
    assert graded.result("=1+1")["verdict"] == "accepted"


def test_names_and_prints_stay_text(graded):
    for path in [*graded.out.rglob("*.html"), graded.out / "grades.csv"]:
        text = path.read_text(encoding="utf-8")
        assert "\x1b" not in text
        assert path.suffix == ".csv" or not re.search(r"<(script|img|link)", text)
    assert "&lt;script&gt;" in graded.page("markup")
    assert "\x1b" not in graded.terminal


def test_feedback_shows_one_case_and_no_seed(graded):
    assert {result["seed"] for result in graded.results} == {SEED}
    assert not any(str(SEED) in graded.page(student) for student in graded.rows)
    for student in ("prints", "hoards"):
        shown = graded.result(student)["counterexample"]["arguments"]["a"]
        assert re.findall(r"saw (-?\d+)", graded.page(student)) == [str(shown)]


def test_the_overview_counts_mistakes_and_links_to_each_page(graded):
    index = (graded.out / "index.html").read_text(encoding="utf-8")
    assert re.search(r">2</td>\s*<td[^>]*><strong>drops-signs.*Signs are lost", index)
    assert all(f'href="{row["feedback"]}"' in index for row in graded.table)
    first = index[index.index('id="noted"') : index.index('id="students"')]
    assert ">prints<" in first and ">loops<" in first and ">right<" not in first
    named, alike = (
        re.findall("<bdi>(.*?)</bdi>", re.search(f"<strong>{title}.*?</tr>", index, re.DOTALL)[0])
        for title in ("drops-signs", "wrong answer in every group")
    )
    assert named == ["wrong-1", "wrong-2"] and set(alike) == {"hoards", "prints", "slips"}
    assert "drops-signs (2)" in graded.terminal


@pytest.mark.parametrize("problem", ["tied-beam", "callback-beam", "greedy-trap"])
def test_grade_agrees_with_check(tmp_path, problem):
    trials = sorted((REPOSITORY / "tests/trials" / problem).rglob("*.py"))
    chosen = [trials[0], trials[len(trials) // 2], trials[-1]]
    source = write(tmp_path / "in", {f"{n}.py": path.read_text() for n, path in enumerate(chosen)})
    graded = grade(None, source, tmp_path / "out", "--seed", 5, problems=[problem])
    assert len(set(graded.verdicts(problem).values())) > 1
    for path in source.iterdir():
        checked = json.loads(
            run("check", problem, path, "--json", "--seed", 5, cwd=tmp_path).stdout
        )
        result = graded.result(path.stem, problem)
        # Shrinking stops at a deadline, so a busy machine may show a larger input.
        for key in ("verdict", "score", "cases", "seed", "groups", "mistake"):
            assert result[key] == checked[key]
        assert checked.keys() <= result.keys()

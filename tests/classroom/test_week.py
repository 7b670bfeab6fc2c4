"""From the first download to the last regrade. Every mark here was worked out by hand."""

import pytest

from classroom.kit import (
    PRODUCT,
    REPOSITORY,
    RIGHT,
    STARTER,
    WRONG,
    grade,
    grade_again,
    grade_arguments,
    notebook,
    run,
    tiny_pack,
    write,
    zipped,
)
from kit import RIGHT as TIED
from kit import TIES_WRONG

BOTH = ["add-up", "multiply"]
# Like WRONG, it fails only the group `negative`, which weighs a quarter.
UNSIGNED = "def combine(x, y):\n    return abs(x * y)\n"
NOTHING = "def combine(x, y):\n    return 0\n"
NAMES = ["Ash, Al", "Bell, Bo", "Cruz, Cy", "Dee, Di", "Eng, Ed", "Fox, Flo", "Gil, Gu", "Ho, Hal"]


def gradebook(entered):
    rows = [f'"{name}",{id},A,{entered.get(name, "")}' for id, name in enumerate(NAMES, start=101)]
    return "\n".join(["Student,ID,Section,Week 3 (71)", "    Points Possible,,,100.00", *rows])


def test_a_messy_week(pack, tmp_path):
    download = {
        "ashal_101_1_My Answers.zip": zipped({"hw/q1.py": RIGHT, "hw/q2.py": PRODUCT}),
        "bellbo_LATE_102_2_a.py": RIGHT,
        "bellbo_LATE_102_3_b.ipynb": notebook("%pip install numpy", UNSIGNED),
        "cruzcy_LATE_103_4_a.py": WRONG,
        "cruzcy_LATE_103_5_b.py": PRODUCT,
        "deedi_104_6_a.py": WRONG,
        "deedi_104_7_b.py": NOTHING,
        "enged_105_text.html": "<p>See my email</p>",
        "foxflo_106_8_a.py": RIGHT,
        "gilgu_107_9_a.py": RIGHT,
    }
    write(tmp_path, {"all.zip": zipped(download), "list.csv": gradebook({"Gil, Gu": "EX"})})
    out, roster = tmp_path / "out", ["--roster", tmp_path / "list.csv"]
    first = grade(pack, tmp_path / "all.zip", out, *roster, problems=["add-up=60", "multiply=40"])
    marks = {
        "Ash, Al": 100,
        "Bell, Bo": 60 + 30,
        "Cruz, Cy": 45 + 40,
        "Dee, Di": 45,
        "Fox, Flo": 60,
    }

    def check(graded):
        assert {name: float(mark) for name, mark in graded.uploaded().items()} == marks
        assert all(float(graded.rows[name]["points"]) == marks[name] for name in marks)
        return graded

    statuses = check(first).column("status")
    assert [statuses[name] for name in ("Eng, Ed", "Gil, Gu", "Ho, Hal")] == [
        "withheld",
        "kept in the LMS",
        "handed in nothing",
    ]

    # A late penalty, an extension, and an override for work that was typed in.
    write(out, {"assignment.toml": "late_penalty = 0.2"})
    adjustments = (
        "student;problem;points;extension;comment\n"
        "Cruz, Cy;;;yes;\n105;;72,5;;Marked by hand. <b>Good</b>\n"
    )
    write(out, {"adjustments.csv": adjustments})
    marks |= {"Bell, Bo": 72, "Eng, Ed": 72.5}
    adjusted = check(grade_again(out, *roster))
    assert "0 judged" in adjusted.terminal
    for name, change in {"Bell, Bo": "20% of", "Cruz, Cy": "extension", "Eng, Ed": "72.5"}.items():
        assert change in adjusted.rows[name]["notes"] and change in adjusted.page(name)
    assert "&lt;b&gt;Good" in adjusted.page("Eng, Ed")

    # The marks go up. Someone then changes one in Canvas, and a corrected file comes by email.
    write(
        tmp_path,
        {"list.csv": gradebook(adjusted.uploaded() | {"Gil, Gu": "EX", "Fox, Flo": "65.00"})},
    )
    emailed = write(tmp_path, {"multiply.py": UNSIGNED}) / "multiply.py"
    assert "--student" in run("grade", emailed, "--out", out).stderr
    marks |= {"Dee, Di": 45 + 30}
    del marks["Fox, Flo"]
    regraded = check(grade_again(out, emailed, "--student", "Dee, Di", *roster))
    assert (
        "1 judged" in regraded.terminal and "Canvas has 65.00" in regraded.rows["Fox, Flo"]["notes"]
    )

    # A group is dropped, and the first download is graded again.
    write(out, {"assignment.toml": 'late_penalty = 0.2\n[multiply]\ndrop = ["negative"]'})
    marks |= {"Bell, Bo": 80, "Dee, Di": 45 + 40}
    dropped = check(grade(pack, tmp_path / "all.zip", out, *roster, problems=BOTH))
    assert "0 judged" in dropped.terminal and "“negative” does not count" in dropped.page("Dee, Di")

    # A second download has a late student, and the old file beside a new one.
    download |= {"hohal_LATE_108_10_a.py": RIGHT, "deedi_104_11_a-1.py": RIGHT}
    del download["deedi_104_6_a.py"]
    marks |= {"Ho, Hal": 48, "Dee, Di": 100}
    write(tmp_path, {"again.zip": zipped(download)})
    check(grade_again(out, tmp_path / "again.zip", *roster))
    assert "1 judged" in check(grade_again(out, "--regrade", "101", *roster)).terminal
    assert "8 judged" in check(grade_again(out, "--regrade", "all", *roster)).terminal


def test_each_problem_keeps_its_latest_answer(pack, tmp_path):
    uses_helper = "from helper import f\ndef combine(a, b):\n    return f(a) + b\n"
    work = {"al/hw/a.py": uses_helper, "al/hw/helper.py": "f = abs", "al/hw/b.py": UNSIGNED}
    first, out = write(tmp_path, {"first.zip": zipped(work | {"bo.py": RIGHT})}), tmp_path / "out"
    grade(pack, first / "first.zip", out, problems=BOTH)

    def scores_after(files):
        folder = write(tmp_path / f"mail-{len(list(tmp_path.iterdir()))}", files)
        row = grade_again(out, folder, "--student", "al").rows["al"]
        return [float(row[f"{problem} score"]) for problem in BOTH]

    assert scores_after({"helper.py": "f = int"}) == [1, 0.75]
    assert scores_after({"b.py": PRODUCT}) == [1, 1]
    assert scores_after({"a.py": STARTER, "notes.pdf": "%PDF"}) == [1, 1]
    assert scores_after({"a.py": uses_helper.replace("f(a) + b", "0")}) == [0, 1]
    assert scores_after({"a.py": uses_helper}) == [1, 1]
    again = grade_again(out, first / "first.zip")
    assert again.rows["al"]["score"] == "1.0" and "still count: 1" in again.terminal
    assert "f = int" in again.page("al") and "f = abs" not in again.page("al")


def test_editing_the_folder_settles_a_doubt_and_can_be_undone(pack, tmp_path):
    source, out = write(tmp_path / "in", {"al/a.py": RIGHT, "al/b.py": WRONG}), tmp_path / "out"
    assert grade(pack, source, out).rows["al"]["status"] == "withheld"
    (source / "al/b.py").unlink()
    for code, score in [(RIGHT, "1.0"), (WRONG, "0.75"), (RIGHT, "1.0")]:
        assert grade(pack, write(source, {"al/a.py": code}), out).rows["al"]["score"] == score


def test_a_mended_pack_marks_everyone_again(tmp_path):
    pack, out = tiny_pack(tmp_path / "pack"), tmp_path / "out"
    source = write(tmp_path / "in", {"al.py": WRONG, "bo.py": WRONG})
    grade(pack, source, out)
    (source / "bo.py").unlink()
    write(pack, {"solutions/add_up.py": WRONG})
    assert grade(pack, source, out).column("score") == {"al": "1.0", "bo": "1.0"}


def test_excusals_overrides_and_weights(pack, tmp_path):
    files = {f"{name}/{n}.py": code for name in "abcd" for n, code in enumerate([WRONG, NOTHING])}
    source, out = write(tmp_path / "in", files), tmp_path / "out"
    settings = "[add-up]\nweights = { positive = 0.9, negative = 0.1 }"
    adjustments = "student,problem,points,excused\na,multiply,,yes\nb,multiply,50%,\nc,,,yes\n"
    write(out, {"assignment.toml": settings, "adjustments.csv": adjustments})
    graded = grade(pack, source, out, problems=["add-up=6", "multiply=4"])
    assert graded.column("points") == {"a": "9.0", "b": "7.4", "c": "", "d": "5.4"}
    assert graded.rows["c"]["status"] == "excused"
    assert (graded.result("d")["score"], graded.result("d")["points"]) == (0.9, 5.4)


def test_a_mistakes_cost_changes_without_running_code_again(tmp_path):
    trials = REPOSITORY / "tests/trials/tied-beam/wrong"
    files = {"greedy.py": (trials / "ignores-width__argmax.py").read_text(), "ties.py": TIES_WRONG}
    source, out = write(tmp_path / "in", files), tmp_path / "out"
    first = grade(None, source, out, "--seed", 1, problems=["tied-beam"])
    for settings, scores in [
        ("costs = { ignores-width = 0.5 }", {"greedy": "0.5"}),
        ("costs = { ties-by-generation-order = 0.6 }", {"ties": "0.4"}),
        ("weights = { ties = 0.05, limits = 0.35 }", {"ties": "0.95"}),
        ("", {}),
    ]:
        graded = grade_again(write(out, {"assignment.toml": f"[tied-beam]\n{settings}"}))
        assert graded.column("score") == first.column("score") | scores
        assert "0 judged" in graded.terminal
        assert ("costs 50%" in graded.page("greedy")) == ("greedy" in scores)


def test_a_looser_tolerance_judges_only_those_who_failed(tmp_path):
    files = {"exact.py": TIED, "rounds.py": TIED.replace("-beam[0][0]", "-beam[0][0] * (1 + 1e-9)")}
    source, out = write(tmp_path / "in", files), tmp_path / "out"
    first = grade(None, source, out, problems=["tied-beam"])
    assert first.verdicts("tied-beam") == {"exact": "accepted", "rounds": "wrong-answer"}
    looser = grade_again(write(out, {"assignment.toml": "[tied-beam]\ntolerance = 1e-6"}))
    assert looser.rows["rounds"]["score"] == "1.0" and "1e-06" in looser.page("rounds")
    assert "1 judged, 1 unchanged" in looser.terminal
    undone = grade_again(write(out, {"assignment.toml": "format = 1"}))
    assert undone.column("score") == first.column("score")


@pytest.fixture(scope="module")
def marked(pack, tmp_path_factory):
    root = tmp_path_factory.mktemp("marked")
    return grade(pack, write(root / "in", {"alice.py": RIGHT}), root / "out").out


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("assignment.toml", "[add-up]\nweights = { positive = 0.6 }", "sum to 0.85"),
        ("assignment.toml", '[add-up]\ndrop = ["negativ"]', "positive, negative"),
        ("assignment.toml", '[add-up]\ndrop = ["negative", "positive"]', "no group"),
        ("assignment.toml", "[add-up]\ncosts = { drops-signs = nan }", "from 0 to 1"),
        ("assignment.toml", "late_penalty = 10", "from 0 to 1"),
        ("assignment.toml", "late_penalty = ", "assignment.toml"),
        ("adjustments.csv", "student,points\nalise,5", "Did you mean 'alice'?"),
        ("adjustments.csv", "student,points\nalice,500", "row 2"),
        ("adjustments.csv", "student,points\nalice,5\nalice,6", "row 3"),
        ("adjustments.csv", "student,pionts\nalice,5", "not pionts"),
    ],
)
def test_a_slip_in_the_instructors_files_changes_no_mark(marked, name, text, cause):
    before = (marked / "grades.csv").read_bytes()
    process = run("grade", "--out", write(marked, {name: text}))
    (marked / name).unlink()
    assert process.returncode == 2 and cause in process.stderr
    assert (marked / "grades.csv").read_bytes() == before


def test_points_and_weights_that_do_not_add_up_are_refused(tmp_path):
    pack, source = tiny_pack(tmp_path / "pack"), write(tmp_path / "in", {"a.py": RIGHT})
    zip_it = ["gradescope", "--pack", pack, "--out", tmp_path / "a.zip", "--problem", "add-up"]
    path = pack / "problems/multiply/problem.py"
    mixed = run(*grade_arguments(pack, source, tmp_path / "out", ["add-up=5", "multiply"]))
    path.write_text(path.read_text().replace("0.75", "0.6") + "\n")
    for process, cause in [
        (mixed, "multiply=POINTS"),
        (run(*zip_it, "--points", 60, "--points", 40), "ID=POINTS"),
        (run(*zip_it, "--problem", "add-up=nan"), "positive number"),
        (run(*zip_it, "--problem", "multiply"), "sum to 0.85"),
        (run(*grade_arguments(pack, source, tmp_path / "out", ["multiply"])), "sum to 0.85"),
    ]:
        assert process.returncode == 2 and cause in process.stderr

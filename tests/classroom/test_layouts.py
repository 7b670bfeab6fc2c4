"""Which layout a download has, and who is who in it."""

import pytest

from classroom.kit import (
    PRODUCT,
    RIGHT,
    WRONG,
    grade,
    grade_again,
    grade_arguments,
    run,
    write,
    zipped,
)

BLACKBOARD = {
    "Week_3_al_b_attempt_2026-10-09-10-00-00.txt": "Name: Al Best (al_b)\r\nAssignment: Week_3\r\n",
    "Week_3_al_b_attempt_2026-10-09-10-00-00_a.py": WRONG,
    "Week_3_al_b_attempt_2026-10-11-09-00-00.txt": "Name: Al Best (al_b)\r\nAssignment: Week_3\r\n",
    "Week_3_al_b_attempt_2026-10-11-09-00-00_hw_1_2_a.py": RIGHT,
    "Week_3_bo_attempt_2026-10-09-11-00-00.txt": "Name: Bo Cole (bo)\n",
    "Week_3_bo_attempt_2026-10-09-11-00-00_a.py": WRONG,
    "Week_3_cy_attempt_2026-10-09-12-00-00.txt": "Name: Cy Dunn (cy)\nSubmission Field:\nMy link",
}
BRIGHTSPACE = {
    "11-500 - Al Best - Oct 9, 2026 1022 PM/a.py": WRONG,
    "11-500 - Al Best - Oct 11, 2026 1205 AM/a.py": RIGHT,
    "12-500 - Bo Cole- Oct 9, 2026 905 AM - a.py": WRONG,
    "index.html": "<table>",
}
GRADESCOPE = {
    "assignment_7_export/submission_1/a.py": RIGHT,
    "assignment_7_export/submission_2/a.py": WRONG,
    "assignment_7_export/submission_metadata.yml": """\
---
submission_1:
  :submitters:
  - :name: Al Best
    :sid: '011'
  :created_at: 2026-10-12 08:00:00.123456000 Z
submission_2:
  :submitters:
  - :name: Bo Cole
    :sid:
    :email: bo@example.org
  - :name: Cy Dunn
    :sid: '13'
  :created_at: 2026-10-08 08:00:00.000000000 -07:00
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 0.0
""",
}


@pytest.mark.parametrize(
    ("layout", "files", "ids", "third"),
    [
        ("blackboard", BLACKBOARD, ["al_b", "bo", "cy"], {"Cy Dunn": ""}),
        ("brightspace", BRIGHTSPACE, ["11", "12"], {}),
        ("gradescope", GRADESCOPE, ["011", "bo@example.org", "13"], {"Cy Dunn": "75.0"}),
    ],
)
def test_the_last_attempt_counts_and_may_be_late(pack, tmp_path, layout, files, ids, third):
    source, out = write(tmp_path, {"all.zip": zipped(files)}) / "all.zip", tmp_path / "out"
    graded = grade(pack, source, out)
    assert f"Layout: {layout}." in graded.terminal
    assert graded.column("points") == {"Al Best": "100.0", "Bo Cole": "75.0"} | third
    assert list(graded.column("lms_id").values()) == ids

    write(out, {"assignment.toml": "late_penalty = 0.2\ndue = 2026-10-10"})
    for until, points in [("2026-10-10 23:59", "80.0"), ("2026-10-13", "100.0")]:
        write(out, {"adjustments.csv": f"student,extension\nAl Best,{until}\n"})
        late = grade(pack, source, out)
        assert late.column("points") == graded.column("points") | {"Al Best": points}
        assert "0 judged" in late.terminal


def test_an_earlier_attempt_that_comes_later_does_not_count(pack, tmp_path):
    first, second, *_ = ({name: code} for name, code in BRIGHTSPACE.items())
    grade(pack, write(tmp_path / "second", second), tmp_path / "out")
    graded = grade_again(tmp_path / "out", write(tmp_path / "first", first))
    assert graded.column("score") == {"Al Best": "1.0"}


def test_names_that_only_look_like_canvas_are_not_merged(pack, tmp_path):
    files = {"cs_101_2026_alice.py": RIGHT, "cs_101_2026_bob.py": WRONG}
    graded = grade(pack, write(tmp_path / "in", files), tmp_path / "out")
    assert graded.column("score") == {"cs_101_2026_alice": "1.0", "cs_101_2026_bob": "0.75"}
    assert "Layout: plain. Submissions: 2." in graded.terminal


def test_where_names_could_be_either_the_instructor_chooses(pack, tmp_path):
    source = write(tmp_path / "in", {"hw_3_1001_alice.py": RIGHT, "hw_3_1002_bob.py": RIGHT})
    out = tmp_path / "out"
    refused = run(*grade_arguments(pack, source, out))
    assert refused.returncode == 2 and "--layout plain" in refused.stderr
    assert list(grade(pack, source, out, "--layout", "canvas").rows) == ["hw"]
    mended = grade(pack, source, out, "--layout", "plain")
    assert list(mended.rows) == ["hw_3_1001_alice", "hw_3_1002_bob"]
    assert len(list(out.glob("feedback/*"))) == 2
    assert "as Moodle" in run(*grade_arguments(pack, source, out), "--layout", "moodle").stderr


def test_one_canvas_students_answers_to_two_problems_need_no_layout(pack, tmp_path):
    source = write(tmp_path / "in", {"al_3_1001_a.py": RIGHT, "al_3_1002_b.py": PRODUCT})
    graded = grade(pack, source, tmp_path / "out", problems=["add-up", "multiply"])
    assert graded.column("score") == {"al": "1.0"}


def test_two_students_corrections_are_not_one_students_answers(pack, tmp_path):
    both = ["add-up", "multiply"]
    fixes = write(tmp_path, {"fixes.zip": zipped({"al.py": RIGHT, "bo.py": PRODUCT})}) / "fixes.zip"
    asked = grade(pack, fixes, tmp_path / "new", "--layout", "plain", problems=both)
    assert asked.column("score") == {"al": "0.5", "bo": "0.5"}

    first = write(tmp_path / "in", {"al.py": WRONG, "bo.py": RIGHT})
    grade(pack, first, tmp_path / "out", problems=both)
    assert grade_again(tmp_path / "out", fixes).column("score") == {"al": "0.5", "bo": "1.0"}

"""An LMS's class list goes in, and comes back with marks."""

import csv
import io
import json
import zipfile

import openpyxl
import pytest

from classroom.kit import (
    CANVAS_ROSTER,
    MOODLE_ROSTER,
    RIGHT,
    WRONG,
    grade,
    grade_arguments,
    notebook,
    run,
    table,
    write,
    zipped,
)

CANVAS = {"leesam_1_91_a.py": RIGHT, "ngzoë_LATE_2_92_a.py": WRONG, "guest_9_93_a.py": RIGHT}


def test_an_ambiguous_answer_is_not_uploaded_as_zero(pack, tmp_path):
    files = CANVAS | {"leesam_1_96_b.py": WRONG, "list.csv": CANVAS_ROSTER}
    source, out = write(tmp_path / "in", files), tmp_path / "out"
    grade(pack, source, out, "--roster", source / "list.csv", "--column", "Week 3")
    assert [row[0] for row in table(out / "upload.csv")[2:]] == ["Ng, Zoë"]


def test_canvas_gets_one_column_of_points(pack, tmp_path):
    source, out = write(tmp_path / "in", CANVAS | {"list.csv": CANVAS_ROSTER}), tmp_path / "out"
    flags = ["--roster", source / "list.csv", "--column", "Week 3"]
    graded = grade(pack, source, out, *flags)
    assert table(out / "upload.csv") == [
        ["Student", "ID", "SIS Login ID", "Section", "Week 3 (71)"],
        ["    Points Possible", "", "", "", "20.00"],
        ["Lee, Sam", "1", "sl", "A", "20.0"],
        ["Ng, Zoë", "2", "zn", "A", "15.0"],
    ]
    assert [(row["student"], row["score"], row["notes"][:17]) for row in graded.table] == [
        ("guest", "1.0", "Not on the roster"),
        ("Lee, Sam", "1.0", ""),
        ("Ng, Zoë", "0.75", ""),
        ("Park, Jo", "", "Handed in nothing"),
    ]
    assert "Park, Jo" in (out / "index.html").read_text(encoding="utf-8")

    # Late work, one piece of it under a new name.
    late = write(tmp_path / "late", {"parkjo_3_94_a.py": WRONG, "kimzoë_2_95_a.py": RIGHT})
    assert len(grade(pack, late, out, *flags).table) == 4
    assert [row[-1] for row in table(out / "upload.csv")[2:]] == ["20.0", "20.0", "15.0"]

    grade(pack, late, out)
    assert not (out / "upload.csv").exists()
    assert len(table(out / "earlier/upload-2.csv")) == 5


def test_moodle_gets_its_worksheet_and_the_feedback(pack, tmp_path):
    files = {"in/Sam Lee_11_assignsubmission_file/a.py": WRONG, "list.csv": MOODLE_ROSTER}
    write(tmp_path, files)
    graded = grade(pack, tmp_path / "in", tmp_path / "out", "--roster", tmp_path / "list.csv")
    assert table(graded.out / "upload.csv") == [
        ["Identifier", "Full name", "Last modified (grade)", "Grade"],
        ["Participant 11", "Sam Lee", "", "7.5"],
    ]
    with zipfile.ZipFile(graded.out / "upload-feedback.zip") as archive:
        (name,) = archive.namelist()
        assert name.split("_")[1:4] == ["11", "assignsubmission", "file"]
        assert archive.read(name).decode() == graded.page("Sam Lee")


@pytest.mark.parametrize(
    ("roster", "flags", "cause"),
    [
        (CANVAS_ROSTER, [], "Week 2 (70); Week 3 (71)"),
        (CANVAS_ROSTER.replace("20.00", ""), ["--column", "Week 3"], "positive number"),
        (CANVAS_ROSTER.encode("cp1252"), [], "UTF-8"),
        (MOODLE_ROSTER.replace("Participant 11", "Participant 1"), [], "No student"),
        ("name,email\n", [], "not a Canvas"),
        (CANVAS_ROSTER.replace("Section", "Room"), [], "no column called Section"),
        (MOODLE_ROSTER.replace("Maximum", "Best"), [], "no column called Maximum grade"),
        (CANVAS_ROSTER.replace('"Lee, Sam"', "Lee, Sam"), [], "row 4 has more cells"),
        (zipped({"a.txt": ""}), [], "not a readable .xlsx"),
    ],
    ids=[
        "which-column",
        "no-points",
        "latin",
        "other-lms",
        "unknown",
        "canvas",
        "moodle",
        "comma",
        "zip",
    ],
)
def test_a_roster_that_cannot_be_used_stops_the_run_at_once(pack, tmp_path, roster, flags, cause):
    source, out = write(tmp_path / "in", CANVAS), tmp_path / "out"
    path = write(tmp_path, {"list.csv": roster}) / "list.csv"
    process = run(*grade_arguments(pack, source, out), "--roster", path, *flags)
    assert process.returncode == 2 and cause in process.stderr
    assert not out.exists()


def rewritten(text, change=lambda row: row, delimiter=","):
    file = io.StringIO()
    rows = csv.reader(io.StringIO(text.lstrip("\ufeff")))
    csv.writer(file, delimiter=delimiter).writerows(map(change, rows))
    return file.getvalue()


def workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([float(it) if it[:1].isdigit() else it or None for it in row])
    book.save(file)
    return file.getvalue()


def with_commas(row):
    return [cell.replace(".00", ",00") for cell in row]


HEADING = ["Student", "ID", "SIS Login ID", "Section", "Week 3 (71)"]
ZOE = ["Ng, Zoë", "2", "zn", "A", "15.0"]
SPLIT_NAMES = (
    "LastName,FirstName,ID,SIS Login ID,Section,Week 3 (71)\n"
    "    Points Possible,,,,,20.00\nNg,Zoë,2,zn,A,\n"
)


@pytest.mark.parametrize(
    ("roster", "delimiter", "heading", "last"),
    [
        (rewritten(CANVAS_ROSTER, lambda row: row[::-1]), ",", HEADING, ZOE),
        (rewritten(CANVAS_ROSTER, with_commas, ";"), ";", HEADING, [*ZOE[:-1], "15,0"]),
        (CANVAS_ROSTER.replace("Student,ID", "STUDENT,id"), ",", HEADING, ZOE),
        (rewritten(CANVAS_ROSTER, delimiter="\t").encode("utf-16"), "\t", HEADING, ZOE),
        (workbook(CANVAS_ROSTER), ",", HEADING, ZOE),
        (SPLIT_NAMES, ",", ["LastName", "FirstName", *HEADING[1:]], ["Ng", "Zoë", *ZOE[1:]]),
    ],
    ids=["reordered", "semicolons", "letter-case", "utf-16", "xlsx", "split-names"],
)
def test_canvas_gets_back_its_own_dialect(pack, tmp_path, roster, delimiter, heading, last):
    write(tmp_path, {"list": roster, "in/ngzoë_2_92_a.py": WRONG})
    flags = ["--roster", tmp_path / "list", "--column", "week 3"]
    grade(pack, tmp_path / "in", tmp_path / "out", *flags)
    first, possible, student = table(tmp_path / "out/upload.csv", delimiter)
    assert (first, possible[0].strip(), student) == (heading, "Points Possible", last)


@pytest.mark.parametrize(
    ("roster", "delimiter", "mark"),
    [
        (MOODLE_ROSTER.replace("Maximum Grade", "Maximum grade"), ",", "7.5"),
        (rewritten(MOODLE_ROSTER, with_commas, ";"), ";", "7,5"),
        (
            MOODLE_ROSTER.replace("Maximum Grade", "Scale").replace("10.00", '"E\n D\n C\n B\n A"'),
            ",",
            " B",  # Moodle looks for it with its space
        ),
    ],
    ids=["since-4.5", "semicolons", "scale"],
)
def test_moodle_gets_back_its_own_dialect(pack, tmp_path, roster, delimiter, mark):
    write(tmp_path, {"list": roster, "in/Sam Lee_11_assignsubmission_file/a.py": WRONG})
    grade(pack, tmp_path / "in", tmp_path / "out", "--roster", tmp_path / "list")
    assert table(tmp_path / "out/upload.csv", delimiter)[1:] == [
        ["Participant 11", "Sam Lee", "", mark]
    ]


MOODLE_GROUPS = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Al One,Submitted for grading,Blue_team,,10.00,-
Participant 2,Bo Two,Submitted for grading - 2 hours late,Red,,10.00,-
Participant 3,Cy Three,Submitted for grading - 2 hours late,Red,,10.00,-
Participant 4,Di Four,Submitted for grading,Default group,,10.00,-
Participant 5,Ed Five,Submitted for grading,Green,,10.00,-
"""


def test_each_member_of_a_moodle_group_gets_its_mark(pack, tmp_path):
    files = {
        "in/Red_1_assignsubmission_file/a.py": WRONG,
        "in/Blue team_2_assignsubmission_file/a.py": RIGHT,
        "in/Default group_assignsubmission_file/a.py": "def combine(a, b): return 0",
        "in/Green_3_assignsubmission_onlinetext/onlinetext.html": f"<pre>{RIGHT}</pre>",
        "in/Gone_5_assignsubmission_file/a.py": RIGHT,
        "groups.csv": MOODLE_GROUPS,
        "no-groups.csv": rewritten(MOODLE_GROUPS, lambda row: row[:3] + row[4:]),
    }
    source, out = write(tmp_path, files) / "in", tmp_path / "out"
    graded = grade(pack, source, out, "--roster", tmp_path / "groups.csv")
    assert list(graded.uploaded().items()) == [
        (f"Participant {n}", mark) for n, mark in enumerate(["10.0", "7.5", "7.5", "0.0"], start=1)
    ]
    assert graded.rows["Ed Five"]["status"] == "withheld" and "typed" in graded.page("Ed Five")
    assert [graded.rows[name]["late"] for name in ("Al One", "Cy Three")] == ["no", "yes"]
    with zipfile.ZipFile(out / "upload-feedback.zip") as archive:
        page = archive.read("Participant_3_assignsubmission_file_beamjudge-feedback.html").decode()
    assert "Cy Three" in page and "work of <bdi>Red" in page

    unsure = grade(pack, source, out, "--roster", tmp_path / "no-groups.csv")
    assert unsure.uploaded() == {} and "id is that of Al One" in unsure.rows["Red"]["notes"]


def test_canvas_groups_are_withheld_until_their_members_are_listed(pack, tmp_path):
    roster = CANVAS_ROSTER + '"Roe, Al",40,ar,B,,,\n"Sun, Li",50,ls,B,,,\n'
    files = {"in/team_7_40_91_a.py": WRONG, "in/red_2_92_a.py": RIGHT, "in/sunli_50_link.html": ""}
    source, out = write(tmp_path, files | {"list.csv": roster}) / "in", tmp_path / "out"
    flags = ["--roster", tmp_path / "list.csv", "--column", "Week 3"]
    graded = grade(pack, source, out, *flags)
    assert graded.uploaded() == {"Ng, Zoë": "20.0", "Roe, Al": "15.0"}
    for name, reason in {"Lee, Sam": "group", "Park, Jo": "group", "Sun, Li": "link"}.items():
        assert graded.rows[name]["status"] == "withheld" and reason in graded.rows[name]["notes"]

    write(out, {"adjustments.csv": "student,group\n1,Team_7\n3,pair\n2,pair\n"})
    listed = grade(pack, source, out, *flags)
    assert listed.uploaded() == graded.uploaded() | {"Lee, Sam": "15.0", "Park, Jo": "20.0"}


def test_a_groups_number_is_never_taken_for_a_students_id(pack, tmp_path):
    roster = CANVAS_ROSTER + '"Roe, Al",40,ar,B,,,\n'
    write(tmp_path, {"in/team_1_40_91_a.py": WRONG, "list.csv": roster})
    flags = ["--roster", tmp_path / "list.csv", "--column", "Week 3"]
    graded = grade(pack, tmp_path / "in", tmp_path / "out", *flags)
    assert graded.uploaded() == {} and "if it was read rightly" in graded.rows["team_1"]["notes"]


def test_canvas_feedback_opens_as_the_students_own_file_does(pack, tmp_path):
    files = {
        "in/leesam_1_91_a.py": WRONG,
        "in/ngzoë_2_92_a.ipynb": notebook(WRONG),
        "in/parkjo_3_93_a.zip": zipped({"a.py": WRONG}),
        "list.csv": CANVAS_ROSTER,
    }
    flags = ["--roster", write(tmp_path, files) / "list.csv", "--column", "Week 3"]
    graded = grade(pack, tmp_path / "in", tmp_path / "out", *flags)
    with zipfile.ZipFile(graded.out / "upload-feedback.zip") as archive:
        numbers = [[it for it in name.split("_") if it.isdigit()] for name in archive.namelist()]
        script, cells, inner = map(archive.read, archive.namelist())
    assert numbers == [["1", "91"], ["2", "92"], ["3", "93"]]
    assert b"drops-signs" in script and all(it.startswith(b"#") for it in script.splitlines())
    assert "75 of 100 points" in json.loads(cells)["cells"][0]["source"]
    assert zipfile.ZipFile(io.BytesIO(inner)).read("feedback.html").decode() == graded.page(
        "Park, Jo"
    )


def test_a_group_is_found_where_both_of_its_numbers_are_ids(pack, tmp_path):
    write(tmp_path, {"in/team_1_3_91_a.py": WRONG, "list.csv": CANVAS_ROSTER})
    flags = ["--roster", tmp_path / "list.csv", "--column", "Week 3"]
    out = write(tmp_path / "out", {"adjustments.csv": "student,group\n2,Taem 1\n3,Taem 1\n"})
    misspelt = grade(pack, tmp_path / "in", out, *flags)
    assert misspelt.uploaded() == {} and misspelt.rows["Ng, Zoë"]["status"] == "withheld"
    write(out, {"adjustments.csv": "student,group\n2,Team 1\n3,Team 1\n"})
    listed = grade(pack, tmp_path / "in", out, *flags)
    assert listed.uploaded() == {"Ng, Zoë": "15.0", "Park, Jo": "15.0"}


def test_a_run_without_the_worksheet_keeps_the_late_penalty(pack, tmp_path):
    roster = MOODLE_ROSTER.replace("Submitted", "Submitted - 2 days late")
    write(tmp_path, {"in/Sam Lee_11_assignsubmission_file/a.py": RIGHT, "list.csv": roster})
    source = tmp_path / "in"
    out = write(tmp_path / "out", {"assignment.toml": "late_penalty = 0.1"})
    assert "nothing says whether they were late: 1" in grade(pack, source, out).terminal
    for flags in (["--roster", tmp_path / "list.csv"], []):
        graded = grade(pack, source, out, *flags)
        assert graded.column("score")["Sam Lee"] == "0.9" and "nothing says" not in graded.terminal


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        (CANVAS_ROSTER.replace("20.00", '"1,000"'), "out of '1,000'"),
        (f"sep=,\n{CANVAS_ROSTER}", "headings begin sep="),
    ],
)
def test_a_roster_that_a_spreadsheet_changed_is_not_misread(pack, tmp_path, roster, cause):
    write(tmp_path, {"in/leesam_1_91_a.py": RIGHT, "list.csv": roster})
    flags = ["--roster", tmp_path / "list.csv", "--column", "Week 3"]
    refused = run(*grade_arguments(pack, tmp_path / "in", tmp_path / "out"), *flags)
    assert refused.returncode == 2 and cause in refused.stderr

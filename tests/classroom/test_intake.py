"""Folders, zips and LMS downloads become students."""

import os
import stat
import zipfile

import pytest

from classroom.kit import (
    PRODUCT,
    RIGHT,
    WRONG,
    grade,
    grade_arguments,
    notebook,
    run,
    write,
    zipped,
)

USES_HELPER = "from helper import add\n\ndef combine(a, b):\n    return add(a, b)\n"
HELPER = "from operator import add\n"


def as_folder(tmp_path, files):
    return write(tmp_path / "class", files)


def as_zip(tmp_path, files):
    return write(tmp_path, {"download.zip": zipped(files)}) / "download.zip"


def as_zipped_folder(tmp_path, files):
    return as_zip(tmp_path, {f"week 3/{name}": content for name, content in files.items()})


@pytest.mark.parametrize("packed", [as_folder, as_zip, as_zipped_folder])
def test_a_file_or_a_folder_for_each_student(pack, tmp_path, packed):
    files = {
        "Zoë O'Neil.PY": RIGHT,
        "bo.v2.ipynb": notebook("%pip install x", RIGHT),
        "cy/src/My Answer.py": USES_HELPER,
        "cy/src/helper.py": HELPER,
        "cy/.ipynb_checkpoints/old.py": WRONG,
        "cy/env/pyvenv.cfg": "",
        "cy/env/lib/other.py": WRONG,
        "di.zip": zipped({"hw/a.py": WRONG, "__MACOSX/hw/._a.py": b"\0"}),
        "ed.pdf": b"%PDF-1.7",
        "flo.py": "",
        "__MACOSX/._ed.pdf": b"\0",
        ".DS_Store": b"\0",
    }
    graded = grade(pack, packed(tmp_path, files), tmp_path / "out")
    assert graded.verdicts() == {
        "bo.v2": "accepted",
        "cy": "accepted",
        "di": "wrong-answer",
        "ed": "invalid-submission",
        "flo": "invalid-submission",
        "Zoë O'Neil": "accepted",
    }
    assert "PDF" in graded.rows["ed"]["notes"] and "empty" in graded.rows["flo"]["notes"]
    assert not graded.rows["cy"]["notes"]


@pytest.mark.parametrize("packed", [as_folder, as_zip, as_zipped_folder])
def test_ignored_files_never_cost_a_student_their_row(pack, tmp_path, packed):
    files = {"al/pyvenv.cfg": "", "al/lib/b.py": WRONG, "al/a.py": RIGHT, "bo/.a.py": RIGHT}
    graded = grade(pack, packed(tmp_path, files), tmp_path / "out")
    assert graded.verdicts() == {"al": "accepted", "bo": "invalid-submission"}
    assert ("each name in week 3/" in graded.terminal) == (packed is as_zipped_folder)


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ({"al/add_up.py": RIGHT, "al/helper.py": HELPER}, ["al"]),
        ({"al/Q1 final.py": USES_HELPER, "al/helper.py": HELPER, "al/data/x.txt": ""}, ["al"]),
        ({"mine.py": USES_HELPER, "helper.py": HELPER, "report.pdf": "%PDF"}, ["download"]),
        ({"add_up.py": RIGHT}, ["download"]),
        ({"al.py": RIGHT, "bo.py": "def combine(p, q): return p + q"}, ["al", "bo"]),
        ({"add_up.py": RIGHT, "al.py": RIGHT, "bo.py": RIGHT}, ["add_up", "al", "bo"]),
    ],
)
def test_one_students_zip_is_told_from_a_class(pack, tmp_path, files, students):
    graded = grade(pack, as_zip(tmp_path, files), tmp_path / "out")
    assert graded.verdicts() == dict.fromkeys(students, "accepted")
    assert ("one student's work. If" in graded.terminal) == (len(students) == 1)


def test_answers_to_one_problem_are_a_class_whatever_their_parameters(pack, tmp_path):
    download = as_zip(tmp_path, {"al.py": RIGHT, "bo.py": "def combine(p, q): return p + q"})
    graded = grade(pack, download, tmp_path / "out", problems=["add-up", "multiply"])
    assert graded.rows.keys() == {"al", "bo"}


def test_one_file_is_one_student(pack, tmp_path):
    source = write(tmp_path, {"al_LATE_1_2_a.py": RIGHT}) / "al_LATE_1_2_a.py"
    (row,) = grade(pack, source, tmp_path / "out").table
    assert (row["student"], row["late"], row["score"]) == ("al", "yes", "1.0")


def test_results_among_the_submissions_are_not_students(pack, tmp_path):
    source = as_folder(tmp_path, {"al.py": RIGHT})
    for out in ["marks/first", "marks/first", "second"]:
        graded = grade(pack, source, source / out)
        assert graded.verdicts() == {"al": "accepted"}
    assert "Left out marks/first/" in graded.terminal


def test_canvas(pack, tmp_path):
    files = {
        "leesam_101_9001_hw_1_2_final.py": RIGHT,
        "leesam_LATE_102_9002_answer.py": WRONG,
        "ngana_103_9003_answer-2.py": USES_HELPER,
        "ngana_LATE_103_9004_helper-1.py": HELPER,
        "LATE_anon_x7Kq2_9005_answer.py": RIGHT,
        "anon_55_9006_work.zip": zipped({"a.py": RIGHT}),
        "parkjo_104_text.html": "<p>Sorry</p>",
    }
    graded = grade(pack, as_zip(tmp_path, files), tmp_path / "out")
    assert [(r["student"], r["lms_id"], r["late"], r["score"]) for r in graded.table] == [
        ("anon (55)", "55", "no", "1.0"),
        ("anon (x7Kq2)", "x7Kq2", "yes", "1.0"),
        ("leesam (101)", "101", "no", "1.0"),
        ("leesam (102)", "102", "yes", "0.75"),
        ("ngana", "103", "yes", "1.0"),
        ("parkjo", "104", "no", ""),
    ]
    assert len({row["feedback"] for row in graded.table}) == 6


def test_moodle(pack, tmp_path):
    files = {
        "Sam Lee_11_assignsubmission_file/a.py": RIGHT,
        "Sam Lee_12_assignsubmission_file_/a.py": WRONG,
        "José Ñ_13_assignsubmission_file_answer.py": USES_HELPER,
        "José Ñ_13_assignsubmission_file_helper.py": HELPER,
        "José Ñ_13_assignsubmission_onlinetext/onlinetext.html": "<p>Hello</p>",
        ". Sari_15_assignsubmission_file/a.py": RIGHT,
        "Participant_14_assignsubmission_file/a_1_2_b.py": RIGHT,
    }
    graded = grade(pack, as_zip(tmp_path, files), tmp_path / "out")
    assert [(r["student"], r["lms_id"], r["late"], r["score"]) for r in graded.table] == [
        (". Sari", "15", "", "1.0"),
        ("José Ñ", "13", "", "1.0"),
        ("Participant", "14", "", "1.0"),
        ("Sam Lee (11)", "11", "", "1.0"),
        ("Sam Lee (12)", "12", "", "0.75"),
    ]


def test_canvas_uploads_made_again_or_unpacked_by_hand(pack, tmp_path):
    files = {
        "al_1_99_a.py": WRONG,
        "al_LATE_1_100_a-1.py": RIGHT,
        "bo_2_5_hw.zip": zipped({"a.py": RIGHT}),
        "bo_2_6_hw-1.zip": zipped({"a.py": WRONG}),
        "cy_3_7_a.py": USES_HELPER,
        "cy_3_8_helper.py": "from operator import sub as add",
        "cy_3_9_helper-1.py": HELPER,
        "di_4_10_q-1.py": RIGHT,
        "di_4_11_q-2.py": PRODUCT,
        "ed_5_12_hw/a.py": RIGHT,
        "flo_6_13_a.py": USES_HELPER,
        "flo_6_14_a-1.py": PRODUCT,
        "flo_6_15_helper.py": HELPER,
    }
    graded = grade(pack, as_folder(tmp_path, files), tmp_path / "out")
    scores = {student: row["score"] for student, row in graded.rows.items()}
    assert scores == dict.fromkeys(["al", "cy", "di", "ed", "flo"], "1.0") | {"bo": "0.75"}
    assert graded.rows["bo"]["notes"] == "Not marked, as an earlier upload: hw.zip/a.py."


def test_names_in_a_zip_without_the_utf8_flag(pack, tmp_path):
    download = zipped({"Zo??.py": RIGHT, "Jos?.py": RIGHT})
    download = download.replace(b"Zo??", "Zoë".encode()).replace(b"Jos?", "José".encode("cp437"))
    source = write(tmp_path, {"class.zip": download}) / "class.zip"
    assert grade(pack, source, tmp_path / "out").rows.keys() == {"José", "Zoë"}


def test_what_is_unsafe_costs_only_its_own_student(pack, tmp_path):
    link = zipfile.ZipInfo("a.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {
        "escapes.zip": zipped({"../escaped.py": RIGHT}),
        "expands.zip": zipped({"a.py": b"#" * (101 * 2**20)}),
        "nests.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.py": RIGHT})})}),
        "damaged.zip": b"PK\x03\x04 and no more",
        "zips-a-link.zip": zipped({link: "../fine/a.py"}),
        "many.zip": zipped({"a.py": RIGHT} | {f"data/{n}.txt": "" for n in range(1001)}),
        "fine/real.txt": RIGHT,
        "links-out/notes.md": "",
        "pipe/notes.md": "",
        os.fsdecode(b"caf\xe9.py"): RIGHT,
    }
    source = as_folder(tmp_path, files)
    (source / "fine/a.py").symlink_to("real.txt")
    (source / "links-out/a.py").symlink_to("../fine/real.txt")
    (source / "is-a-link.py").symlink_to(pack / "solutions/add_up.py")
    (source / "nothing").mkdir()
    os.mkfifo(source / "pipe/a.py")
    graded = grade(pack, source, source / "out")
    causes = {
        "escapes": "outside",
        "expands": "100 MB",
        "nests": "too many zips",
        "damaged": "cannot be read",
        "zips-a-link": "symbolic link",
        "links-out": "symbolic link",
        "is-a-link": "symbolic link",
        "pipe": "not an ordinary file",
        "nothing": "No files",
    }
    accepted = dict.fromkeys(["fine", "many", r"caf\xe9"], "accepted")
    assert graded.verdicts() == dict.fromkeys(causes, "invalid-submission") | accepted
    for student, cause in (causes | {"many": "1,000 files"}).items():
        assert cause in graded.rows[student]["notes"]
    assert all(graded.rows[it]["status"] == "withheld" for it in causes.keys() - {"nothing"})
    assert grade(pack, source, source / "out").table == graded.table


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.py": RIGHT, "../b.py": RIGHT}), "outside"),
        (zipped({"/b.py": RIGHT}), "outside"),
        (zipped({"a\\..\\..\\b.py": RIGHT}), "outside"),
        (zipped({}), "no submissions"),
        (RIGHT, "not a folder or a readable zip"),
    ],
    ids=["parent", "absolute", "backslashes", "empty", "not-a-zip"],
)
def test_a_bad_download_is_refused_whole(pack, tmp_path, content, cause):
    write(tmp_path, {"class.zip": content})
    process = run(*grade_arguments(pack, tmp_path / "class.zip", tmp_path / "out"))
    assert process.returncode == 2
    assert cause in process.stderr and "Traceback" not in process.stderr
    assert os.listdir(tmp_path) == ["class.zip"]


def test_a_download_that_expands_past_the_limit_is_refused(pack, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("a.py", RIGHT)
        archive.getinfo("a.py").file_size = 2**40
    process = run(*grade_arguments(pack, tmp_path / "class.zip", tmp_path / "out"))
    assert process.returncode == 2 and "20,000 MB" in process.stderr

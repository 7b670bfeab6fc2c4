"""Names, archives and rosters: no crash, and no file lost in silence.

For a long run, set BEAMJUDGE_FUZZ to the number of examples.
"""

import io
import itertools
import os
import sys
import tracemalloc
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from beamjudge.classroom.intake.download import Intake
from beamjudge.classroom.intake.layouts import read_names
from beamjudge.classroom.intake.listing import ListedFile
from beamjudge.classroom.intake.roster import read_roster
from beamjudge.classroom.intake.student_files import read_work
from beamjudge.classroom.intake.students import Student, sort_by_student
from beamjudge.errors import CannotJudge
from beamjudge.pack import open_pack
from classroom.kit import CANVAS_ROSTER, MOODLE_ROSTER, RIGHT, zipped

pytestmark = pytest.mark.filterwarnings("ignore:Duplicate name")
fuzz = settings(
    derandomize=True,
    max_examples=int(os.environ.get("BEAMJUDGE_FUZZ", 150)),
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

PIECES = [
    *("a", "李", "é", "1", "٣", "_", "-1", " ", "\n", ".py", ".zip", "add_up.py", "earlier"),
    *("copy 2", "_1_2_", "_1_3_", "_LATE", "anon", "_1_assignsubmission_file", "_1_text.html"),
]
part = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
path = st.lists(part.filter(lambda name: name[0] != "."), min_size=1, max_size=3).map("/".join)
edits = st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 4), st.binary(max_size=4)))


def edited(data, changes):
    for at, cut, added in changes:
        at %= len(data) + 1
        data = data[:at] + added + data[at + cut :]
    return data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def taken_in(pack, folder, download):
    (folder / "class.zip").write_bytes(download)
    intake = Intake(folder / "class.zip", [open_pack(pack)["add-up"]], [], lambda guess: None)
    with intake.open() as download:
        return [read_work(handin) for handin in download.handins]


@fuzz
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["lee", "Lee", "o_neil", "李"]),
            st.integers(1, 3),
            st.booleans(),
            st.text("a1_-. ", min_size=1, max_size=8) | st.sampled_from(["a.py", "a-1.py"]),
        )
    )
)
def test_canvas_names_keep_every_student_and_file(uploads):
    entries = [
        ListedFile(f"{name}{'_LATE' * late}_{id}_{attachment}_{file}", refusal="unread")
        for attachment, (name, id, late, file) in enumerate(uploads)
    ]
    expected = {}
    for name, id, late, _ in uploads:
        expected.setdefault(Student(name, str(id)), []).append(late)
    enrolled = {str(id): "" for id in (1, 2, 3)}
    handins = sort_by_student(
        entries, read_names("canvas", [e.path for e in entries], str, enrolled)
    )
    assert {h.student: (h.late, len(h.entries)) for h in handins} == {
        student: (any(late), len(late)) for student, late in expected.items()
    }
    assert len({handin.student.page.lower() for handin in handins}) == len(handins)
    assert not any(".." in path.split("/") for handin in handins for path in handin.entries)


@fuzz
@given(st.lists(path, min_size=1, max_size=6), st.sampled_from(["", "top/"]), st.booleans())
def test_every_file_of_a_zip_is_read_or_refused_aloud(pack, folder, paths, top, nested):
    files = [(top + path, f"{RIGHT}# {n}" if n % 2 else f"# {n}") for n, path in enumerate(paths)]
    download = zipped({"a.zip": zipped(files)} if nested else files)
    works = taken_in(pack, folder, download)
    read = [data.decode() for work in works for data in work.files.values()]
    assert sorted(read) == sorted(text for name, text in files if not name.endswith(".zip"))
    assert len(read) + sum(len(work.refused) for work in works) == len(files)


@fuzz
@given(st.lists(st.text(min_size=1) | st.text("./\\a:\0", min_size=1), max_size=4))
def test_no_name_leads_out_of_a_students_folder(pack, folder, names):
    with suppress(CannotJudge):
        download = zipped([(zipfile.ZipInfo(name), RIGHT) for name in names])
        for work in taken_in(pack, folder, download):
            assert all({"", ".", ".."}.isdisjoint(path.split("/")) for path in work.files)


@fuzz
@given(edits, st.booleans())
def test_a_damaged_zip_costs_only_its_owner(pack, folder, changes, whole):
    damaged = edited(zipped({"é/a.py": RIGHT * 9, "b.zip": zipped({"c.py": RIGHT})}), changes)
    if whole:
        with suppress(CannotJudge):
            assert taken_in(pack, folder, damaged)
    else:
        files = {"al_1_1_a.py": RIGHT, "bo_2_2_b.zip": damaged}
        al, _ = taken_in(pack, folder, zipped(files))
        assert al.files == {"a.py": RIGHT.encode()}


@fuzz
@given(st.sampled_from([CANVAS_ROSTER, MOODLE_ROSTER]), edits, st.lists(st.integers(0, 400)))
def test_a_damaged_roster_is_refused_or_gives_a_whole_table(folder, text, changes, commas):
    changes = [*changes[:3], *((at, 0, b',\n"'[at % 3 :][:1]) for at in commas[:2])]
    (folder / "list.csv").write_bytes(edited(text.encode(), changes))
    with suppress(CannotJudge):
        roster = read_roster(folder / "list.csv", "Week 3")
        rows = list(roster.filled(dict.fromkeys(roster.students, 0.5)))
        assert len(rows) == len(roster.heading) + len(roster.students)
        assert len(set(map(len, rows))) == 1


def test_a_zip_whose_offset_is_past_any_file_is_refused(pack, folder):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        archive.writestr("a.py", RIGHT)
        archive.getinfo("a.py").header_offset = 2**64 - 1
    (work,) = taken_in(pack, folder, zipped({"al.zip": contents.getvalue()}))
    assert "al.zip/a.py cannot be read" in work.refused[0]


def work_done(action):
    """The calls that it makes and its peak memory. Unlike its time, these repeat exactly."""
    calls = itertools.count()
    tracemalloc.start()
    sys.setprofile(lambda *event: next(calls))
    try:
        result = action()
    finally:
        sys.setprofile(None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return result, next(calls), peak


def test_ten_times_the_names_and_their_length_take_ten_times_the_work_at_most(pack, folder):
    def measured(size):
        files = {
            "al_1_1_a.zip": zipped([("a.py", "")] * size),
            "bo_2_2_a.zip": zipped({"lib/" * size + "a.py": ""}),
        }
        download = zipped(files)
        return work_done(lambda: taken_in(pack, folder, download))

    _, small_calls, small_peak = measured(1_100)
    (al, bo), calls, peak = measured(11_000)
    assert calls <= 11 * small_calls and peak <= 11 * small_peak
    assert "1,000 files" in al.refused[0] and "1,000 characters" in bo.refused[0]


def test_a_number_too_long_for_python_in_a_name_is_no_fault():
    name = f"cy_3_{'9' * 5000}_a.py"
    readings = read_names("canvas", [name], str, {})
    (only,) = sort_by_student([ListedFile(name, refusal="unread")], readings)
    assert len(only.entries) == 1

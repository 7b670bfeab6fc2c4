"""Folders that an earlier release wrote, and folders that are damaged."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beamjudge.classroom.gradebook.store import open_store
from beamjudge.errors import CannotJudge
from classroom.kit import (
    CANVAS_ROSTER,
    PRODUCT,
    RIGHT,
    WRONG,
    grade,
    grade_again,
    table,
    write,
    zipped,
)
from kit import FUZZ

BOTH = ["add-up", "multiply"]
# What release 0.2.0 wrote for DOWNLOAD, with --seed 7 and CANVAS_ROSTER. Its pages are left out.
FORMAT_1 = Path(__file__).parent / "format_1"
DOWNLOAD = {
    "leesam_1_91_a.py": WRONG,
    "leesam_1_92_b.py": "def combine(x, y):\n    return 0\n",
    "ngzoë_LATE_2_93_a.py": RIGHT,
    "ngzoë_LATE_2_94_b.py": PRODUCT,
}


def test_a_folder_of_format_1_opens_whole_and_carries_on(pack, tmp_path):
    out = shutil.copytree(FORMAT_1, tmp_path / "out")
    write(tmp_path, {"all.zip": zipped(DOWNLOAD), "list.csv": CANVAS_ROSTER, "b.py": PRODUCT})
    roster = ["--roster", tmp_path / "list.csv", "--column", "Week 3"]
    opened = grade_again(out, "--pack", pack, *roster)
    heading, *rows = table(FORMAT_1 / "grades.csv")
    for before, now in zip(rows, opened.table, strict=True):
        kept = [name for name in heading if name != "notes"]
        assert [now[name] for name in kept] == [before[heading.index(name)] for name in kept]
    assert table(out / "upload.csv") == table(FORMAT_1 / "upload.csv")
    assert "Signs are lost" in opened.page("Lee, Sam") and opened.results[0]["seed"] == 7
    assert (out / "earlier/state-1.sqlite").read_bytes() == (FORMAT_1 / "state.sqlite").read_bytes()

    # Canvas now has the mark that was uploaded then. A regrade may replace it.
    write(tmp_path, {"list.csv": CANVAS_ROSTER.replace("4.00,,", "4.00,7.50,")})
    regraded = grade_again(out, tmp_path / "b.py", "--student", 1, *roster)
    assert regraded.uploaded() == {"Lee, Sam": "17.5", "Ng, Zoë": "20.0"}
    assert "kept no files" in regraded.rows["Lee, Sam"]["notes"]
    restored = grade(pack, tmp_path / "all.zip", out, *roster, problems=BOTH)
    assert restored.uploaded() == regraded.uploaded()
    assert not any("kept no files" in row["notes"] for row in restored.table)


@pytest.fixture(scope="module")
def sound(pack, tmp_path_factory):
    root = tmp_path_factory.mktemp("sound")
    return grade(pack, write(root / "in", DOWNLOAD), root / "out", problems=BOTH)


@pytest.mark.parametrize("part", ["header", "record", "file"])
def test_a_changed_byte_gets_a_message_and_costs_no_mark(pack, sound, tmp_path, part):
    out = shutil.copytree(sound.out, tmp_path / "out")
    data = bytearray((out / "state.sqlite").read_bytes())
    at = {"header": 3, "record": data.rindex(b"id:1:leesamx") + 99, "file": data.index(b"abs(a) +")}
    data[at[part]] ^= 1
    (out / "state.sqlite").write_bytes(data)
    graded = grade(pack, sound.out.parent / "in", out, problems=BOTH)
    assert ("was damaged" in graded.terminal) == (part != "file")
    assert graded.table == sound.table and graded.results[0]["seed"] == sound.results[0]["seed"]
    assert ("1 unchanged" in graded.terminal) == (part == "record")
    assert grade_again(out, "--regrade", "all").table == sound.table


@pytest.mark.parametrize("format", [1, 2])
def test_no_changed_byte_gives_a_traceback(sound, tmp_path, format):
    data = ((FORMAT_1 if format == 1 else sound.out) / "state.sqlite").read_bytes()
    used = [at for at, byte in enumerate(data) if byte or at < 200]

    def records(content):
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        with open_store(write(tmp_path / "out", {"state.sqlite": content}), str) as store:
            return [store.get(student) for student in store.students]

    whole = records(data)

    @FUZZ
    @given(st.sampled_from(used), st.integers(1, 255))
    def damage(at, bits):
        with suppress(CannotJudge):
            saved = records(data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :])
            # Format 1 had no checksum on its marks.
            assert format == 1 or all(record in whole for record in saved)

    damage()

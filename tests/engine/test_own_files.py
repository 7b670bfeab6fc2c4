"""A full disk or a damaged file gets a message, and what can be kept is kept."""

import copy
import json
import resource
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beamjudge.pack import open_pack
from beamjudge.practice.interview.debrief import answers, debrief
from beamjudge.practice.interview.record import from_json, to_json
from beamjudge.workspace import Workspace
from kit import FUZZ, ROOT, beamjudge

# As release 0.2.0 writes it.
RECORD = {
    "format": 1,
    "problem": "tied-beam",
    "minutes": 30,
    "stage": "coding",
    "seconds": 61.5,
    "hints": 1,
    "example_runs": 2,
    "attempts": [
        {"seconds": 9.0, "verdict": "wrong-answer", "score": 0.75, "mistake": "x", "section": "T"}
    ],
    "replies": [{"answer": "mine\n", "rating": "partly"}],
}
FOLDER = Path("interviews/1-tied-beam")


def with_room_for(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def saved(data):
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "interview.json").write_text(json.dumps(data))


def test_start_on_a_full_disk_leaves_no_cut_off_file():
    stopped = beamjudge("start", **with_room_for(20_000))
    assert stopped.returncode == 2 and "Cannot write" in stopped.stderr
    assert not list(Path().glob(".*.partial"))
    assert beamjudge("start").returncode == 0
    for lesson in (ROOT / "notebooks").glob("*.ipynb"):
        assert Path(lesson.name).read_bytes() == lesson.read_bytes()


def test_start_mends_a_cut_off_file_only_if_it_holds_no_work():
    lesson = (ROOT / "notebooks/tied_beam.ipynb").read_bytes()
    starter = (ROOT / "problems/tied-beam/starter.py").read_bytes()
    Path("tied_beam.ipynb").write_bytes(lesson[:4096])
    Path("tied_beam.py").write_bytes(starter[:-10])
    Path("viterbi.py").touch()
    Path("viterbi.ipynb").write_text('{"cells": ["my work')
    assert "viterbi.ipynb is damaged" in beamjudge("start").stdout
    assert Path("tied_beam.ipynb").read_bytes() == lesson and Path("viterbi.py").read_text()
    assert Path("tied_beam.py").read_bytes() == starter[:-10]
    assert Path("viterbi.ipynb").read_text() == '{"cells": ["my work'


def test_stray_files_are_not_progress():
    facts = Path(".beamjudge/v1/tied-beam")
    facts.mkdir(parents=True)
    for kind in ("hint", "score"):
        for value in ("inf", "nan", "-9", "1e999", "1.5", "x", ""):
            (facts / f"{kind}-{value}").touch()
    (facts / "score-0.5").touch()
    assert Workspace(Path()).progress(open_pack()["tied-beam"])[:2] == (0.5, 0)
    assert "Hint 1 of" in beamjudge("hint", "tied-beam").stdout


def test_a_null_in_an_interview_costs_only_that_field():
    saved(RECORD | {"hints": None})
    result = beamjudge("interview", input="leave\n")
    assert "was reset: hints" in result.stdout and "Paused at 1:0" in result.stdout
    kept = json.loads((FOLDER / "interview.json").read_text())["parts"][0]
    assert kept["replies"] == RECORD["replies"] and kept["attempts"][0]["score"] == 0.75
    assert json.loads((FOLDER / "damaged-interview.json").read_text())["hints"] is None


@pytest.mark.parametrize("version", [1, 2])
def test_any_value_in_an_interview_still_gives_a_debrief(version):
    pack = open_pack()
    whole = RECORD if version == 1 else to_json(from_json(RECORD, "tied-beam")[0])
    junk = st.recursive(st.none() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=3)

    @FUZZ
    @given(st.data(), junk)
    def damage(data, value):
        changed = copy.deepcopy(whole)
        part = changed["parts"][0] if version == 2 else changed
        table = data.draw(st.sampled_from([changed, part, part["attempts"][0], part["replies"][0]]))
        name = data.draw(st.sampled_from(sorted(table.keys() - {"format", "parts", "problem"})))
        table[name] = value
        loaded, _ = from_json(changed, "tied-beam")
        assert "Debrief" in debrief(loaded, pack, set()) + answers(loaded, pack)
        assert loaded.part.example_runs == 2 or name == "example_runs"

    damage()


def test_an_interview_on_a_full_disk_says_so_and_keeps_its_record():
    saved(RECORD)
    result = beamjudge("interview", input="hint\nleave\n", **with_room_for(10))
    assert "not being saved" in result.stdout and "Hint 2" in result.stdout
    assert "last save" in result.stderr and "Traceback" not in result.stderr
    assert json.loads((FOLDER / "interview.json").read_text()) == RECORD

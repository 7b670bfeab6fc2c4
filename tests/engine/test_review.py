"""`beamjudge review`, and the solutions that are kept for it."""

import json
import os
import signal
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import nbformat
import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient

from beamjudge import check
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.practice.review.planting import plant
from beamjudge.practice.review.record import History, Item, Review, Task, from_json, to_json
from beamjudge.practice.review.reviewer import Reviewer
from beamjudge.practice.review.schedule import minutes_for
from beamjudge.render.text import report_text
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.runner.inline import InlineRunner
from beamjudge.workspace import Workspace
from kit import FUZZ, RIGHT, beamjudge, doing, in_a_terminal, interrupt, notebook, say

NOW = datetime(2030, 1, 10, 9, tzinfo=UTC)


def kept():
    return [path.read_text() for path in Workspace(Path()).kept(open_pack()["tied-beam"])]


def test_a_hunt_in_a_terminal_survives_being_killed_and_a_rewrite_follows(judged):
    assert judged(RIGHT.replace("T - 1", "T")).mistake.id == "wrong-length"
    assert judged(RIGHT).accepted
    with in_a_terminal("review") as terminal:
        terminal.expect_exact("your own solution")
        terminal.expect_exact("Fix it in")
        (file,) = Path("reviews").glob("*/tied_beam.py")
        assert file.read_text() != RIGHT
        say(terminal, "submit", "wrong answer")
        terminal.expect("review > ")
        assert not any(word in terminal.before for word in ("line", "mistake", "wrong-length"))
        terminal.sendline("hint")
        terminal.expect_exact("Hint 1 of 2")
        assert "another terminal" in beamjudge("review", input="").stderr
        terminal.kill(signal.SIGKILL)
        terminal.wait()

    with in_a_terminal("review") as terminal:
        terminal.expect_exact("Carrying on")
        say(terminal, "hint", "look at line")
        file.write_text(RIGHT + "# mended\n")
        say(terminal, "submit", "mistake before")
        terminal.expect_exact("all for today")
        terminal.expect(pexpect.EOF)
    assert kept() == [RIGHT]

    # Three days later.
    state = Path(".beamjudge/v1/review.json")
    saved = json.loads(state.read_text())
    assert saved["format"] == 1
    state.write_text(json.dumps(saved | {"day": "2001-01-01"}))
    os.utime(".beamjudge/v1/tied-beam/score-1.0", (time.time() - 3 * 86400,) * 2)
    with in_a_terminal("review") as terminal:
        terminal.expect_exact("Write it again")
        terminal.expect("review > ")
        interrupt(terminal)
        terminal.expect_exact("everything saved")
    (file,) = Path("reviews").glob("*rewrite*/tied_beam.py")
    assert "NotImplementedError" in file.read_text()
    file.write_text(doing("again = 1"))
    assert "It comes back in" in beamjudge("review", input="submit\n").stdout
    assert kept() == [doing("again = 1"), RIGHT]


def test_an_empty_record_says_where_to_start_and_writes_nothing():
    assert "Start with `beamjudge interview" in beamjudge("review").stdout
    assert "No solution of yours" in beamjudge("solution", "tied-beam", "--mine").stderr
    assert not list(Path().iterdir())


def test_a_workspace_of_the_release_opens_whole():
    """The files are those that release 0.2.0 wrote, in two interviews and a few commands."""
    for name, text in json.loads(
        Path(__file__).with_name("workspace_0_2_0.json").read_text()
    ).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")
    rows = {row["id"]: row for row in json.loads(beamjudge("list", "--json").stdout)}
    assert rows["no-repeat"]["status"] == "solved" and rows["viterbi"]["hints_seen"] == 1

    resumed = beamjudge("interview", input="hint\ngive up\ny\n" + "\ny\n" * 4).stdout
    assert "damaged" not in resumed and "did not ask" not in resumed
    for fact in ("Hint 2 of 3", "of 30:00", "wrong answer, 75%", "ties-by-generation", "“Ties”"):
        assert fact in resumed
    assert json.loads(Path("interviews/2-tied-beam/interview.json").read_text())["format"] == 2

    os.utime("interviews/1-tied-beam/interview.json", (0, 0))
    review = beamjudge("review", input="\nyes\nskip\nskip\n").stdout
    question, answer = open_pack()["tied-beam"].about.questions[1]
    assert question in review and answer in review
    assert "the reference solution" in review and "your own solution" in review


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_fault_fails_and_is_one_that_the_learner_has_made(seed, judged):
    entry = open_pack()["beam-step"]
    made = ["log-of-zero", "keeps-worst", "wrong-width"][seed]
    hunt = plant(Suite(entry), History(0, [made]), InlineRunner, Random(seed))
    assert hunt.made_before and not hunt.in_own_code
    assert judged(hunt.right, problem=entry.id).accepted
    report = judged(hunt.faulty, problem=entry.id)
    assert report.mistake.id == made

    review = Review(task=Task(Item("hunt", entry.id), "", hunt))
    reviewer = Reviewer(review, {entry.id: History(0)}, open_pack(), NOW)
    assert "line " not in report_text(reviewer.judged(report)) + reviewer.hint()
    assert " line" in reviewer.hint()


def test_planting_passes_over_code_that_is_not_right_and_changes_no_files():
    Path("precious").touch()
    careful = doing("import os", "if T < 0:", f"    os.remove({str(Path('precious').resolve())!r})")
    history = History(0, ["wrong-length"], 0, [RIGHT.replace("T - 1", "T"), careful])
    hunt = plant(Suite(open_pack()["tied-beam"]), history, ProcessRunner, Random(0))
    assert hunt.right == careful and Path("precious").exists()


@settings(FUZZ, max_examples=25)
@given(st.lists(st.sampled_from(["yes", "partly", "no"]), min_size=1, max_size=6))
def test_days_keep_to_their_minutes_and_leave_nothing_out(marks):
    pack, review, seen = open_pack(), Review(), set()
    missed = dict.fromkeys(range(3), 0)
    histories = {id: History(0, missed=missed) for id in ("tied-beam", "beam-step", "no-repeat")}
    for day in range(20):
        review, damaged = from_json(json.loads(json.dumps(to_json(review))))
        reviewer = Reviewer(review, histories, pack, NOW + timedelta(days=day))
        due = {memory.item: memory.due for memory in review.memories}
        while item := reviewer.next_item():
            assert due.get(item, 0) < (NOW + timedelta(days=day + 1)).timestamp()
            review.task = Task(item, "")
            reviewer.mark(marks[len(seen) % len(marks)])
            seen.add(item)
        minutes = [minutes_for(item, pack) for item in review.done]
        assert not damaged and (sum(minutes) <= 10 or len(minutes) == 1)
        coded = [item.problem for item in review.done if item.kind != "question"]
        assert len(coded) == len(set(coded))
    assert len(seen) == 3 * (3 + 2)


def test_a_question_comes_back_later_each_time_and_sooner_once_it_is_missed():
    review, now, gaps = Review(), NOW, []
    histories = {"tied-beam": History(missed={0: 0})}
    for mark in ("yes", "yes", "yes", "no"):
        reviewer = Reviewer(review, histories, open_pack(), now)
        reviewer.begin(reviewer.next_item(), InlineRunner)
        reviewer.mark(mark)
        gaps.append(datetime.fromtimestamp(review.memories[0].due, UTC) - now)
        now += gaps[-1]
    assert gaps[0] < gaps[1] < gaps[2] > gaps[3]
    early = Reviewer(review, histories, open_pack(), now - timedelta(days=1))
    assert not early.next_item() and "The next review is tomorrow" in early.farewell()


def test_a_damaged_or_later_schedule_gets_a_clear_message():
    state = Path(".beamjudge/v1/review.json")
    state.parent.mkdir(parents=True)
    for text, message in {
        "{": "is damaged",
        '{"format": 2}': "later beamjudge",
        json.dumps(to_json(Review()) | {"task": 7}): "was reset: task",
    }.items():
        state.write_text(text)
        result = beamjudge("review")
        assert message in result.stdout + result.stderr and "Traceback" not in result.stderr


def test_only_accepted_code_is_kept_and_each_version_once(judged):
    other = doing("other = 1")
    for source in (RIGHT, other, RIGHT.replace("T - 1", "T"), RIGHT):
        judged(source)
    judged(doing("examples = 1"), examples=True)
    assert kept() == [RIGHT, other]


def test_a_file_in_another_encoding_is_kept_with_the_same_meaning():
    source = "# coding: latin-1\n" + doing("assert len('é') == 1")
    Path("mine.py").write_bytes(source.encode("latin-1"))
    assert check("tied-beam", "mine.py").accepted
    (path,) = Path(".beamjudge").rglob("accepted-*.py")
    assert check("tied-beam", path).accepted


def test_a_notebook_is_kept_as_its_function_and_what_that_uses(judged):
    uses = RIGHT.replace("sorted(pool)[:B]", "cut(pool, B)")
    helper = "import heapq\n\ndef cut(pool, B):\n    return heapq.nsmallest(B, pool)"
    cells = ("%matplotlib inline\nunused = 1", helper, uses, "print(beam_search([0], [[0]], 1, 1))")
    assert judged(notebook(*cells), "mine.ipynb").accepted
    (source,) = kept()
    assert "unused" not in source and "print" not in source and judged(source).accepted


def test_a_live_function_is_kept_under_the_specs_name():
    mine = RIGHT.replace("beam_search", "mine").replace("T - 1", "T - ONE")
    cells = ["from beamjudge import check\nONE = 1", "def mine(): return 'draft'"]
    cells += ["import json\njson.dumps('draft')", mine]
    cells.append("assert check('tied-beam', mine).accepted")
    lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(lesson, timeout=60).execute()
    (source,) = kept()
    Path("back.py").write_text(source)
    assert "draft" not in source and "beamjudge" not in source
    assert check("tied-beam", "back.py").accepted


@pytest.mark.parametrize(
    "cells",
    [
        ["ONE = 1", "# Types\nfrom __future__ import annotations\ndef one() -> Later: return ONE"],
        ["def f(): return 1", "ONE = f()", "def f(): return 0\ndef one(): return ONE + f()"],
    ],
    ids=["postponed annotations", "an earlier helper was used"],
)
def test_a_solution_kept_from_a_notebook_runs_as_a_file(judged, cells):
    assert judged(notebook(*cells, doing("B *= one()")), "mine.ipynb").accepted
    names = {}
    exec(kept()[0], names)
    assert names["beam_search"]([-1.0], [[-1.0]], 2, 1) == ([0, 0], -2.0)


def test_a_later_version_that_was_not_judged_is_not_kept_as_accepted():
    checking = "from beamjudge import check\nassert check('tied-beam', earlier).accepted"
    cells = [RIGHT, "earlier = beam_search", RIGHT.replace("T - 1", "T"), checking]
    NotebookClient(
        nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    ).execute()
    assert kept() == []

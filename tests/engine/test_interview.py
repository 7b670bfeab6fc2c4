"""A whole interview in a real terminal, with interruptions."""

import json
import signal
import time
from pathlib import Path

import pexpect

from beamjudge.pack import open_pack
from beamjudge.practice.interview.choosing import unsolved
from beamjudge.workspace import Workspace
from kit import RIGHT, TIES_WRONG, beamjudge, in_a_terminal, interrupt, say


def interview(*args):
    return in_a_terminal("interview", *args)


def saved_seconds(folder):
    return json.loads((folder / "interview.json").read_text())["parts"][0]["seconds"]


def test_from_start_to_debrief():
    Path("tied_beam.py").write_text("earlier work")
    folder = Path("interviews/1-tied-beam")

    with interview("tied-beam") as terminal:
        terminal.expect_exact(f"Write your solution in {folder}/tied_beam.py")
        terminal.expect("Your target is 25 minutes")
        say(terminal, "submit", "not attempted")
        (folder / "tied_beam.py").write_text(TIES_WRONG)
        say(terminal, "run", "The hidden cases have not been run")
        up_arrow = "\x1b[A"
        say(terminal, up_arrow, "The hidden cases have not been run")
        say(terminal, "s", "give up")
        say(terminal, "sumbit", "Did you mean submit?")
        say(terminal, "submit", "ties-by-generation-order")
        say(terminal, "hint", "Hint 1 of 3")
        assert "open in another terminal" in beamjudge("interview", input="").stderr
        # The clock is saved while nothing is typed.
        before = saved_seconds(folder)
        assert any(time.sleep(0.1) or saved_seconds(folder) > before for _ in range(600))
        terminal.kill(signal.SIGKILL)
        terminal.wait()
    assert saved_seconds(folder) > before

    with interview() as terminal:
        terminal.expect("Carrying on with tied-beam")
        assert (folder / "tied_beam.py").read_text() == TIES_WRONG
        (folder / "tied_beam.py").write_text(RIGHT)
        say(terminal, "submit", "Follow-up 1 of 4")
        say(terminal, "<b>about T times B times V", "\n")
        terminal.expect("> ")
        assert "Model answer" not in terminal.before
        interrupt(terminal)
        terminal.expect("everything saved")

    with interview() as terminal:
        terminal.expect("about T times B times V")
        for rating in ("yes", "p", "Y", "y"):
            say(terminal, "", "Model answer")
            terminal.expect("Did you have it")
            terminal.sendline(rating)
        terminal.expect("Debrief: tied-beam")
        terminal.expect(pexpect.EOF)

    debrief = (folder / "debrief.md").read_text("utf-8")
    for fact in (
        "Result:** solved",
        "under the target of 25:00",
        "Attempts:** 2",
        "Hints:** 1 of 3",
        "wrong answer, 75%",
        "ties-by-generation-order: Ties",
        "\n\n    <b>about T times B times V\n\n**Model answer.**",
        "which `beamjudge start` writes",
        "3 had it, 1 partly",
        "Read “Ties”",
        "Why is it not exact",
        "beamjudge interview callback-beam",
    ):
        assert fact in debrief
    assert Path("tied_beam.py").read_text() == "earlier work"
    assert "solved" in beamjudge("list").stdout


def test_it_picks_by_difficulty_and_giving_up_still_debriefs():
    answers = "give up\ny\n" + "\nn\n" * 9
    result = beamjudge("interview", "--difficulty", "hard", input=answers)
    assert "· hard ·" in result.stdout
    assert "not solved" in result.stdout
    assert "Choose from" in beamjudge("interview", "--difficulty", "brutal").stderr


def test_a_warm_up_is_not_chosen_for_someone_who_is_past_it():
    pack, workspace = open_pack(), Workspace.around()
    assert [entry.id for entry in unsolved(pack, set())].index("greedy-words") < 9
    beamjudge("check", "callback-beam", str(pack["callback-beam"].reference_path))
    last = [entry.id for entry in unsolved(pack, workspace.solved(pack))][-2:]
    assert last == ["greedy-words", "beam-step"]


def test_a_damaged_record_costs_no_code():
    assert "Paused" in beamjudge("interview", input="quit\nhint\n").stdout
    record = json.loads(Path("interviews/1-callback-beam/interview.json").read_text())
    assert record["parts"][0]["hints"] == 0
    Path("interviews/1-callback-beam/interview.json").write_text("{")
    result = beamjudge("interview", input="")
    assert (result.returncode, "is damaged" in result.stderr) == (2, True)
    assert "Paused" in beamjudge("interview", "--new", input="").stdout
    assert len(list(Path("interviews").glob("*/callback_beam.py"))) == 2

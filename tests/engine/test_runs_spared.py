"""A failing file is only run again where its other lines could make a difference."""

from beamjudge.judging.submissions import judge_submission
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.code import Cell, Code
from kit import TIES_WRONG, doing

SUITE = Suite(open_pack()["tied-beam"])
HARMLESS = "\nNAME = 'a'\nimport json\ndef unused(limit=3):\n    return limit\n"


def readings_run(source):
    readings = set()

    def runner_for(code):
        readings.add(code.reading)
        return InlineRunner(code)

    judge_submission(SUITE, Code("a.py", (Cell("a.py", source),)), runner_for)
    return len(readings)


def test_a_wrong_answer():
    wrong = f"{TIES_WRONG}\n"
    assert readings_run(wrong + HARMLESS) == 1
    assert readings_run(wrong + "\nsetup = print()\n") == 2


def test_a_limit():
    over = doing("raise MemoryError")
    assert readings_run(HARMLESS + over + HARMLESS.replace("NAME", "OTHER")) == 1
    assert readings_run(f"held = [0] * 9\n{over}") == 2


def test_a_comment_above_an_import_does_not_hide_its_module():
    typed = doing("pass").replace("start, trans", "start: Row, trans")
    assert readings_run(f"# By me\nfrom __future__ import annotations\n{typed}") == 1

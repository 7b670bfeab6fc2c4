"""Whatever a submission does, it gets a verdict and the judge lives. Both runners are tried."""

import dataclasses
import os
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from msgpack import packb

from beamjudge.pack import open_pack
from beamjudge.practice.check import _suite
from beamjudge.runner.host import hosts
from kit import COMMAND, RIGHT, TIES_WRONG, doing


@pytest.fixture(autouse=True, params=["forked", "portable"])
def runner(request, monkeypatch):
    monkeypatch.setenv("BEAMJUDGE_PORTABLE", str(int(request.param == "portable")))
    monkeypatch.setattr(hosts, "_idle", {})


@pytest.fixture
def short_limit(monkeypatch):
    entry = open_pack()["tied-beam"]
    monkeypatch.setattr(entry, "problem", dataclasses.replace(entry.problem, seconds=0.4))
    _suite.cache_clear()
    yield
    _suite.cache_clear()


def test_right_and_wrong_solutions(judged):
    assert judged(RIGHT).accepted
    assert judged(TIES_WRONG).mistake.id == "ties-by-generation-order"


def share_of_groups(report):
    return round(sum(group.weight for group in report.groups if group.passed), 10)


@pytest.mark.usefixtures("short_limit")
class TestTime:
    def test_an_endless_loop_shows_its_line_and_prints(self, judged):
        report = judged(doing("print('here')", "while True: pass"))
        assert report.verdict == "time-limit"
        assert "while True" in report.counterexample.traceback
        assert report.counterexample.printed == "here\n"

    @pytest.mark.parametrize(
        "lines",
        [
            ["import time", "time.sleep(1000)"],
            ["sum(range(10**12))"],
            ["while True: print('x' * 1000)"],
            ["import os", "while True: os.write(1, b'x' * 1000)"],
            [
                "while True:",
                "    try:",
                "        while True: pass",
                "    except BaseException: pass",
            ],
        ],
        ids=["sleep", "inside C", "prints", "raw writes", "swallows the interrupt"],
    )
    def test_other_ways_to_never_finish(self, judged, lines):
        assert judged(doing(*lines)).verdict == "time-limit"

    def test_groups_already_passed_keep_their_marks(self, judged):
        report = judged(doing("while len(start) > 15: pass"))
        assert (report.verdict, share_of_groups(report)) == ("time-limit", 0.6)
        # Deleting that line makes it right.
        assert (report.line.number, report.score) == (2, 0.75)
        assert [group.reached for group in report.groups] == [True] * 4 + [False]

    def test_many_slow_calls_add_up(self, judged):
        report = judged(doing("import time", "time.sleep(0.2)"))
        assert report.verdict == "time-limit"
        assert "together" in report.counterexample.traceback

    def test_a_needed_line_that_never_ends(self, judged):
        report = judged("def count():\n    while True: pass\nN = count()\n" + doing("N"))
        assert report.verdict == "time-limit"
        assert "solution.py, line" in report.traceback


@pytest.mark.parametrize(
    "lines",
    [
        ["bytearray(10**10)"],
        ["held = []", "while True: held.append(b'x' * 10**7)"],
        # Shared memory escapes the allocation limit, so only the watchdog sees it.
        [
            "import mmap",
            "held = mmap.mmap(-1, 9 * 10**8)",
            "held[::4096] = bytes(219727)",
            "while 1: 0",
        ],
    ],
    ids=["at once", "bit by bit", "shared"],
)
def test_memory(judged, lines):
    assert judged(doing(*lines)).verdict == "memory-limit"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("raise SystemExit(0)", "called exit()"),
        ("import os; os._exit(7)", "exited with status 7"),
        ("import ctypes; ctypes.string_at(0)", "Segmentation fault"),
        ("input()", "EOFError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("beam_search(start, trans, T, B)", "RecursionError"),
    ],
)
def test_a_call_that_dies_costs_only_its_groups(judged, line, said):
    report = judged(doing("if B == 19 and len(start) == 20:", f"    {line}"))
    assert (report.verdict, share_of_groups(report)) == ("runtime-error", 0.6)
    assert report.score == (0.75 if report.line else 0.6)
    assert said in report.message


def test_a_crash_in_c_shows_the_line_and_a_word_on_recursion(judged):
    endless = "import functools, sys\nsys.setrecursionlimit(10**7)\n@functools.cache\n"
    endless += "def deep(n):\n    return deep(n + 1) if n < 500 else ctypes.string_at(0)\n"
    report = judged("import ctypes\n" + endless + doing("deep(0)"))
    assert "endless recursion" in report.message
    assert "solution.py, line 6, in deep" in report.counterexample.traceback


@pytest.mark.parametrize(
    "demo",
    [
        "sum(range(10**12))",
        "import os; os._exit(0)",
        "import ctypes; ctypes.string_at(0)",
        "held = []\nwhile True: held.append(b'x' * 10**8)",
        "while True:\n    try: input()\n    except BaseException: pass",
    ],
    ids=["inside C", "ends the process", "crashes", "fills memory", "swallows everything"],
)
def test_a_demo_that_takes_the_run_with_it_is_left_out(judged, demo):
    assert judged(f"{demo}\n{RIGHT}").accepted


def test_memory_that_a_demo_holds_is_not_the_functions(judged):
    needs_room = doing("room = bytearray(2 * 10**8 * (T == 1 == B == len(start)))")
    assert judged(f"held = bytearray(45 * 10**7)\n{needs_room}").accepted


def test_a_flood_of_prints_costs_nothing(judged):
    assert judged(doing("import sys", "print('x' * 10**5)", "sys.stdout.close()")).accepted


@pytest.mark.parametrize(
    "forged",
    [
        b"\xc1",
        b"\x91" * 10**5,
        b"junk\n",
        *map(packb, [["returned"], ["failed", "x"], ["ask", 0, []]]),
    ],
    ids=range(6),
)
def test_forged_replies_earn_nothing(judged, forged):
    write = f"[os.write(n, {forged!r}) for n in range(3, 9) if writable(n)]"
    writable = (
        "import os\ndef writable(n):\n    try:\n        return os.write(n, b'') == 0\n"
        "    except OSError:\n        return False\n"
    )
    report = judged(writable + doing(write))
    assert (report.verdict, report.score) == ("runtime-error", 0)


def test_the_runner_holds_no_seed_pack_or_environment(judged, monkeypatch):
    monkeypatch.setenv("SECRET", "x")
    report = judged(
        doing(
            "import os, sys",
            "assert 'SECRET' not in os.environ and '424242' not in str(sys.orig_argv)",
            "assert not [m for m in sys.modules if 'pack' in m and 'beamjudge' in m]",
        ),
        seed=424242,
    )
    assert report.accepted


def test_nothing_carries_over_between_checks(judged):
    judged(doing("import builtins", "builtins.sorted = list"))
    assert judged(RIGHT).accepted


def test_an_endless_loop_does_not_outlive_a_killed_judge():
    # Not through `os`, whose writes go to a scratch folder.
    signs_in = "posix.mkdir(f'pid-{posix.getpid()}')"
    Path("loop.py").write_text(doing("import posix", signs_in, "while 1: 0"))
    judge = subprocess.Popen([*COMMAND, "check", "tied-beam", "loop.py"])
    while not (made := [name for name in os.listdir() if name.startswith("pid-")]):
        assert judge.poll() is None
        time.sleep(0.01)
    worker = psutil.Process(int(made[0].removeprefix("pid-")))
    judge.kill()
    judge.wait()
    for _ in range(1000):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.01)
    pytest.fail("the worker is still running")

"""The browser's limits on paths that are slow to reach there. The code sends its own ticks."""

import builtins
from functools import partial

import pytest

from beamjudge.compare import agree
from beamjudge.judging.counterexample import call_source
from beamjudge.judging.submissions import judge_submission
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.files import parse_submission
from beamjudge.web.browser import limits
from beamjudge.web.browser.scratch import outcome_on_input
from kit import RIGHT, doing

SUITE = Suite(open_pack()["tied-beam"])
LIMIT = SUITE.task.seconds * limits.SLOWDOWN


class Host:
    """Also the clock, which moves only when the code calls `spend`."""

    def __init__(self):
        self.now, self.patience = 0.0, []
        self.alarm = limits.Alarm(self)

    def alive(self, patience):
        self.patience.append(patience)

    def memory(self):
        return 0

    def unused(self):
        return 0

    def cap(self, most_bytes):
        pass

    def monotonic(self):
        return self.now

    def spend(self, seconds):
        self.now += seconds
        self.alarm.tick()

    def judged(self, source, examples=True):
        code = parse_submission("tied_beam.py", source.encode())
        runner_for = partial(limits.LimitedRunner, alarm=self.alarm)
        return judge_submission(SUITE, code, runner_for, examples).report


@pytest.fixture
def host(monkeypatch):
    host = Host()
    monkeypatch.setattr(limits, "time", host)
    monkeypatch.setattr(builtins, "spend", host.spend, raising=False)
    return host


def test_the_limit_is_for_each_call(host):
    assert host.judged(doing(f"spend({LIMIT - 0.1})")).accepted
    assert host.judged(doing(f"spend({LIMIT + 0.1})")).verdict == "time-limit"


def test_all_the_calls_together_have_a_limit(host):
    report = host.judged(doing("spend(1)"), examples=False)
    assert report.verdict == "time-limit"
    assert "The cases together" in report.counterexample.traceback


def test_catching_the_alarm_saves_nothing_and_silences_the_worker(host):
    source = doing("for _ in range(50):", "    try: spend(1)", "    except BaseException: pass")
    assert host.judged(source).verdict == "time-limit"
    # After one short notice the page hears no more, so it would end a loop that never gave up.
    assert host.patience[-1] < LIMIT and len(host.patience) < LIMIT + 3


def test_a_loop_outside_the_function_is_stopped(host):
    source = "def slow():\n    while True: spend(1)\nX = slow()\n" + doing("X")
    assert host.judged(source).verdict == "time-limit"
    assert host.judged("while True: spend(1)\n" + RIGHT).accepted


def test_the_judges_own_work_is_never_interrupted(host):
    host.judged(doing(f"spend({LIMIT + 1})"))
    host.spend(10 * LIMIT)
    assert host.judged(RIGHT).accepted


def test_a_download_is_not_counted(host, monkeypatch):
    monkeypatch.setattr(builtins, "paused", host.alarm.paused, raising=False)
    download = ("with paused():", f"    with paused(): spend({10 * LIMIT})", f"    spend({LIMIT})")
    assert host.judged(doing(*download, f"spend({LIMIT - 0.1})")).accepted
    assert host.judged(doing(*download, f"spend({LIMIT + 0.1})")).verdict == "time-limit"


@pytest.mark.parametrize("problem", open_pack().ids)
def test_an_input_from_a_report_runs_on_every_problem(host, problem):
    entry = open_pack()[problem]
    suite, code = Suite(entry), parse_submission("mine.py", entry.reference_path.read_bytes())
    code = judge_submission(suite, code, InlineRunner, examples=True).submission
    for case in suite.examples:
        outcome = outcome_on_input(suite, code, call_source(suite, case), host.alarm)
        assert not outcome.error and agree(outcome.value, case.expected), outcome

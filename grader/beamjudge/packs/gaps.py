"""Finding missing cases: small edits that make a right solution wrong, and are still accepted."""

import gc
import signal
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from random import Random
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from ..errors import CannotJudge, OutOfTime
from ..judging.counterexample import call_source
from ..judging.edits import Edit, small_edits
from ..judging.shrinking.shrink import find_counterexample
from ..judging.suite import Case, Result, Suite
from ..runner.inline import InlineRunner, run_inline, run_trusted
from ..runner.system import LINUX, limit_memory
from ..runner.tracing import Survey
from ..submission.running.load import Loaded
from ..submission.running.printing import Captured
from .probes import probes

PROBES = 1500
_FILE = "<edited solution>"
# Most edits fail one of a few small cases, and an endless loop is cheap to stop on those.
_QUICK_CASES = 24
_QUICK_SECONDS = 0.1
_SURVEYED_LINES = 3000

Solution = Callable[..., Any]


class Gap(NamedTuple):
    """A valid input that is answered wrongly by code that the hidden cases accept."""

    # None where the solution is wrong as it stands.
    edit: Edit | None
    call: str
    fault: str


class GapFinder:
    """Runs edited code in this process, so it is only for solutions that the author trusts."""

    def __init__(self, suite: Suite, probe_count: int = PROBES) -> None:
        if not LINUX:
            raise CannotJudge("--edits needs Linux, to stop edits that use up time or memory.")
        self.tried = 0
        self._suite = suite
        self._probe_count = probe_count
        self._hidden = sorted(suite.cases, key=lambda case: case.size)
        self._kills: Counter[Case] = Counter()

    @cached_property
    def _probes(self) -> list[Case]:
        return sorted(probes(self._suite, self._probe_count), key=lambda case: case.size)

    def gaps(self, path: Path, most_edits: int | None = None) -> list[Gap]:
        """Tries every edit of a right solution, or a sample that depends on the suite's seed."""
        source = self._suite.entry.text(path)
        inputs = self._probes
        # Before the limits, which are not meant for the libraries that it imports.
        solution = self._loaded(source, seconds=0)
        with _limits(self._suite.problem.megabytes):
            if not solution or self._first_failure(solution, self._hidden):
                raise CannotJudge(f"{path} is not accepted, so its edits would show nothing.")
            if failure := self._first_failure(solution, inputs):
                return [self._gap(None, solution, failure)]
            edits = self._edits(source, solution)
            if most_edits is not None and most_edits < len(edits):
                edits = Random(f"{self._suite.seed} {path.name}").sample(edits, most_edits)
            self.tried += len(edits)
            found = [gap for edit in edits if (gap := self._gap_shown_by(edit, source))]
        return sorted(found, key=lambda gap: gap.edit.line if gap.edit else 0)

    def _edits(self, source: str, solution: Solution) -> list[Edit]:
        survey = Survey({_FILE}, 0)
        for case in self._probes[::10] + self._hidden[::5]:
            survey.lines_left = _SURVEYED_LINES
            with survey:
                run_trusted(solution, self._suite.task, case)
        # Every line, since one that no case runs is the likeliest place for a gap.
        return small_edits(source, survey.kinds)

    def _gap_shown_by(self, edit: Edit, source: str) -> Gap | None:
        if not (solution := self._loaded(edit.applied(source))):
            return None
        small = self._hidden[: len(self._hidden) // 2]
        quick = [case for case, _ in self._kills.most_common() if not case.is_large]
        quick += small[:: max(len(small) // _QUICK_CASES, 1)]
        if killed := self._first_failure(solution, dict.fromkeys(quick), _QUICK_SECONDS):
            self._kills[killed.case] += 1
            return None
        # An edit that passes every probe shows no gap, whatever the other hidden cases say.
        if not (failure := self._first_failure(solution, self._probes)):
            return None
        solution = self._loaded(edit.applied(source)) or solution
        if killed := self._first_failure(solution, self._suite.cases):
            self._kills[killed.case] += 1
            return None
        return self._gap(edit, solution, failure)

    def _gap(self, edit: Edit | None, solution: Solution, failure: Result) -> Gap:
        runner = InlineRunner(_timed(solution, self._suite.problem.seconds))
        small = find_counterexample(
            self._suite, runner, [failure], lambda result: result.verdict == failure.verdict
        ).result
        return Gap(edit, call_source(self._suite, small.case), small.fault or "")

    def _loaded(self, source: str, seconds: float = 1) -> Solution | None:
        module = sys.modules["edited_solution"] = ModuleType("edited_solution")
        try:
            with Captured():
                _timed(exec, seconds)(compile(source, _FILE, "exec"), vars(module))
            function: Solution = getattr(module, self._suite.task.function)
        except (Exception, OutOfTime):
            return None
        return function

    def _first_failure(
        self, solution: Solution, cases: Iterable[Case], seconds: float | None = None
    ) -> Result | None:
        suite = self._suite
        loaded = Loaded(_timed(solution, seconds or suite.problem.seconds), {}, {})
        results = (suite.mark(case, run_inline(loaded, suite.task, case)) for case in cases)
        return next((result for result in results if result.fault), None)


def _timed(function: Solution, seconds: float) -> Solution:
    """Within `_limits`, stops each call after so much processor time. 0 means no limit."""

    def timed(*args: Any) -> Any:
        # A collection goes through all of this process's objects, and is not the edit's own time.
        was_collecting = gc.isenabled()
        gc.disable()
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
        try:
            return function(*args)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            if was_collecting:
                gc.enable()

    return timed


@contextmanager
def _limits(megabytes: int) -> Iterator[None]:
    import resource

    handler = signal.signal(signal.SIGPROF, _stop_the_solution)
    memory = resource.getrlimit(resource.RLIMIT_DATA)
    limit_memory(megabytes, for_good=False)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, memory)
        signal.signal(signal.SIGPROF, handler)


def _stop_the_solution(number: int, frame: FrameType | None) -> None:
    """The signal may come just after the call has ended, and must then stop nothing else."""
    while frame and frame.f_code.co_filename != _FILE:
        frame = frame.f_back
    if frame:
        raise OutOfTime

"""Time and memory limits inside one thread, where there is no other process to enforce them.

The worker sends this interpreter a signal many times a second. Each is a chance to stop the
solution, and to tell the page that Python is alive. Where no signal gets through, as in a loop
inside C, the page hears nothing and ends the worker.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import Context
from typing import Any, Protocol

from ...errors import OutOfTime
from ...runner.inline import InlineRunner
from ...runner.protocol.job import LOADING_ALLOWANCE, TOTAL_ALLOWANCE, Task
from ...runner.protocol.outcome import Input, Outcome, Session
from ...submission.code import Code, Live, Place, Setback

# Python is about this much slower as WebAssembly, and right code must not fail for that.
SLOWDOWN = 3
# How long the page waits beyond a limit before it ends the worker.
_GRACE_SECONDS = 2
_OWN_WORK_SECONDS = 30


class Host(Protocol):
    def alive(self, patience: float) -> None:
        """Asks the page to wait that many seconds for the next sign of life."""

    def memory(self) -> int:
        """The size of the interpreter's memory in bytes. It never shrinks."""


class Alarm:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._deadline: float | None = None
        self._most_bytes = 0
        self._patience: float = _OWN_WORK_SECONDS
        # What the alarm last raised, even if the solution caught it.
        self.rang: BaseException | None = None

    def tick(self, *signal: object) -> None:
        """The signal's handler."""
        if self._deadline is None:
            self._host.alive(self._patience)
        elif self.rang is None:
            if self._host.memory() > self._most_bytes:
                self.rang = MemoryError()
            elif time.monotonic() > self._deadline:
                self.rang = OutOfTime()
            self._host.alive(_GRACE_SECONDS if self.rang else self._patience)
        if self._deadline is not None and self.rang:
            raise self.rang

    @contextmanager
    def watching(self, seconds: float, megabytes: int) -> Iterator[None]:
        """For a run whose calls may each take `seconds`."""
        self._most_bytes = self._host.memory() + megabytes * 2**20
        self._patience = seconds + _GRACE_SECONDS
        self._host.alive(self._patience)
        try:
            yield
        finally:
            self._deadline, self._patience = None, _OWN_WORK_SECONDS

    def set(self, seconds: float) -> None:
        self.rang = None
        self._deadline = time.monotonic() + seconds

    def clear(self) -> None:
        self._deadline = None


class LimitedRunner:
    """Runs a solution in this process, and holds it to a task's limits."""

    def __init__(self, solution: Code | Live | Callable[..., Any], alarm: Alarm) -> None:
        self._solution = solution
        self._alarm = alarm

    @contextmanager
    def open(self, task: Task) -> Iterator["_LimitedSession"]:
        alarm, seconds = self._alarm, task.seconds * SLOWDOWN

        @contextmanager
        def timer(place: Place, limit: float | None, may_import: bool) -> Iterator[None]:
            is_patient = limit is None or may_import
            alarm.set(seconds * LOADING_ALLOWANCE if is_patient else (limit or 0) * SLOWDOWN)
            try:
                yield
            finally:
                alarm.clear()

        with alarm.watching(seconds, task.megabytes), ExitStack() as stack:
            stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            session = stack.enter_context(InlineRunner(self._solution, timer).open(task))
            yield _LimitedSession(session, alarm, task.seconds)


class _LimitedSession:
    def __init__(self, session: Session, alarm: Alarm, seconds: float) -> None:
        self._session = session
        # NumPy and `decimal` keep their settings in the context, so these end with the run.
        self._context = Context()
        self._alarm = alarm
        self._seconds = seconds
        self._total = seconds * TOTAL_ALLOWANCE * SLOWDOWN
        self._used = 0.0

    @property
    def setbacks(self) -> Sequence[Setback]:
        return self._session.setbacks

    @property
    def loaded_at(self) -> float:
        return self._session.loaded_at

    def run(
        self, cases: Sequence[Input], record: bool = False, seconds: float | None = None
    ) -> Iterator[Outcome]:
        # Loads the code, on its own clock.
        self._context.run(self._session.run, [])
        for case in cases:
            outcome = self._call(case, record, (seconds or self._seconds) * SLOWDOWN)
            yield outcome
            if outcome.limit:
                return

    def _call(self, case: Input, record: bool, seconds: float) -> Outcome:
        alarm, left, began = self._alarm, self._total - self._used, time.monotonic()
        try:
            try:
                alarm.set(min(seconds, left))
                outcome = self._context.run(next, self._session.run([case], record))
            finally:
                alarm.clear()
        except (OutOfTime, MemoryError) as error:
            # It rang just before or after the solution's own code.
            alarm.clear()
            outcome = Outcome(error=type(error).__name__)
        self._used += time.monotonic() - began
        if isinstance(alarm.rang, MemoryError):
            return outcome._replace(value=None, error="MemoryError", summary="")
        if alarm.rang:
            what = "One call" if seconds <= left else "The cases together"
            limit = seconds if seconds <= left else self._total
            summary = f"{what} took more than {limit:g} s, the limit in a browser."
            return outcome._replace(value=None, error="OutOfTime", summary=summary)
        return outcome

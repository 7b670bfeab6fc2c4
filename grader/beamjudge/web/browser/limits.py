"""Time and memory limits inside one thread, where there is no other process to enforce them.

The worker sends this interpreter a signal many times a second. Each is a chance to stop the
solution, and to tell the page that Python is alive. Where no signal gets through, as in a loop
inside C, the page hears nothing and ends the worker.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import Context
from typing import Protocol

from ...errors import OutOfTime
from ...runner.protocol.job import LOADING_ALLOWANCE, TOTAL_ALLOWANCE, Refusal, Task
from ...runner.protocol.outcome import Input, Outcome, Runner, Session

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
    """Holds a runner in this process to a task's limits."""

    def __init__(self, runner: Runner, alarm: Alarm) -> None:
        self._runner = runner
        self._alarm = alarm

    @contextmanager
    def open(self, task: Task) -> Iterator["_LimitedSession"]:
        alarm, seconds = self._alarm, task.seconds * SLOWDOWN
        # NumPy and `decimal` keep their settings in the context, so these end with the run.
        context = Context()
        with alarm.watching(seconds, task.megabytes), ExitStack() as stack:
            stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            try:
                alarm.set(seconds * LOADING_ALLOWANCE)
                session = context.run(stack.enter_context, self._runner.open(task))
            except (OutOfTime, MemoryError) as error:
                verdict = Outcome(error=type(error).__name__).limit or ""
                raise Refusal("Your code did not finish loading.", verdict=verdict) from None
            finally:
                alarm.clear()
            yield _LimitedSession(session, context, alarm, task.seconds)


class _LimitedSession:
    def __init__(self, session: Session, context: Context, alarm: Alarm, seconds: float) -> None:
        self._session = session
        self._context = context
        self._alarm = alarm
        self._seconds = seconds
        self._total = seconds * TOTAL_ALLOWANCE * SLOWDOWN
        self._used = 0.0

    def run(
        self, cases: Sequence[Input], record: bool = False, seconds: float | None = None
    ) -> Iterator[Outcome]:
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

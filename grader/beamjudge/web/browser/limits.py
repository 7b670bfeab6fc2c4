"""Time and memory limits inside one thread, where there is no other process to enforce them.

The worker sends this interpreter a signal many times a second. Each is a chance to stop the
solution, and to tell the page that Python is alive. Where no signal gets through, as in a loop
inside C, the page hears nothing and ends the worker.

Memory is limited by refusing to let it grow, so that Python raises MemoryError by itself.
"""

import gc
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import Context
from typing import Any, Protocol

from ...errors import OutOfTime
from ...runner.inline import InlineRunner
from ...runner.protocol.job import LOADING_ALLOWANCE, TOTAL_ALLOWANCE, Task
from ...runner.protocol.outcome import Input, Outcome, Session
from ...submission.code import Code, Live, Place, Setback
from ...submission.tracebacks import is_library, summary

# Python is about this much slower as WebAssembly, and right code must not fail for that.
SLOWDOWN = 3
# How long the page waits beyond a limit before it ends the worker.
_GRACE_SECONDS = 2
_OWN_WORK_SECONDS = 30
# Python, NumPy and the judge need less than this. The rest of the memory is free to be used again.
_MOST_OWN_BYTES = 200 * 2**20
_LITTLE_BYTES = 16 * 2**20
# Sizes have 32 bits here, so Python and NumPy refuse a huge object before they ask for the memory.
_TOO_LARGE = re.compile(
    r"OverflowError: (cannot fit '\w+' into an index-sized integer|repeated \w+ (is|are) too long"
    r"|Python int too large to convert to C ssize_t)"
    r"|ValueError: (array is too big|Maximum allowed (dimension|size) exceeded)"
)


class Host(Protocol):
    def alive(self, patience: float) -> None:
        """Asks the page to wait that many seconds for the next sign of life."""

    def memory(self) -> int:
        """The size of the interpreter's memory in bytes. It never shrinks."""

    def unused(self) -> int:
        """How many of those bytes are free, at least. It lifts the `cap`."""

    def cap(self, most_bytes: int | None) -> None:
        """Refuses to let the memory grow beyond that size."""

    def fetch(self, archive: str) -> None:
        """Returns once the archive's modules can be imported."""


class Alarm:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._deadline: float | None = None
        self._most_bytes: int | None = None
        self._patience: float = _OWN_WORK_SECONDS
        # What the last collection could not free.
        self._kept_bytes = 0
        self._pauses = 0
        self._paused_seconds = 0.0
        # What the alarm last raised, even if the solution caught it.
        self.rang: OutOfTime | None = None

    def now(self) -> float:
        """Seconds, on a clock that leaves out the pauses."""
        return time.monotonic() - self._paused_seconds

    def tick(self, *signal: object) -> None:
        """The signal's handler."""
        if self._deadline is None or self._pauses:
            self._host.alive(_OWN_WORK_SECONDS if self._pauses else self._patience)
            return
        if self.rang is None:
            if self.now() > self._deadline:
                self.rang = OutOfTime()
            self._host.alive(_GRACE_SECONDS if self.rang else self._patience)
        if self.rang:
            raise self.rang

    @contextmanager
    def watching(self, seconds: float, megabytes: int) -> Iterator[None]:
        """For a run whose calls may each take `seconds`."""
        self._most_bytes = min(self._host.memory(), _MOST_OWN_BYTES) + megabytes * 2**20
        self._patience = seconds + _GRACE_SECONDS
        self._host.alive(self._patience)
        try:
            yield
        finally:
            self.clear()
            self._patience = _OWN_WORK_SECONDS

    def free_memory(self) -> None:
        """What an earlier run left behind must not count against the next."""
        # Only when much is left, since a collection takes longer than most runs.
        if self._bytes_in_use() > max(_MOST_OWN_BYTES, self._kept_bytes + _LITTLE_BYTES):
            sys.modules.pop("submission", None)
            gc.collect()
            self._kept_bytes = self._bytes_in_use()

    def _bytes_in_use(self) -> int:
        return self._host.memory() - self._host.unused()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the clock, for work that is not the solution's own."""
        self._pauses += 1
        began = self.now()
        self._host.alive(_OWN_WORK_SECONDS)
        try:
            yield
        finally:
            self._paused_seconds = time.monotonic() - began
            self._pauses -= 1
            self._host.alive(_OWN_WORK_SECONDS if self._pauses else self._patience)

    def set(self, seconds: float) -> None:
        """Both limits hold from now until `clear`."""
        self.rang = None
        self._host.cap(self._most_bytes)
        self._deadline = self.now() + seconds

    def clear(self) -> None:
        self._deadline = None
        self._host.cap(None)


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
            except (MemoryError, OverflowError, ValueError) as error:
                alarm.clear()
                if not isinstance(error, MemoryError) and not _TOO_LARGE.match(summary(error)):
                    raise
                _free_what_was_loaded(error)
                raise MemoryError().with_traceback(error.__traceback__) from None
            finally:
                alarm.clear()

        alarm.free_memory()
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
        alarm, left, began = self._alarm, self._total - self._used, self._alarm.now()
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
        self._used += alarm.now() - began
        if outcome.error == "MemoryError" or _TOO_LARGE.match(outcome.summary):
            return outcome._replace(error="MemoryError")
        if alarm.rang:
            what = "One call" if seconds <= left else "The cases together"
            limit = seconds if seconds <= left else self._total
            message = f"{what} took more than {limit:g} s, the limit in a browser."
            return outcome._replace(value=None, error="OutOfTime", summary=message)
        return outcome


def _free_what_was_loaded(error: BaseException) -> None:
    """The judge keeps the error, and loads the code again without the line that raised it."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if not is_library(frame.f_code.co_filename):
            frame.f_globals.clear()
    traceback.clear_frames(error.__traceback__)

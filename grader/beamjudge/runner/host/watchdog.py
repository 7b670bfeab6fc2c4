"""Holds a worker to its limits from outside, where the submission cannot interfere."""

import signal
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

TICK = 0.05
# Most runs are over by then, and never pay for importing psutil.
_FIRST_LOOK = 0.3
# Python and NumPy themselves.
_BASE_MEGABYTES = 96
# A worker that uses less than this share of a core, for this many seconds, may be asleep.
_QUIET_SHARE, _QUIET_SECONDS = 0.1, 0.2


class _SleepMeter:
    """Tells a worker that sleeps or is blocked from one that is waiting for a core.

    Neither uses the processor, and a process's status does not tell them apart on every system.
    So when the worker goes quiet, the judge asks for a core itself. What the judge gets, the
    worker could have had too, and that much counts as sleep.
    """

    def __init__(self) -> None:
        self._slept = 0.0
        self._start_period(0.0)

    def _start_period(self, processor: float) -> None:
        self._began = time.monotonic()
        self._worked_before = processor + time.thread_time()

    def seconds(self, processor: float) -> float:
        """The sleep so far, given the worker's processor time so far."""
        elapsed = time.monotonic() - self._began
        if elapsed >= _QUIET_SECONDS:
            # The judge's own work counts, since the worker may be waiting for it.
            worked = processor + time.thread_time() - self._worked_before
            if worked < _QUIET_SHARE * elapsed:
                # After a much longer period, the judge itself was held up or suspended.
                on_offer = _free_share_of_a_core() * (min(elapsed, 2 * _QUIET_SECONDS) + TICK)
                self._slept = max(self._slept + on_offer - worked, 0)
            self._start_period(processor)
        return self._slept


def _free_share_of_a_core() -> float:
    began, processor = time.monotonic(), time.thread_time()
    while (elapsed := time.monotonic() - began) < TICK:
        pass
    return min((time.thread_time() - processor) / elapsed, 1)


class Watchdog:
    """Counts processor time and sleep, but not waiting for a core: a busy machine costs nothing.

    Workers that share the cases also share `total_seconds`. Each notes its part in `seconds_used`.
    """

    def __init__(
        self, pid: int, total_seconds: float, megabytes: int, seconds_used: dict[int, float]
    ) -> None:
        self._pid = pid
        self._seconds_used = seconds_used
        self._total_seconds = total_seconds
        self._most_bytes = (megabytes + _BASE_MEGABYTES) * 2**20
        self._next_look = time.monotonic() + _FIRST_LOOK
        self._sleep = _SleepMeter()
        self._processor = 0.0
        self._elsewhere = 0.0
        self._call_began: float | None = None
        self._call_seconds = total_seconds
        self._all_began: float | None = 0.0

    def begin(self, seconds: float) -> None:
        """Starts the clock of one call."""
        self._call_began = None
        self._call_seconds = seconds

    def charge(self, seconds: float) -> None:
        """Counts time that the judge spent on the worker's behalf."""
        self._elsewhere += seconds

    def begin_cases(self) -> None:
        """Starts the clock of all calls together, so that loading takes nothing from them."""
        self._all_began = None

    def breach(self) -> tuple[str, str] | None:
        """The error and its summary, once the worker is over a limit."""
        now = time.monotonic()
        if now < self._next_look:
            return None
        import psutil

        try:
            process = self._process()
            self._processor = sum(process.cpu_times()[:4])
            resident = process.memory_info().rss
        except psutil.Error:
            resident = 0
        used = self._processor + self._elsewhere + self._sleep.seconds(self._processor)
        self._next_look = time.monotonic() + TICK
        if self._call_began is None:
            self._call_began = used
        if self._all_began is None:
            self._all_began = used
        if resident > self._most_bytes:
            return "MemoryError", ""
        if used - self._call_began > self._call_seconds:
            return "OutOfTime", f"One call took more than {self._call_seconds:g} s."
        self._seconds_used[self._pid] = used - self._all_began
        if sum(self._seconds_used.values()) > self._total_seconds:
            return "OutOfTime", f"The cases together took more than {self._total_seconds:g} s."
        return None

    def interrupt(self) -> bool:
        """Asks the worker to say which line it is on. False where that cannot be done."""
        if sys.platform == "win32":
            from ..windows import interrupt

            return interrupt(self._pid)
        import psutil

        with suppress(psutil.Error):
            self._process().send_signal(signal.SIGINT)
            return True
        return False

    def _process(self) -> "psutil.Process":
        import psutil

        return psutil.Process(self._pid)

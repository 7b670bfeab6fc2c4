"""Holds a worker to its limits from outside, where the submission cannot interfere."""

import signal
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from ..system import WINDOWS

if TYPE_CHECKING:
    import psutil

TICK = 0.05
# Most runs are over by then, and never pay for importing psutil.
_FIRST_LOOK = 0.3
# Python and NumPy themselves.
_BASE_MEGABYTES = 96


class Watchdog:
    """Counts processor time and sleep, but not waiting for a core: a busy machine costs nothing."""

    def __init__(self, pid: int, total_seconds: float, megabytes: int) -> None:
        self._pid = pid
        self._total_seconds = total_seconds
        self._most_bytes = (megabytes + _BASE_MEGABYTES) * 2**20
        self._last_look = time.monotonic()
        self._next_look = self._last_look + _FIRST_LOOK
        self._processor = 0.0
        self._elsewhere = 0.0
        self._call_began: float | None = None
        self._call_seconds = total_seconds

    def begin(self, seconds: float) -> None:
        """Starts the clock of one call."""
        self._call_began = None
        self._call_seconds = seconds

    def charge(self, seconds: float) -> None:
        """Counts time that the judge spent on the worker's behalf."""
        self._elsewhere += seconds

    def allow_memory(self, extra_bytes: int) -> None:
        """Raises the limit on resident memory."""
        self._most_bytes += extra_bytes

    def breach(self) -> tuple[str, str] | None:
        """The error and its summary, once the worker is over a limit."""
        now = time.monotonic()
        if now < self._next_look:
            return None
        import psutil

        try:
            process = self._process()
            processor = sum(process.cpu_times()[:4])
            resident = process.memory_info().rss
            # Windows calls every process running.
            waiting_for_a_core = not WINDOWS and process.status() == psutil.STATUS_RUNNING
        except psutil.Error:
            processor, resident, waiting_for_a_core = self._processor, 0, False
        if not waiting_for_a_core:
            # A long gap between looks is the judge's delay, and says nothing about the worker.
            idle = min(now - self._last_look, 2 * TICK) - (processor - self._processor)
            self._elsewhere += max(idle, 0)
        self._processor, self._last_look, self._next_look = processor, now, now + TICK
        used = processor + self._elsewhere
        if self._call_began is None:
            self._call_began = used
        if resident > self._most_bytes:
            return "MemoryError", ""
        if used - self._call_began > self._call_seconds:
            return "OutOfTime", f"One call took more than {self._call_seconds:g} s."
        if used > self._total_seconds:
            return "OutOfTime", f"The cases together took more than {self._total_seconds:g} s."
        return None

    def interrupt(self) -> bool:
        """Asks the worker to say which line it is on. False where that cannot be done."""
        import psutil

        with suppress(psutil.Error, ValueError):
            self._process().send_signal(signal.SIGINT)
            return True
        return False

    def _process(self) -> "psutil.Process":
        import psutil

        return psutil.Process(self._pid)

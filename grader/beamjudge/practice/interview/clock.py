"""The interview's clock. It runs while the candidate is coding, and saves as it goes."""

import threading
import time
from pathlib import Path

from ...errors import CannotJudge
from .folders import save
from .record import Interview

_TICK = 1.0


class Clock:
    def __init__(self, record: Interview, folder: Path) -> None:
        self._record = record
        self._folder = folder
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._last = time.monotonic()
        # Why the last save failed, such as a full disk. The interview goes on, and so does saving.
        self.save_error = ""

    def __enter__(self) -> "Clock":
        self._last = time.monotonic()
        threading.Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopped.set()
        self.save()

    def save(self) -> None:
        """Brings the time up to date, and writes the record."""
        with self._lock:
            now = time.monotonic()
            self._record.tick(now - self._last)
            self._last = now
            try:
                save(self._record, self._folder)
                self.save_error = ""
            except CannotJudge as error:
                self.save_error = str(error)

    def _run(self) -> None:
        # A closed terminal gives no warning, so at most a tick may be unsaved.
        while not self._stopped.wait(_TICK):
            self.save()

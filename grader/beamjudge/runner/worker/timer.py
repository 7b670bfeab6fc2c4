"""Stops a slow top-level statement, and tells the judge which one is running."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from ...errors import OutOfTime
from ...submission.code import Place
from ...submission.tracebacks import is_library

_ASK_AGAIN_SECONDS = 0.05


class StatementTimer:
    """Where the signal cannot stop a statement, the judge ends the run, and leaves it out."""

    def __init__(self, tell: Callable[[list[Any]], None]) -> None:
        self._tell = tell

    @contextmanager
    def __call__(self, place: Place, seconds: float | None, may_import: bool) -> Iterator[None]:
        self._tell(["running", *place, may_import])
        # Windows has no such timer.
        if seconds is None or not hasattr(signal, "setitimer"):
            yield
            return
        signal.signal(signal.SIGALRM, _stop)
        signal.setitimer(signal.ITIMER_REAL, seconds, _ASK_AGAIN_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def _stop(number: int, frame: FrameType | None) -> None:
    # A library that is stopped while it is being imported would be broken for the function too.
    while frame and frame.f_code.co_name not in ("<module>", "_find_and_load"):
        frame = frame.f_back
    if frame and not is_library(frame.f_code.co_filename):
        raise OutOfTime

"""Following a solution line by line. Runs where the submission does."""

import sys
from collections.abc import Container
from types import FrameType
from typing import Any

from ..errors import OutOfTime

# NumPy's scalars behave as Python's own do.
_PLAIN_KINDS = {"int64": "int", "int32": "int", "float64": "float", "float32": "float"}


class LineCounter:
    """Inside `with`, it counts the lines that run in some files, and stops the code at a limit.

    A limit in lines, unlike one in seconds, stops the same code on every machine.
    """

    def __init__(self, files: Container[str], most_lines: int) -> None:
        self.lines_left = most_lines
        self._files = files

    def __enter__(self) -> None:
        self._earlier = sys.gettrace()
        sys.settrace(self._on_call)

    def __exit__(self, *error: object) -> None:
        sys.settrace(self._earlier)

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        return self._on_line if frame.f_code.co_filename in self._files else None

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        self.lines_left -= 1
        if self.lines_left < 0:
            raise OutOfTime
        return self._on_line


class Survey(LineCounter):
    """Also notes which lines run, and the types that each variable holds."""

    def __init__(self, files: Container[str], most_lines: int) -> None:
        super().__init__(files, most_lines)
        self.lines: dict[str, set[int]] = {}
        self.kinds: dict[str, set[str]] = {}

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        self.lines.setdefault(frame.f_code.co_filename, set()).add(frame.f_lineno)
        for name, value in frame.f_locals.items():
            kind = type(value).__name__
            self.kinds.setdefault(name, set()).add(_PLAIN_KINDS.get(kind, kind))
        return super()._on_line(frame, event, arg)

"""Following a solution line by line. Runs where the submission does."""

import reprlib
import sys
from collections import Counter
from collections.abc import Container
from dataclasses import fields, is_dataclass
from types import CodeType, FrameType
from typing import Any

from .protocol.experiment import MOST_PASSES, Loop

# What edits call the types that are not plain Python's.
_KINDS = {
    "int64": "int", "int32": "int", "float64": "float", "float32": "float", "Decimal": "float",
    "Fraction": "float", "ndarray": "array", "Tensor": "tensor",
}  # fmt: skip
_VISITS_TO_SEE_TYPES = 4


class TooManyLines(BaseException):
    """Unlike OutOfTime, it does not end the session."""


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

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.lines_left -= 1
        if event == "exception" and arg[0] is GeneratorExit:
            # Python only prints an error from a generator that is closing, and then stops tracing.
            frame.f_trace_lines = False
        elif event == "line" and self.lines_left < 0:
            raise TooManyLines
        return self._on_line


class Survey(LineCounter):
    """Also notes which lines and functions run, and the types that each variable holds."""

    def __init__(self, files: Container[str], most_lines: int) -> None:
        super().__init__(files, most_lines)
        # By file name and line number.
        self.visits: Counter[tuple[str, int]] = Counter()
        # The globals of each function that ran.
        self.functions: dict[CodeType, dict[str, Any]] = {}
        self.kinds: dict[str, set[str]] = {}

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        place = frame.f_code.co_filename, frame.f_lineno
        self.visits[place] += 1
        if self.visits[place] <= _VISITS_TO_SEE_TYPES or event == "return":
            self.functions[frame.f_code] = frame.f_globals
            for name, value in frame.f_locals.items():
                self.kinds.setdefault(name, set()).add(_kind(value))
        return super()._on_line(frame, event, arg)


def _kind(value: object) -> str:
    name = type(value).__name__
    if name in ("ndarray", "Tensor") and "float" not in str(getattr(value, "dtype", "")):
        return "indices"
    return _KINDS.get(name, name)


class LoopRecorder(LineCounter):
    """Writes down the variables before a loop, and after each pass of its first run."""

    def __init__(self, loop: Loop, most_lines: int) -> None:
        super().__init__({loop.filename}, most_lines)
        self.snapshots: list[dict[str, str]] = []
        self._loop = loop
        self._frame: FrameType | None = None
        self._in_body = self._is_over = False

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        loop, line = self._loop, frame.f_lineno
        if self._frame is None and line == loop.header:
            self._frame = frame
            self._take_snapshot(frame)
        elif frame is self._frame and not self._is_over:
            was_in_body, self._in_body = self._in_body, line in loop.body and event != "return"
            if was_in_body and not self._in_body:
                self._take_snapshot(frame)
            self._is_over = not loop.header <= line < loop.body.stop
        return super()._on_line(frame, event, arg)

    def _take_snapshot(self, frame: FrameType) -> None:
        if len(self.snapshots) <= MOST_PASSES:
            self.snapshots.append({n: _SHORT.repr(value) for n, value in frame.f_locals.items()})


class _ShortRepr(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = 8
        self.maxother = 80

    def repr1(self, x: Any, level: int) -> str:
        if hasattr(x, "tolist") and not isinstance(x, type):
            x = x.tolist()
        elif is_dataclass(x) and not isinstance(x, type):
            x = tuple(getattr(x, field.name, None) for field in fields(x))
        if isinstance(x, float):
            return f"{x:.4g}"
        # Subclasses, such as defaultdict, would otherwise be shown with every digit.
        kind = next((kind for kind in (dict, list, tuple) if isinstance(x, kind)), None)
        return super().repr1(kind(x) if kind else x, level)


_SHORT = _ShortRepr()

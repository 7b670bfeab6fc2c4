"""Tracebacks that show the learner's own lines and no others."""

import linecache
import os
from collections.abc import Mapping

from ..runner.protocol.job import Cell

_LIBRARIES = (
    os.path.dirname(os.__file__) + os.sep,
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    "<frozen",
    "<beamjudge",
    "<string>",
)
_MOST_FRAMES = 6


def is_library(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return installed or filename.startswith(_LIBRARIES) or filename.endswith(".pyx")


def summary(error: BaseException) -> str:
    """The last line of a traceback."""
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text}"[:400].removesuffix(": ")


def own_lines(error: BaseException, sources: Mapping[str, Cell]) -> str:
    """Where the error passed through the learner's code. `sources` is keyed by code file name."""
    places = []
    step = error.__traceback__
    while step is not None:
        code = step.tb_frame.f_code
        if code.co_filename in sources or not is_library(code.co_filename):
            places.append((code.co_filename, step.tb_lineno or 0, f", in {code.co_name}"))
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno, ""))
    lines = []
    # Endless recursion repeats a few places a thousand times.
    for filename, number, inside in list(dict.fromkeys(places))[-_MOST_FRAMES:]:
        cell = sources.get(filename) or Cell(
            os.path.basename(filename), "".join(linecache.getlines(filename))
        )
        lines.append(f"{cell.label}, line {number}{inside.replace(', in <module>', '')}")
        lines += [f"    {text.strip():.200}" for text in cell.text.split("\n")[number - 1 : number]]
    return "\n".join(lines)

"""Tracebacks that show the learner's own lines and no others."""

import linecache
import os
from collections.abc import Mapping, Sequence

from .code import Cell, Code, Live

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


def root_cause(error: BaseException, failures: Mapping[str, BaseException]) -> BaseException:
    """Where a name is missing because the line that defines it failed, that line's error."""
    if isinstance(error, NameError):
        return failures.get(error.name or "") or failures.get("*") or error
    return error


def own_lines(error: BaseException, sources: Mapping[str, Cell]) -> str:
    """Where the error passed through the learner's code. `sources` is keyed by code file name."""
    places = []
    step = error.__traceback__
    while step is not None:
        code = step.tb_frame.f_code
        places.append((code.co_filename, step.tb_lineno or 0, code.co_name))
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno, "<module>"))
    return quoted(places, sources)


def quoted(places: Sequence[tuple[str, int, str]], sources: Mapping[str, Cell]) -> str:
    """The learner's lines among these places, each a file name, a line and a function."""
    places = [place for place in places if place[0] in sources or not is_library(place[0])]
    lines = []
    # Endless recursion repeats a few places a thousand times.
    for filename, number, function in list(dict.fromkeys(places))[-_MOST_FRAMES:]:
        cell = sources.get(filename) or Cell(
            os.path.basename(filename), "".join(linecache.getlines(filename))
        )
        inside = "" if function == "<module>" else f", in {function}"
        lines.append(f"{cell.label}, line {number}{inside}")
        lines += [f"    {text.strip():.200}" for text in cell.text.split("\n")[number - 1 : number]]
    return "\n".join(lines)


def sources_of(submission: Code | Live) -> Mapping[str, Cell]:
    """Its cells, by the file names that their compiled code has."""
    if isinstance(submission, Live):
        return submission.sources
    if not submission.notebook:
        return {os.path.join(submission.folder or "", submission.name): submission.cells[0]}
    # Libraries that read a function's source, such as numba, know names of this form.
    return {f"<ipython-input-{at}-0>": cell for at, cell in enumerate(submission.cells, start=1)}

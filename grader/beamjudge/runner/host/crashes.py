"""Reading what Python's fault handler wrote as a worker crashed."""

import re
from collections import Counter
from collections.abc import Mapping

from ...submission.code import Cell
from ...submission.tracebacks import quoted

# The first letter has been read as a reply by then.
CRASH_REPORT = re.compile(rb"atal Python error|indows fatal exception")
_FRAME = re.compile(r'File "(.*)", line (\d{1,9}) in (.*)')
# The handler lists at most 100 calls.
_LOOKS_ENDLESS = 20


def crash_lines(report: bytes, sources: Mapping[str, Cell]) -> tuple[str, bool]:
    """The learner's lines that were running, and whether one of them kept calling itself."""
    # It writes other letters than ASCII as escapes.
    names = {name.encode("ascii", "backslashreplace").decode(): name for name in sources}
    frames = _FRAME.findall(report.decode("ascii", "replace"))
    # Only the submission's own files: the report could name any file for the judge to quote.
    places = [(names[file], int(line), inside) for file, line, inside in frames if file in names]
    repeats = max(Counter(frames).values(), default=0)
    return quoted(places[::-1], sources), repeats >= _LOOKS_ENDLESS

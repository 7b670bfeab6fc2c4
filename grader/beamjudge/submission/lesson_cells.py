"""Telling the cells that came with a lesson from the learner's own."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..runner.protocol.job import Code

# In a lesson's metadata: the fingerprints of cells that its earlier editions had. Learners keep
# the edition that they were given.
EARLIER_CELLS = "beamjudge_earlier_cells"


def fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def fingerprints(lesson: bytes) -> set[str]:
    """Of every code cell that a lesson has or had."""
    notebook = json.loads(lesson)
    cells = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    earlier = notebook.get("metadata", {}).get(EARLIER_CELLS, "").split()
    return {*earlier, *(fingerprint("".join(source)) for source in cells)}


def beside_lessons(code: Code, lessons: Iterable[Path]) -> Code:
    """Marks the cells of a notebook that are still as one of the lessons gave them."""
    if not code.notebook:
        return code
    known = set[str]().union(*map(_fingerprints_in, lessons))
    given = frozenset(cell.label for cell in code.cells if fingerprint(cell.text) in known)
    return code._replace(given=given)


@cache
def _fingerprints_in(lesson: Path) -> set[str]:
    # A problem need not have a lesson, and `verify` reports one that is not a notebook.
    with suppress(OSError, ValueError, KeyError, TypeError):
        return fingerprints(lesson.read_bytes())
    return set()

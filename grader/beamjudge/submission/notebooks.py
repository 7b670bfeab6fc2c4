"""Reading a notebook's cells."""

import zlib
from typing import Any, NamedTuple

# In the metadata of a lesson's code cell: the fingerprint of the text that the lesson gave it.
# It stays with the learner's copy, so any edition of a lesson can be told from their own work.
LESSON_STAMP = "beamjudge_lesson"


class NotANotebook(Exception):
    pass


class NotebookCell(NamedTuple):
    # "code", "markdown" or "raw".
    kind: str
    text: str
    from_lesson: bool
    # The cell as it is in the file, with its outputs and attachments.
    stored: dict[str, Any]


def fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.strip().encode(errors='replace')):08x}"


def notebook_cells(data: bytes | str) -> list[NotebookCell]:
    import json

    try:
        # Plain JSON: nbformat takes longer to import than a whole check, and refuses more.
        return [_cell(stored) for stored in json.loads(data)["cells"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise NotANotebook(f"{type(error).__name__}: {error}") from error


def _cell(stored: dict[str, Any]) -> NotebookCell:
    text = "".join(stored.get("source", ""))
    stamp = (stored.get("metadata") or {}).get(LESSON_STAMP)
    return NotebookCell(stored["cell_type"], text, stamp == fingerprint(text), stored)

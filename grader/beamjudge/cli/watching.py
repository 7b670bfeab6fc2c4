"""Waiting for a learner to save their work."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from watchdog.utils.dirsnapshot import DirectorySnapshot, DirectorySnapshotDiff

# Looking again works on every disk. A shared or network folder often sends no notice of a change.
_SECONDS_BETWEEN_LOOKS = 0.05


def saves(files: Sequence[Path]) -> Iterator[None]:
    """Yields at once, and then after each save, even one that was made before it was resumed."""
    # The folder, not the file: editors save by replacing it, and helper modules count too.
    folders = {str(file.resolve().parent) for file in files}
    suffixes = (".py", *(file.suffix for file in files))

    def code_files(folder: str | None) -> Iterator[os.DirEntry[str]]:
        return (entry for entry in os.scandir(folder) if entry.name.endswith(suffixes))

    def look() -> list[DirectorySnapshot]:
        return [DirectorySnapshot(each, recursive=False, listdir=code_files) for each in folders]

    latest, is_due = look(), True
    while True:
        earlier, latest = latest, look()
        if any(map(_differ, earlier, latest)):
            # The editor may still be writing.
            is_due = True
        elif is_due:
            is_due = False
            yield
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _differ(earlier: DirectorySnapshot, later: DirectorySnapshot) -> bool:
    diff = DirectorySnapshotDiff(earlier, later)
    return any([diff.files_created, diff.files_modified, diff.files_moved, diff.files_deleted])

"""Writing files so that no one's work is lost."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import CannotJudge

_WAITS = (0.01, 0.05, 0.2, 0.5, 1)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write, which then takes `path`'s place.

    A kill or a full disk leaves the old one whole.
    """
    # A fixed name, so that what a kill leaves is cleared by the next run.
    partial = path.with_name(f".{path.name}.partial")
    try:
        yield partial
        _move(partial, path)
    except OSError as error:
        raise CannotJudge(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _move(partial: Path, path: Path) -> None:
    """Windows cannot replace a file that is open, and virus scanners open new ones for a moment."""
    if sys.platform != "win32":
        partial.replace(path)
        return
    for seconds in _WAITS:
        with suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(seconds)
    raise PermissionError("it is read-only, or open in another program. Close it and try again")


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


def write_missing(folder: Path, files: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
    """Writes each file, unless that would replace someone's. Returns the names (written, kept)."""
    written, kept = [], []
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotJudge(f"Cannot write to {folder}: {error.strerror}.") from error
    for name, content in files.items():
        path = folder / name
        if os.path.lexists(path) and not _is_cut_off(path, content):
            kept.append(name)
        else:
            write_whole(path, content)
            written.append(name)
    return written, kept


def _is_cut_off(path: Path, content: bytes) -> bool:
    """Whether the file is only the start of `content`, and so holds nothing of anyone's own."""
    try:
        if path.is_symlink() or not path.is_file() or path.stat().st_size >= len(content):
            return False
        found = path.read_bytes()
    except OSError:
        return False
    # A learner may have deleted the end of a starter. Nobody does that to a notebook's JSON.
    return not found or (path.suffix == ".ipynb" and content.startswith(found))

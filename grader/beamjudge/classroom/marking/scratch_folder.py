"""The temporary folders in which one student's code runs."""

import errno
import os
import platform
import re
import shutil
import stat
import tempfile
import threading
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from ...errors import CannotJudge

MAX_SCRATCH_BYTES = 64 * 2**20
MAX_SCRATCH_FILES = 1000
WATCH_SECONDS = 0.05

# What a file's name can cause. Any other error, such as a full disk, is the machine's fault.
_BAD_NAME = (
    *(errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ),
    *(errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENOENT),
)

# A process id follows. It means something only on this machine, and machines may share a folder.
_PREFIX = f"beamjudge-desk-{zlib.crc32(os.fsencode(platform.node())):08x}-"


@contextmanager
def temporary_folder() -> Iterator[Path]:
    try:
        folder = Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-")).resolve()
    except OSError as error:
        raise _unusable(error.strerror) from error
    try:
        yield folder
    finally:
        remove(folder)


def clear_abandoned() -> None:
    """Remove the folders of this user's processes that were killed before they could."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        found = re.fullmatch(rf"{_PREFIX}(\d{{1,9}})-\w+", folder.name)
        with suppress(OSError):
            status = folder.lstat()
            # Anyone can make a folder or a link of that name. Windows has no shared folder.
            mine = os.name == "nt" or status.st_uid == os.geteuid()
            if found and mine and stat.S_ISDIR(status.st_mode) and _has_ended(int(found[1])):
                remove(folder)


def _has_ended(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


def lay_out(files: Mapping[str, bytes], folder: Path) -> dict[str, str]:
    """Write a student's files. Returns those whose names this system refuses, with the cause."""
    failed = {}
    for path, data in files.items():
        target = folder / path
        try:
            if not target.is_relative_to(folder):  # a drive letter, on Windows
                raise ValueError("not a relative path")
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                file.write(data)
        except (OSError, ValueError, RecursionError) as error:
            if isinstance(error, OSError) and error.errno not in _BAD_NAME:
                raise _unusable(error.strerror) from error
            failed[path] = getattr(error, "strerror", None) or str(error)
    return failed


def require_room(failure: str) -> None:
    """Raises if a submission's `failure` came from a temporary disk with too little room."""
    full = os.strerror(errno.ENOSPC)
    # The disk is asked too, because a submission can raise that error itself.
    if full in failure and shutil.disk_usage(tempfile.gettempdir()).free < MAX_SCRATCH_BYTES:
        raise _unusable(full)


def _unusable(cause: str | None) -> CannotJudge:
    return CannotJudge(
        f"Cannot write in the temporary folder {tempfile.gettempdir()}: {cause}. "
        "Make room there, or set TMPDIR to another folder."
    )


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that is taken away if it outgrows its limits; no rlimit bounds a folder."""
    with temporary_folder() as folder:
        done = threading.Event()

        def watch() -> None:
            while not done.wait(WATCH_SECONDS):
                if _overfull(folder):
                    remove(folder)

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield folder
        finally:
            done.set()
            watcher.join()


def _overfull(folder: Path) -> bool:
    files = size = 0
    pending = [str(folder)]
    try:
        while pending and files <= MAX_SCRATCH_FILES:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
    except FileNotFoundError:
        pass  # deleted while we looked
    except OSError:
        return True  # made so that it cannot be measured
    return files > MAX_SCRATCH_FILES or size > MAX_SCRATCH_BYTES


def remove(folder: Path) -> None:
    """Delete a tree that may be too deep for `shutil.rmtree`, or have unreadable folders."""
    names = (folder / f".lifted-{os.urandom(4).hex()}-{number}" for number in count())
    pending = [folder]
    while pending:
        current = pending.pop()
        with suppress(OSError), os.scandir(current) as entries:
            for entry in list(entries):
                with suppress(OSError):
                    if not entry.is_dir(follow_symlinks=False):
                        os.unlink(entry)
                        continue
                    if not os.access(entry, os.R_OK | os.W_OK | os.X_OK):
                        os.chmod(entry, stat.S_IRWXU)
                    # Lifting each folder to the top keeps every path short.
                    pending.append(Path(entry).rename(next(names)))
        if current != folder:
            with suppress(OSError):
                current.rmdir()
    with suppress(OSError):
        folder.rmdir()

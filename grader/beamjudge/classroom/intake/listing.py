"""Listing the files of a folder or a zip alike, without trusting their names or sizes."""

import os
import re
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from .layouts import MOODLE_NAME

MAX_PATH_LENGTH = 1000
_UTF8_FLAG = 0x800

# Left by editors and operating systems, along with every name that starts with a dot.
CLUTTER = {"__macosx", "__pycache__", "node_modules", "venv", "thumbs.db", "desktop.ini"}
VENV_MARKER = "pyvenv.cfg"
# `python -m venv .` puts these among a student's own files.
VENV_PARTS = {VENV_MARKER, "bin", "etc", "include", "lib", "lib64", "man", "scripts", "share"}

# What zipfile and its decompressors raise on a damaged or encrypted archive.
UNREADABLE = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


class UnsafeZip(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class ListedFile:
    path: str  # relative, with forward slashes
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    refusal: str = ""  # why it cannot be opened

    @property
    def is_folder(self) -> bool:
        return self.open is None and not self.refusal


def by_path(files: Iterable[tuple[str, ListedFile]]) -> dict[str, ListedFile]:
    """Keeps them all: a zip can hold one path twice, and two names can be cut down to one."""
    kept: dict[str, ListedFile] = {}
    seen: Counter[str] = Counter()
    for path, entry in files:
        free = path
        while free in kept:
            seen[path] += 1
            free = f"copy {seen[path] + 1}/{path}"
        kept[free] = entry
    return kept


def on_disk(file: Path) -> ListedFile:
    """A file that the instructor named."""
    return _on_disk(file, _name(file, file.parent), file.resolve())


def in_folder(root: Path, skip: Collection[Path] = (), *, shared: bool) -> Iterator[ListedFile]:
    """List `root`. When it is `shared`, each of its children belongs to a different student."""
    root = root.resolve()
    pending = [root]
    while pending:
        folder = pending.pop()
        try:
            children = [child for child in folder.iterdir() if not _is_clutter(child.name)]
        except OSError as error:
            if folder == root:
                raise
            yield ListedFile(_name(folder, root), refusal=f"cannot be read ({error.strerror})")
            continue
        is_venv = folder / VENV_MARKER in children and not (shared and folder == root)
        for child in children:
            if child in skip or (is_venv and child.name.lower() in VENV_PARTS):
                continue
            owner = root / child.relative_to(root).parts[0] if shared else root
            entry = _on_disk(child, _name(child, root), owner)
            if entry.is_folder and not child.is_symlink():
                pending.append(child)
            # A folder that was made only to hold --out is no student.
            if not any(child in path.parents for path in skip):
                yield entry


def _on_disk(path: Path, name: str, owner: Path) -> ListedFile:
    target = Path(os.path.realpath(path))
    if not target.is_relative_to(owner):
        return ListedFile(name, refusal="is a symbolic link out of the submission")
    try:
        status = target.stat()
    except OSError as error:
        return ListedFile(name, refusal=f"cannot be read ({error.strerror})")
    if stat.S_ISDIR(status.st_mode):
        return ListedFile(name)
    if not stat.S_ISREG(status.st_mode):
        return ListedFile(name, refusal="is not an ordinary file")
    return ListedFile(name, status.st_size, partial(_open, str(target)))


def _open(path: str) -> IO[bytes]:
    return open(path, "rb")


def _name(path: Path, root: Path) -> str:
    # Bytes that are not UTF-8 stay distinct, and can be written to a CSV file.
    return os.fsencode(path.relative_to(root).as_posix()).decode(errors="backslashreplace")


def in_zip(archive: zipfile.ZipFile) -> Iterator[ListedFile]:
    members = [(_parts(_filename(member)), member) for member in archive.infolist()]
    venvs = {parts[:-1] for parts, _ in members if parts[-1:] == (VENV_MARKER,)}
    emptied: set[tuple[str, ...]] = set()
    for parts, member in members:
        ignored = (
            parts[:depth]
            for depth, part in enumerate(parts)
            if _is_clutter(part) or (part.lower() in VENV_PARTS and parts[:depth] in venvs)
        )
        folder = next(ignored, None if parts else ())
        if folder is not None:
            # A zip need not list its folders, and this may be all that a student handed in.
            if folder and folder not in emptied:
                emptied.add(folder)
                yield ListedFile("/".join(folder))
            continue
        path = "/".join(parts)
        if member.filename.endswith(("/", "\\")):
            yield ListedFile(path)
        elif stat.S_ISLNK(member.external_attr >> 16):
            yield ListedFile(path, refusal="is a symbolic link")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile puts no bound on what the other methods expand to in memory.
            yield ListedFile(path, refusal="uses a compression method other than deflate")
        else:
            yield ListedFile(path, member.file_size, partial(archive.open, member))


def _filename(member: zipfile.ZipInfo) -> str:
    # Without the flag a name is in code page 437, but macOS and Info-ZIP write UTF-8 there.
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _parts(name: str) -> tuple[str, ...]:
    if len(name) > MAX_PATH_LENGTH:
        raise UnsafeZip(f"a path in the zip is longer than {MAX_PATH_LENGTH:,} characters")
    parts = re.split(r"[/\\]", name)
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        raise UnsafeZip(f"{name!r} points outside the zip's folder")
    return tuple(part for part in parts if part not in ("", "."))


def _is_clutter(name: str) -> bool:
    # Someone with one name may have "." for the other, and Moodle starts their folder with it.
    if name.startswith(". ") and MOODLE_NAME.fullmatch(name):
        return False
    return name.startswith(".") or name.lower() in CLUTTER

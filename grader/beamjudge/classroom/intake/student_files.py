"""Reading one student's files within the limits."""

import hashlib
import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...pack import SOLUTION_SUFFIXES
from .listing import UNREADABLE, ListedFile, by_path, in_zip
from .students import Handin

MB = 2**20
MAX_STUDENT_BYTES = 100 * MB
MAX_STUDENT_FILES = 1000
MAX_ZIP_DEPTH = 2


@dataclass
class Work:
    """One student's files, with their own zips unpacked."""

    replaced_by: Mapping[str, str]  # as in `Handin`
    files: dict[str, bytes] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)  # a sentence for each file left out
    # Files of their other hand-ins, which these may import, and when each of these was new.
    beside: Mapping[str, bytes] = field(default_factory=dict)
    since: Mapping[str, int] = field(default_factory=dict)

    def fingerprint(self) -> str:
        contents = [(path, hashlib.sha256(data).digest()) for path, data in self.files.items()]
        everything = sorted(contents), self.refused, self.replaced_by
        return hashlib.sha256(repr(everything).encode()).hexdigest()

    def outdated(self, paths: Sequence[str]) -> list[str]:
        """Those of `paths` whose upload was made again, and brought another of them."""
        return [
            path
            for old, new in self.replaced_by.items()
            if any(is_within(path, new) for path in paths)
            for path in paths
            if is_within(path, old)
        ]


def is_code(path: str) -> bool:
    return path.lower().endswith(SOLUTION_SUFFIXES)


def is_within(path: str, top: str) -> bool:
    return f"{path}/".startswith(f"{top}/")


def read_work(handin: Handin) -> Work:
    reader = _Reader(Work(handin.replaced_by))
    reader.read(handin.entries, depth=0)
    return reader.work


class _Reader:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.bytes_left = MAX_STUDENT_BYTES
        self.files_left = self.zips_left = MAX_STUDENT_FILES

    def read(self, entries: Mapping[str, ListedFile], depth: int) -> None:
        # Code first, so that a data set handed in by accident cannot crowd it out.
        paths = sorted(entries, key=lambda path: (not is_code(path), entries[path].size, path))
        for path in paths:
            if self.files_left <= 0:
                self._refuse(f"{path} and what follows", f"pass {MAX_STUDENT_FILES:,} files")
                return
            try:
                self._read_one(path, entries[path], depth)
            except UNREADABLE as error:
                self._refuse(path, f"cannot be read ({getattr(error, 'strerror', None) or error})")

    def _read_one(self, path: str, entry: ListedFile, depth: int) -> None:
        is_zip = path.lower().endswith(".zip")
        # A zip counts as the files in it. Its own number is limited too, as it may be empty.
        if is_zip and self.zips_left > 0:
            self.zips_left -= 1
        else:
            self.files_left -= 1
        if entry.open is None:
            return self._refuse(path, entry.refusal)
        if entry.size > self.bytes_left:
            return self._refuse(path, f"passes the limit of {MAX_STUDENT_BYTES // MB} MB a student")
        if path in self.work.files:
            return self._refuse(path, "has the same path as another file")
        self.bytes_left -= entry.size
        with entry.open() as file:
            data = file.read(entry.size)
        if not is_zip:
            self.work.files[path] = data
        elif depth == MAX_ZIP_DEPTH:
            self._refuse(path, "is nested in too many zips")
        else:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                members = by_path((it.path, it) for it in in_zip(archive) if not it.is_folder)
                self.read({f"{path}/{name}": it for name, it in members.items()}, depth + 1)
        return None

    def _refuse(self, path: str, reason: str) -> None:
        self.work.refused.append(f"Refused: {path} {reason}.")

"""Who handed in what, read from the names in a folder or a bulk download."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from .layouts import REUPLOADED, Reading, Readings
from .listing import ListedFile, by_path


@dataclass(frozen=True)
class Student:
    name: str
    lms_id: str = ""

    @property
    def key(self) -> str:
        """The same from run to run, and different for two students with one name."""
        return f"id:{self.lms_id}:{self.name}" if self.lms_id else f"name:{self.name}"

    @property
    def page(self) -> str:
        """A file name that is safe, and distinct, on any file system."""
        letters = unicodedata.normalize("NFKD", f"{self.name} {self.lms_id}")
        words = re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode().lower())
        digest = hashlib.sha256(self.key.encode()).hexdigest()[:10]
        return f"{'-'.join(words)[:60] or 'student'}-{digest}.html"


@dataclass
class Handin:
    student: Student
    late: bool | None  # only Canvas says
    entries: dict[str, ListedFile]
    # Each upload that was made again, and the path of its latest version.
    replaced_by: dict[str, str] = field(default_factory=dict)
    origins: list[str] = field(default_factory=list)  # its names in the download
    time: str = ""
    attachment: tuple[int, str] | None = None  # the number and name of its last file in Canvas
    is_a_guess: bool = False


class _Upload(NamedTuple):
    path: str
    entry: ListedFile
    reading: Reading


def sort_by_student(entries: Iterable[ListedFile], readings: Readings) -> list[Handin]:
    """One for each attempt, the earliest first. A name that has no reading is a student's own."""
    uploads: dict[tuple[str, Student], list[_Upload]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.path):
        top, _, inside = entry.path.partition("/")
        if top in readings:
            found = [_Upload(_relative(f"{it.file}/{inside}"), entry, it) for it in readings[top]]
        elif inside or entry.is_folder:
            found = [_Upload(inside, entry, Reading(top, ""))]
        else:
            found = [_Upload(top, entry, Reading(PurePosixPath(top).stem, ""))]
        for upload in found:
            said = upload.reading
            uploads[said.time, Student(said.name, said.lms_id)].append(upload)
    handins = []
    for time, student in sorted(uploads, key=lambda key: key[0]):
        theirs = uploads[time, student]
        handin = _handin(student, theirs)
        handin.origins = sorted({it.entry.path.partition("/")[0] for it in theirs})
        handin.time, handin.is_a_guess = time, all(it.reading.is_a_guess for it in theirs)
        last = max((it.reading for it in theirs), key=lambda reading: reading.attachment)
        handin.attachment = (last.attachment, last.file) if last.attachment else None
        handins.append(handin)
    return handins


def _relative(path: str) -> str:
    """Cutting a prefix off a name can leave nothing, or `..`."""
    return "/".join(part for part in path.split("/") if part.strip(".")) or "unnamed"


def _handin(student: Student, uploads: list[_Upload]) -> Handin:
    said = [upload.reading.late for upload in uploads if upload.reading.late is not None]
    files = [upload for upload in uploads if not upload.entry.is_folder]
    if not said:
        return Handin(student, None, by_path((file.path, file.entry) for file in files))
    versions: dict[str, list[_Upload]] = defaultdict(list)
    for file in sorted(files, key=lambda file: -file.reading.attachment):
        versions[file.path if "/" in file.path else REUPLOADED.sub("", file.path)].append(file)
    named, replaced_by = [], {}
    for original, (latest, *earlier) in versions.items():
        # `import helpers` must find the latest helpers.py. But q-1.py and q-2.py may be two files.
        is_module = original.removesuffix(".py").isidentifier()
        restore = is_module and (not earlier or any(file.path == original for file in earlier))
        path = original if restore else latest.path
        named.append((path, latest.entry))
        for file in earlier:
            # In the same folder, where its own imports still work.
            old = f"earlier-{file.path}" if file.path == path else file.path
            named.append((old, file.entry))
            replaced_by[old] = path
    return Handin(student, any(said), by_path(named), replaced_by)

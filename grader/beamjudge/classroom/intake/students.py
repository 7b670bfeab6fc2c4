"""Who handed in what, read from the names in a folder or a bulk download."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from .listing import ListedFile, by_path
from .lms_names import MOODLE, REUPLOADED, from_canvas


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


class _Upload(NamedTuple):
    path: str
    entry: ListedFile
    late: bool | None = None
    attachment: int = 0  # Canvas counts up


def sort_by_student(entries: Iterable[ListedFile]) -> list[Handin]:
    entries = sorted(entries, key=lambda entry: entry.path)
    # Canvas makes no folders, so a folder named in its way is a zip that someone unpacked.
    canvas = any(from_canvas(e.path) for e in entries if "/" not in e.path and not e.is_folder)
    uploads: dict[Student, list[_Upload]] = defaultdict(list)
    for entry in entries:
        student, upload = _identify(entry, canvas)
        uploads[student].append(upload)
    return [_handin(student, theirs) for student, theirs in uploads.items()]


def _identify(entry: ListedFile, canvas: bool) -> tuple[Student, _Upload]:
    top, _, inside = entry.path.partition("/")
    if found := MOODLE.fullmatch(top):
        path = _relative(f"{found['file'] or ''}/{inside}")
        return Student(found["name"], found["id"]), _Upload(path, entry)
    if canvas and (found := from_canvas(top)):
        path = _relative(f"{found['file']}/{inside}")
        upload = _Upload(path, entry, bool(found["late"]), int(found["attachment"] or 0))
        return Student(found["name"] or found["id"], found["id"]), upload
    if inside or entry.is_folder:
        return Student(top), _Upload(inside, entry)
    return Student(PurePosixPath(top).stem), _Upload(top, entry)


def _relative(path: str) -> str:
    """Cutting a prefix off a name can leave nothing, or `..`."""
    return "/".join(part for part in path.split("/") if part.strip(".")) or "unnamed"


def _handin(student: Student, uploads: list[_Upload]) -> Handin:
    said = [upload.late for upload in uploads if upload.late is not None]
    files = [upload for upload in uploads if not upload.entry.is_folder]
    if not said:
        return Handin(student, None, by_path((file.path, file.entry) for file in files))
    versions: dict[str, list[_Upload]] = defaultdict(list)
    for file in sorted(files, key=lambda file: -file.attachment):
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

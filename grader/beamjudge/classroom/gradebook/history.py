"""A student's hand-ins over time. Each problem keeps its latest answer."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from pathlib import PurePosixPath

from ...errors import CannotJudge
from ..intake.student_files import Work, read_work
from ..intake.students import Handin
from .records import StudentRecord, Version
from .store import Store


def receive(record: StudentRecord, handin: Handin, folder: str, store: Store) -> bool:
    """Adds a hand-in to the record, unless it is there already. True if it is the latest."""
    work, versions = read_work(handin), record.versions
    earlier_paths = [path for version in versions for path in version.files or ()]
    place = _place_among(work.files, earlier_paths)
    files = {place + path: store.keep_file(content) for path, content in work.files.items()}
    replaced_by = {place + old: place + new for old, new in work.replaced_by.items()}
    new = Version(work.fingerprint(), files, {}, work.refused, replaced_by)
    new.late, new.time, new.origins, new.folder = handin.late, handin.time, handin.origins, folder
    if not handin.origins and versions:
        # The instructor attached it, which makes the student neither late nor on time.
        new.late, new.time = record.marked_versions[-1].late, record.marked_versions[-1].time

    related = [version for version in versions if {*version.origins} & {*new.origins}]
    # Going back to an earlier file counts as a change only where it was made by editing.
    edited = next((it for it in reversed(related) if folder and it.folder == folder), None)
    for number, version in reversed(list(enumerate(versions))):
        if version.fingerprint != new.fingerprint:
            continue
        if version.files is None:
            new.since = dict.fromkeys(files, number)
            versions[number] = new
        elif (
            version.origins != new.origins
            or (edited and edited.fingerprint != new.fingerprint)
            or (not new.origins and version is not versions[-1])
        ):
            continue
        versions[number].late = new.late
        return number == len(versions) - 1

    is_outdated = bool(new.time) and any(
        moment(version.time) > moment(new.time) for version in versions if version.time
    )
    seen = {
        digest: version.since[path]
        for version in ([edited] if edited else related)
        for path, digest in (version.files or {}).items()
    }
    number = -1 if is_outdated and new.origins else len(versions)
    new.since = {path: seen.get(digest, number) for path, digest in files.items()}
    versions.append(new)
    return number >= 0


def moment(time: str) -> datetime:
    """A time without a zone is local."""
    return datetime.fromisoformat(time).astimezone()


def _place_among(paths: Collection[str], earlier: Iterable[str]) -> str:
    """The folder in which loose files belong: the one that holds the files which they correct."""
    if any("/" in path for path in paths):
        return ""
    namesakes = [PurePosixPath(path) for path in earlier if PurePosixPath(path).name in paths]
    folders = {str(path.parent) for path in namesakes}
    return f"{folders.pop()}/" if len(folders) == 1 and "." not in folders else ""


def works(record: StudentRecord, store: Store, functions: Sequence[str]) -> dict[int, Work]:
    """Each version, the latest first, with the latest of all the other files beside it.

    So a corrected answer finds its helper, and a corrected helper serves the earlier answer.
    """
    kept = {n: (it, it.files) for n, it in enumerate(record.versions) if it.files is not None}
    contents = {}
    for digest in {digest for _, files in kept.values() for digest in files.values()}:
        if (content := store.file(digest)) is None:
            raise CannotJudge("A kept file is damaged. Grade the download that held it again.")
        contents[digest] = content
    by_age = sorted(
        (version.since[path], number, path, digest)
        for number, (version, files) in kept.items()
        for path, digest in files.items()
    )
    latest = {path: contents[digest] for _, _, path, digest in by_age}
    found = {}
    for number, (version, files) in reversed(kept.items()):
        answers = {
            path: contents[digest]
            for path, digest in files.items()
            if any(function.encode() in contents[digest] for function in functions)
        }
        beside = {path: content for path, content in latest.items() if path not in files}
        own = {path: latest[path] for path in files} | answers
        found[number] = Work(version.replaced_by, own, version.refused, beside, version.since)
    return found

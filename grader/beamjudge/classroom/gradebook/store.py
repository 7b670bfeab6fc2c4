"""`state.sqlite`: the seed, and each student's files and marks.

Records are compressed JSON and files are named by their digests, so a changed byte is noticed.
"""

import hashlib
import json
import os
import secrets
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from ...errors import CannotJudge
from ...files import replacing
from ..intake.students import Student
from . import format_1
from .records import Answer, Run, StudentRecord, Version

FILE_NAME = "state.sqlite"
RESULTS = "results.jsonl"
EARLIER = "earlier"
FORMAT = 2
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS run (id INTEGER PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS students (key TEXT PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS files (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# What reading a damaged record can raise.
_GARBLED = (zlib.error, ValueError, KeyError, TypeError, AttributeError, IndexError)
# Errors of SQLite that say nothing against the file.
_NOT_DAMAGE = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOMEM),
)


class Known(NamedTuple):
    """The little about each student that is kept in memory."""

    layout: str
    is_a_guess: bool
    origins: frozenset[str]


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(_SCHEMA)
        runs = [Run(**_unpacked(data)) for (data,) in database.execute("SELECT record FROM run")]
        self.run = runs[0] if runs else None
        self.students: dict[Student, Known] = {}
        for (data,) in database.execute("SELECT record FROM students"):
            self._remember(_record(data))

    def _remember(self, record: StudentRecord) -> None:
        origins = frozenset(name for version in record.versions for name in version.origins)
        self.students[record.student] = Known(record.layout, record.is_a_guess, origins)

    def get(self, student: Student) -> StudentRecord:
        query = "SELECT record FROM students WHERE key = ?"
        return _record(self._database.execute(query, [student.key]).fetchone()[0])

    def save(self, record: StudentRecord) -> None:
        row = record.student.key, _packed(record)
        self._database.execute("REPLACE INTO students VALUES (?, ?)", row)
        self._remember(record)

    def forget(self, student: Student) -> None:
        self._database.execute("DELETE FROM students WHERE key = ?", [student.key])
        del self.students[student]

    def save_run(self, run: Run) -> None:
        self._database.execute("REPLACE INTO run VALUES (1, ?)", [_packed(run)])
        self.run = run

    def keep_file(self, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        if self.file(digest) is None:
            self._database.execute("REPLACE INTO files VALUES (?, ?)", (digest, content))
        return digest

    def file(self, digest: str) -> bytes | None:
        """None if it is lost or damaged."""
        query = "SELECT CAST(content AS BLOB) FROM files WHERE digest = ?"
        content: bytes | None = (self._database.execute(query, [digest]).fetchone() or [None])[0]
        return None if content is None or hashlib.sha256(content).hexdigest() != digest else content


def _packed(record: object) -> bytes:
    return zlib.compress(json.dumps(record, default=vars, allow_nan=False).encode(), 1)


def _unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))


def _record(data: bytes) -> StudentRecord:
    fields = _unpacked(data)
    fields["student"] = Student(**fields["student"])
    fields["versions"] = [Version(**version) for version in fields["versions"]]
    fields["answers"] = {problem: Answer(**it) for problem, it in fields["answers"].items()}
    return StudentRecord(**fields)


def new_seed() -> int:
    # 53 bits is too many to search, and survives any JSON reader.
    return secrets.randbits(53)


def earlier_copy(path: Path) -> Path:
    """A free name under which to keep a file that is about to be replaced."""
    folder = path.parent / EARLIER
    folder.mkdir(exist_ok=True)
    names = (folder / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def open_store(out: Path, say: Callable[[str], object]) -> Iterator[Store]:
    """Holds a lock until the block ends. A file that is old or damaged is rebuilt first."""
    path = out / FILE_NAME
    path.touch(mode=0o600)
    try:
        with FileLock(out / ".lock", timeout=0):
            if not (opened := _opened(path)):
                _rebuild(path, say)
            if not (opened := opened or _opened(path)):
                raise CannotJudge(f"Cannot use {path}: it is damaged again. Is the disk failing?")
            with closing(opened[0]):
                yield opened[1]
    except (Timeout, sqlite3.Error) as error:
        if isinstance(error, Timeout) or _code(error) == sqlite3.SQLITE_BUSY:
            raise CannotJudge(f"Another `beamjudge grade` is using {out}.") from error
        raise CannotJudge(f"Cannot use {path}: {error}.") from error


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0) or 0) & 0xFF


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=0, isolation_level=None)
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def _opened(path: Path) -> tuple[sqlite3.Connection, Store] | None:
    """None unless it is new, or of this format and sound."""
    database = _connect(path)
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise CannotJudge(f"{path.parent} was written by a newer version of beamjudge.")
        is_new = not database.execute("SELECT name FROM sqlite_master").fetchall()
        checked = database.execute("PRAGMA integrity_check").fetchall()
        if checked == [("ok",)] and (is_new or version == FORMAT):
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.executescript(_SCHEMA)
            database.execute("SELECT digest, content FROM files LIMIT 0")
            database.execute("SELECT key, id FROM students, run LIMIT 0")
            store = Store(database)
            if store.run or not store.students:
                return database, store
    except (sqlite3.Error, *_GARBLED) as error:
        if _code(error) in _NOT_DAMAGE:
            raise
    database.close()
    return None


def _rebuild(path: Path, say: Callable[[str], object]) -> None:
    """Carries all that can be read into a new file, and keeps the old one."""
    kept = earlier_copy(path)
    with replacing(kept) as partial:
        shutil.copy(path, partial)
    with replacing(path) as partial:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(_connect(path)) as old, closing(_connect(partial)) as new:
            old.text_factory = bytes
            store = Store(new)
            new.execute("BEGIN")
            was_whole = _carry_over(old, store)
            if store.run is None:
                store.save_run(_run_in_results(path.with_name(RESULTS), store))
            new.execute("COMMIT")
        with suppress(FileNotFoundError):
            os.unlink(f"{path}-wal")
    if was_whole:
        say(f"Brought {path} up to format {FORMAT}. The file as it was is {kept}.")
    else:
        say(
            f"{path} was damaged. The marks of {len(store.students)} students were saved from it, "
            f"and the file as it was is {kept}. Grade each download and attached file again, in "
            "the same order, to restore anything that was lost."
        )


def _carry_over(old: sqlite3.Connection, store: Store) -> bool:
    """True if `old` was a whole file of format 1."""
    run, is_old, is_whole = None, False, True
    for row in _readable_rows(old, "run"):
        with suppress(*_GARBLED):
            is_old = not isinstance(row[0], int)
            run = format_1.run(*row) if is_old else Run(**_unpacked(row[1]))
    for row in _readable_rows(old, "students"):
        try:
            record = _record(row[1]) if len(row) == 2 else format_1.record(*row)
            if run and is_old and record.student.lms_id:
                run.uploaded[record.student.lms_id] = format_1.shares_uploaded(record)
            store.save(record)
        except _GARBLED:
            is_whole = False
    for row in _readable_rows(old, "files"):
        if isinstance(row[-1], bytes):
            store.keep_file(row[-1])
    if run is None:
        return False
    store.save_run(run)
    with suppress(sqlite3.Error, *_GARBLED):
        return is_old and is_whole and old.execute("PRAGMA integrity_check").fetchone() == (b"ok",)
    return False


def _readable_rows(database: sqlite3.Connection, table: str) -> Iterator[Any]:
    """From the start until a damaged page, and then from the end. Some rows may come twice."""
    for order in ("ASC", "DESC"):
        try:
            yield from database.execute(f"SELECT * FROM {table} ORDER BY rowid {order}")
            return
        except (sqlite3.Error, *_GARBLED) as error:
            if _code(error) in _NOT_DAMAGE:
                raise


def _run_in_results(results: Path, store: Store) -> Run:
    """The seed and the problems are in every mark too."""
    marks = [it.mark for student in store.students for it in store.get(student).answers.values()]
    with suppress(OSError, *_GARBLED):
        marks = marks or [json.loads(line) for line in results.read_bytes().splitlines()]
        return Run(int(marks[0]["seed"]), dict.fromkeys(mark["problem"] for mark in marks))
    return Run(new_seed(), {})

"""What an --out folder remembers between runs: the seed, and each student's marks and page."""

import json
import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import CannotJudge
from .intake.students import Student

FILE_NAME = "state.sqlite"
FORMAT = 1
JUDGE_ERROR = "judge-error"
# Begins the note on a mark that a person has to settle.
AMBIGUOUS = "Ambiguous:"
SCHEMA = """
CREATE TABLE IF NOT EXISTS run (seed TEXT NOT NULL, problems TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS students (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, lms_id TEXT NOT NULL, late INTEGER,
    fingerprint TEXT NOT NULL, marks TEXT NOT NULL, page BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS by_name ON students (name COLLATE NOCASE, lms_id, key);
"""

# One `check --json` object, with `file`, `notes`, `copy_of_reference` and `earlier_scores`.
Mark = dict[str, Any]


@dataclass(frozen=True)
class StudentRecord:
    student: Student
    late: bool | None
    fingerprint: str  # of all that the marks depend on; empty if they must be made again
    marks: list[Mark]
    page: str


class Store:
    def __init__(self, database: sqlite3.Connection, seed: int, problems: list[str]) -> None:
        self._database = database
        self.seed = seed
        self.problems = problems

    def fingerprint(self, student: Student) -> str | None:
        query = "SELECT fingerprint FROM students WHERE key = ?"
        row = self._database.execute(query, [student.key]).fetchone()
        return row[0] if row else None

    def get(self, student: Student) -> StudentRecord | None:
        return next(self._select("WHERE key = ?", student.key), None)

    def records(self) -> Iterator[StudentRecord]:
        return self._select("ORDER BY name COLLATE NOCASE, lms_id, key")

    def students(self) -> dict[Student, bool | None]:
        """Everyone with marks, and whether they were late."""
        rows = self._database.execute("SELECT name, lms_id, late FROM students")
        return {Student(name, lms_id): _flag(late) for name, lms_id, late in rows}

    def save(self, record: StudentRecord) -> None:
        student = record.student
        row = (
            *(student.key, student.name, student.lms_id, record.late, record.fingerprint),
            *(json.dumps(record.marks, allow_nan=False), zlib.compress(record.page.encode(), 1)),
        )
        self._database.execute("REPLACE INTO students VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def _select(self, clause: str, *parameters: str) -> Iterator[StudentRecord]:
        query = f"SELECT name, lms_id, late, fingerprint, marks, page FROM students {clause}"
        for name, lms_id, late, fingerprint, marks, page in self._database.execute(
            query, parameters
        ):
            yield StudentRecord(
                Student(name, lms_id),
                _flag(late),
                fingerprint,
                json.loads(marks),
                zlib.decompress(page).decode(),
            )


def _flag(stored: int | None) -> bool | None:
    return None if stored is None else bool(stored)


@contextmanager
def open_store(out: Path, problems: Sequence[str], seed: int | None) -> Iterator[Store]:
    """Start a run in `out`, or carry on with the one there. Holds a lock until the block ends."""
    path = out / FILE_NAME
    path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise CannotJudge(f"{out} was written by a newer version of beamjudge.")
            database.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {FORMAT}; COMMIT;")
            yield Store(database, *_settle_run(database, out, list(problems), seed))
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CannotJudge(f"Another `beamjudge grade` is using {out}.") from error
        raise CannotJudge(f"Cannot use {path}: {error}.") from error


def new_seed() -> int:
    # 53 bits is too many to search, and survives any JSON reader.
    return secrets.randbits(53)


def _settle_run(
    database: sqlite3.Connection, out: Path, problems: list[str], seed: int | None
) -> tuple[int, list[str]]:
    earlier = database.execute("SELECT seed, problems FROM run").fetchone()
    if earlier is None:
        seed = new_seed() if seed is None else seed
        database.execute("INSERT INTO run VALUES (?, ?)", (str(seed), json.dumps(problems)))
        return seed, problems
    if seed is not None and seed != int(earlier[0]):
        raise CannotJudge(
            f"{out} holds marks made with another seed. "
            "Leave out --seed to carry on there, or choose another --out."
        )
    if dropped := [problem for problem in json.loads(earlier[1]) if problem not in problems]:
        raise CannotJudge(
            f"{out} holds marks for {', '.join(dropped)}, which this run would lose. "
            "Give that --problem too, or choose another --out."
        )
    database.execute("UPDATE run SET problems = ?", [json.dumps(problems)])
    return int(earlier[0]), problems

"""The class list that an LMS exports, and the same list with marks, for it to import."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...errors import CannotJudge
from .students import Handin, Student

CANVAS, MOODLE = "Canvas", "Moodle"
MAX_ROSTER_BYTES = 100 * 2**20

_ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)", re.DOTALL)
_MOODLE_MODIFIED = "Last modified (grade)"


class Enrolled(NamedTuple):
    name: str
    points: float  # full marks
    cells: Sequence[str]  # what the LMS needs before the mark


@dataclass(frozen=True)
class Roster:
    lms: str
    heading: Sequence[Sequence[str]]
    students: Mapping[str, Enrolled]  # by the id that the LMS puts in file names

    def find(self, student: Student, late: bool | None) -> Enrolled | None:
        # Only Canvas says who was late. One LMS's ids would name other people in the other.
        same_lms = (late is not None) == (self.lms == CANVAS)
        return self.students.get(student.lms_id) if same_lms else None

    def require_any(self, handins: Sequence[Handin]) -> None:
        if not any(self.find(handin.student, handin.late) for handin in handins):
            raise CannotJudge(
                "No student in these submissions is on the roster. It goes by the ids in the "
                f"names of a {self.lms} download, so both must be of the same assignment."
            )

    def filled(self, scores: Mapping[str, float]) -> Iterator[Sequence[object]]:
        """Only the marks that were made, so that importing it changes nothing else."""
        yield from self.heading
        for id, student in self.students.items():
            if id in scores:
                yield [*student.cells, round(scores[id] * student.points, 2)]


class _Unusable(Exception):
    pass


def read_roster(path: Path, column: str | None) -> Roster:
    """`column` is the assignment's title in a Canvas gradebook."""
    try:
        if path.stat().st_size > MAX_ROSTER_BYTES:
            raise _Unusable(f"it is over {MAX_ROSTER_BYTES // 2**20} MB")
        text = io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")
        reader = csv.DictReader(text, restval="", strict=True)
        header, rows = reader.fieldnames or [], list(reader)
        if {"Student", "ID", "Section"} <= {*header}:
            return _canvas(header, rows, column)
        if {"Identifier", "Grade", "Maximum Grade", _MOODLE_MODIFIED} <= {*header}:
            return _moodle(rows)
        raise _Unusable(
            "it is not a Canvas gradebook export or a Moodle grading worksheet, "
            "with English headings and commas between them"
        )
    except UnicodeError as error:
        raise CannotJudge(f"Cannot use the roster {path}: it is not CSV in UTF-8.") from error
    except (_Unusable, csv.Error) as error:
        raise CannotJudge(f"Cannot use the roster {path}: {error}.") from error


def _canvas(header: Sequence[str], rows: list[dict[str, str]], wanted: str | None) -> Roster:
    titles = {name: found["title"] for name in header if (found := _ASSIGNMENT.fullmatch(name))}
    chosen = [name for name, title in titles.items() if wanted in (None, name, title)]
    if len(chosen) != 1:
        listed = "; ".join(titles) or "it has none"
        raise _Unusable(f"give --column one of its assignments ({listed})")
    (column,) = chosen
    possible = next((row for row in rows if row["Student"].strip() == "Points Possible"), None)
    if possible is None:
        raise _Unusable("it has no Points Possible row")
    points = _points(possible[column])
    identity = header[: header.index("Section") + 1]
    heading = [[*identity, column], [possible[name] for name in (*identity, column)]]
    students = {
        row["ID"]: Enrolled(row["Student"], points, [row[name] for name in identity])
        for row in rows
        if row["ID"]
    }
    return Roster(CANVAS, heading, students)


def _moodle(rows: list[dict[str, str]]) -> Roster:
    students = {}
    for row in rows:
        if identifier := row["Identifier"]:
            # Blind marking leaves out the names. A dash, for "never", would look like a formula.
            name, modified = row.get("Full name", identifier), row[_MOODLE_MODIFIED].strip("-")
            enrolled = Enrolled(name, _points(row["Maximum Grade"]), [identifier, name, modified])
            students[identifier.removeprefix("Participant ")] = enrolled
    return Roster(MOODLE, [["Identifier", "Full name", _MOODLE_MODIFIED, "Grade"]], students)


def _points(text: str) -> float:
    try:
        if 0 < (points := float(text)) < math.inf:
            return points
    except ValueError:
        pass
    raise _Unusable(f"the assignment is out of {text!r}, which is not a positive number of points")

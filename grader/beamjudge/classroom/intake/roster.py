"""The class list that an LMS exports, and the same list with marks, for it to import."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...errors import CannotJudge
from ..tables import Table, Unusable, number_in, read_table
from .layouts import CANVAS, MOODLE

EXCUSED = "EX"

_ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)", re.DOTALL)
# The importers want these headings spelt so, and Canvas wants them in this order.
_CANVAS_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_MODIFIED = "Last modified (grade)"
_MOODLE_COLUMNS = ("Identifier", "Full name", _MODIFIED, "Grade")
_POINTS_POSSIBLE = "Points Possible"


class Enrolled(NamedTuple):
    id: str
    name: str
    cells: Sequence[str]  # what the LMS needs before the mark
    entered: str = ""  # the mark that the LMS already has
    group: str = ""
    late: bool | None = None


@dataclass(frozen=True)
class Roster:
    layout: str
    heading: Sequence[Sequence[str]]
    students: Mapping[str, Enrolled]  # by the id that the LMS puts in file names
    points: float | None  # full marks, unless there is a scale
    scale: Sequence[str] = ()  # from worst to best
    delimiter: str = ","
    decimal_comma: bool = False

    @property
    def lms(self) -> str:
        return self.layout.title()

    def cell(self, share: float | None) -> str:
        """A share of full marks as the LMS writes it. None is an excusal."""
        if share is None:
            return EXCUSED
        if self.points is None:
            return self.scale[int(min(share, 1) * (len(self.scale) - 1) + 0.5)]
        text = str(round(float(share * self.points), 2))
        return text.replace(".", ",") if self.decimal_comma else text

    def is_entered(self, student: Enrolled, share: float | None) -> bool:
        """Whether this is the mark that the LMS has, to the decimals that its export shows."""
        number = number_in(student.entered)
        if share is None or self.points is None or number is None:
            return student.entered.lower() == self.cell(share).strip().lower()
        return abs(number - share * self.points) < 0.011

    def filled(self, shares: Mapping[str, float | None]) -> Iterator[Sequence[str]]:
        """Only the marks that were made, so that importing it changes nothing else."""
        yield from self.heading
        for id, student in self.students.items():
            if id in shares:
                yield [*student.cells, self.cell(shares[id])]


def read_roster(path: Path, column: str | None) -> Roster:
    """`column` is the assignment's title in a Canvas gradebook."""
    try:
        table = read_table(path, [name.lower() for name in (*_CANVAS_IDENTITY, *_MOODLE_COLUMNS)])
        if "identifier" in table.headings:
            return _moodle(table)
        if table.headings.keys() & {"student", "lastname", "id", "section"}:
            return _canvas(table, column)
        raise Unusable(
            "it is not a Canvas gradebook export (with the headings Student, ID and Section) or a "
            "Moodle grading worksheet (with Identifier and Grade) in English. Its headings begin "
            + ", ".join(list(table.headings.values())[:3])[:200]
        )
    except Unusable as error:
        raise CannotJudge(f"Cannot use the roster {path}: {error}.") from error


def _canvas(table: Table, wanted: str | None) -> Roster:
    names = ["LastName", "FirstName"] if "lastname" in table.headings else ["Student"]
    _require(table, "a Canvas gradebook", [*names, "ID", "Section"])
    column = _assignment(table, wanted)
    possible = next(
        (row for row in table.rows if row[names[0].lower()].strip().title() == _POINTS_POSSIBLE), {}
    )
    if not possible:
        raise Unusable(f"it has no {_POINTS_POSSIBLE} row")
    identity = [*names, *(it for it in _CANVAS_IDENTITY[3:] if it.lower() in table.headings)]
    heading = [
        [*identity, table.headings[column]],
        [f"    {_POINTS_POSSIBLE}", *[""] * (len(identity) - 1), possible[column]],
    ]
    students = [
        Enrolled(
            row["id"].strip(),
            ", ".join(filter(None, (row[name.lower()] for name in names))),
            [row[name.lower()] for name in identity],
            row[column].strip(),
        )
        for row in table.rows
        if row["id"].strip()
    ]
    points = possible[column]
    has_comma = _has_decimal_comma(points)
    return Roster(
        CANVAS, heading, _by_id(students), _points(points), (), table.delimiter, has_comma
    )


def _assignment(table: Table, wanted: str | None) -> str:
    titles = {
        key: found["title"] for key in table.headings if (found := _ASSIGNMENT.fullmatch(key))
    }
    chosen = [key for key in titles if not wanted or wanted.strip().lower() in (key, titles[key])]
    if len(chosen) != 1:
        listed = "; ".join(table.headings[key] for key in titles) or "it has none"
        raise Unusable(f"give --column one of its assignments ({listed})")
    return chosen[0]


def _moodle(table: Table) -> Roster:
    has_scale = "scale" in table.headings
    needed = ["Grade", _MODIFIED, "Scale" if has_scale else "Maximum grade"]
    _require(table, "a Moodle worksheet", needed)
    rows = [row for row in table.rows if row["identifier"].strip()]
    if not rows:
        raise Unusable("it has no students")
    students = []
    for row in rows:
        identifier, status = row["identifier"].strip(), row.get("status")
        # Blind marking leaves out the names. A dash, for "never", would look like a formula.
        name, modified = row.get("full name", identifier), row[_MODIFIED.lower()].strip("-")
        students.append(
            Enrolled(
                identifier.split()[-1],
                name,
                [identifier, name, modified],
                entered=row["grade"].strip(" -"),
                group=row.get("group", "").strip(),
                late=None if status is None else bool(re.search(r"\blate\b", status)),
            )
        )
    maximum = rows[0].get("maximum grade", "")
    scale = rows[0]["scale"].splitlines() if has_scale else []
    if has_scale and len(scale) < 2:
        raise Unusable("its Scale column should list the scale's grades, one on each line")
    points = None if has_scale else _points(maximum)
    has_comma = _has_decimal_comma(maximum)
    heading = [_MOODLE_COLUMNS]
    return Roster(MOODLE, heading, _by_id(students), points, scale, table.delimiter, has_comma)


def _require(table: Table, kind: str, columns: Sequence[str]) -> None:
    if missing := [name for name in columns if name.lower() not in table.headings]:
        raise Unusable(f"it looks like {kind}, but has no column called {' or '.join(missing)}")


def _by_id(students: Sequence[Enrolled]) -> dict[str, Enrolled]:
    found: dict[str, Enrolled] = {}
    for student in students:
        if found.setdefault(student.id, student).name != student.name:
            raise Unusable(f"{found[student.id].name} and {student.name} have the same id")
    return found


def _has_decimal_comma(number: str) -> bool:
    return number.rfind(",") > number.rfind(".")


def _points(text: str) -> float:
    if (points := number_in(text)) and points > 0:
        return points
    raise Unusable(f"the assignment is out of {text!r}, which is not plainly a positive number")

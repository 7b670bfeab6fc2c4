"""`adjustments.csv`: overrides, extensions, excusals, groups and comments, a row for each."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from pathlib import Path
from typing import NamedTuple

from ...errors import CannotJudge
from ..tables import Unusable, number_in, read_table

FILE_NAME = "adjustments.csv"
COLUMNS = ("student", "problem", "points", "extension", "excused", "group", "comment")
TEMPLATE = f"{','.join(COLUMNS)}\r\n".encode("utf-8-sig")

_YES, _NO = ("yes", "y", "true", "x", "ex", "1"), ("", "no", "n", "false", "0")


class Adjustment(NamedTuple):
    where: str  # the file and row, for messages
    student: str
    problem: str  # empty for the whole assignment
    points: float | None
    extension: datetime | bool  # a new due time, or True for no limit
    excused: bool
    group: str
    comment: str


def read_adjustments(out: Path, points: Mapping[str, float]) -> list[Adjustment]:
    """`points` has the full marks of each problem."""
    path = out / FILE_NAME
    try:
        return list(_rows(path, points)) if path.exists() else []
    except Unusable as error:
        raise CannotJudge(f"Cannot use {path}: {error}.") from error


def _rows(path: Path, points: Mapping[str, float]) -> Iterator[Adjustment]:
    table = read_table(path, COLUMNS)
    unknown = [heading for key, heading in table.headings.items() if key and key not in COLUMNS]
    if unknown or "student" not in table.headings:
        raise Unusable(f"its headings should be {', '.join(COLUMNS)}, not {', '.join(unknown)}")
    for number, row in enumerate(table.rows, start=2):
        cells = {column: row.get(column, "").strip() for column in COLUMNS}
        try:
            if any(cells.values()):
                yield _adjustment(f"{path}, row {number}", cells, points)
        except Unusable as error:
            raise Unusable(f"in row {number}, {error}") from error


def _adjustment(where: str, cells: Mapping[str, str], points: Mapping[str, float]) -> Adjustment:
    problem = cells["problem"] if cells["problem"] in points else cells["problem"].replace("_", "-")
    if problem and problem not in points:
        raise Unusable(f"{problem!r} is not one of the problems: {', '.join(points)}")
    if problem and (cells["extension"] or cells["group"]):
        raise Unusable("an extension or a group is for the whole assignment: leave out the problem")
    if (excused := cells["excused"].lower()) not in _YES + _NO:
        raise Unusable(f"excused is {excused!r}, but should be yes or empty")
    if excused in _YES and cells["points"]:
        raise Unusable("there are both points and an excusal")
    return Adjustment(
        where,
        cells["student"],
        problem,
        _points(cells["points"], points[problem] if problem else sum(points.values())),
        _extension(cells["extension"]),
        excused in _YES,
        cells["group"],
        cells["comment"],
    )


def _points(text: str, most: float) -> float | None:
    if not text:
        return None
    points = number_in(text.removesuffix("%"))
    if points is not None and text.endswith("%"):
        points = points / 100 * most
    if points is None or not 0 <= points <= most:
        raise Unusable(f"points is {text!r}, but should be from 0 to {most:g}, or a percentage")
    return points


def _extension(text: str) -> datetime | bool:
    if text.lower() in _YES + _NO:
        return text.lower() in _YES
    try:
        if len(text) <= len("2030-01-31"):
            return datetime.combine(date.fromisoformat(text), time.max).astimezone()
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError, OSError):
        raise Unusable(
            f"extension is {text!r}, but should be yes, or a time such as 2030-01-31 23:59"
        ) from None

"""The files in --out. Each is written whole or not at all."""

import csv
import filecmp
import json
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ...errors import CannotJudge
from ...files import replacing, write_missing
from ...pack import Entry
from ..gradebook import adjustments, settings
from ..gradebook.store import FILE_NAME, RESULTS, earlier_copy
from ..intake.students import Student
from .lms_feedback import feedback_files
from .overview import Overview
from .pages import class_page, feedback_page
from .rows import Row, Sheet

GRADES = "grades.csv"
INDEX = "index.html"
FEEDBACK = "feedback"
UPLOAD = "upload.csv"
UPLOAD_FEEDBACK = "upload-feedback.zip"

_KEPT = "Not among these submissions: the marks are from an earlier run."
# A spreadsheet runs a cell that starts with one of these, full-width forms included.
# Where the list separator is a semicolon, what follows one starts a cell as well.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def prepare(out: Path, problems: Sequence[Entry]) -> None:
    taken = [
        name for name in (GRADES, RESULTS, INDEX, UPLOAD, UPLOAD_FEEDBACK) if (out / name).exists()
    ]
    if taken and not (out / FILE_NAME).exists():
        raise CannotJudge(f"{out} already has a {taken[0]} of its own. Choose another --out.")
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    editable = {
        settings.FILE_NAME: settings.template(problems),
        adjustments.FILE_NAME: adjustments.TEMPLATE,
    }
    write_missing(out, editable)


def write_pages(out: Path, rows: Iterable[Row]) -> None:
    for row in rows:
        path, page = out / FEEDBACK / row.person.student.page, feedback_page(row)
        if not path.exists() or path.read_bytes() != page.encode(errors="replace"):
            with _writing(path) as file:
                file.write(page)


def remove_page(out: Path, student: Student) -> None:
    (out / FEEDBACK / student.page).unlink(missing_ok=True)


def export(out: Path, sheet: Sheet, overview: Overview) -> Path | None:
    """Writes every file from the store. Returns where a different grades.csv was kept, if any."""
    # What an earlier run made for the LMS must not be taken for these marks.
    (out / UPLOAD_FEEDBACK).unlink(missing_ok=True)
    if roster := sheet.roster:
        _write_csv(out / UPLOAD, roster.filled(overview.uploaded), roster.delimiter)
    elif (out / UPLOAD).exists():
        (out / UPLOAD).rename(earlier_copy(out / UPLOAD))
    with _writing(out / RESULTS) as file:
        for row in sheet:
            if row.has_a_page:
                write_pages(out, [row])
            for result in _results(row):
                print(json.dumps(result), file=file)
    with _writing(out / INDEX) as file:
        file.writelines(class_page(overview, sheet, FEEDBACK))
    if sheet.roster:
        with (
            replacing(out / UPLOAD_FEEDBACK) as partial,
            zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            for name, content in feedback_files(sheet):
                archive.writestr(name, content)
    return _write_csv(out / GRADES, _table(sheet))


def _results(row: Row) -> Iterator[dict[str, object]]:
    who = {"student": row.name, "lms_id": row.person.student.lms_id or None, "late": row.total.late}
    for part in row.total.parts:
        if part.mark:
            counted = {"score": part.score, "points": _rounded(part.points), "out_of": part.out_of}
            result = who | part.mark | counted | {"changes": part.changes}
            result["notes"] = [*part.mark["notes"], *part.mark.get("report_notes", ())]
            result.pop("report_notes", None)
            yield result


def _write_csv(path: Path, table: Iterable[Sequence[object]], delimiter: str = ",") -> Path | None:
    # The byte-order mark is what tells Excel that the file is UTF-8.
    with _writing(path, "utf-8-sig") as file:
        csv.writer(file, delimiter=delimiter).writerows(map(_as_text, cells) for cells in table)
        file.flush()
        return _keep_if_different(path, Path(file.name))


def _table(sheet: Sheet) -> Iterator[list[object]]:
    columns = ("score", "verdict", "mistake", "file", "points")
    per_problem = [f"{problem} {column}" for problem in sheet.scheme.points for column in columns]
    totals = ["score", "points", "out_of", "status"]
    yield ["student", "lms_id", "late", *totals, *per_problem, "flags", "notes", "feedback"]
    for row in sheet:
        student, total = row.person.student, row.total
        late = {True: "yes", False: "no", None: ""}[total.late]
        cells: list[object] = [row.name, student.lms_id, late, _rounded(total.share, 4)]
        cells += [_rounded(total.points), total.out_of, row.status]
        for part in total.parts:
            mark = part.mark or {}
            mistake = (mark.get("mistake") or {}).get("id")
            cells += [_rounded(part.score, 10), mark.get("verdict"), mistake, mark.get("file")]
            cells.append(_rounded(part.points))
        flags = f"copy of the reference: {', '.join(row.copies)}" if row.copies else ""
        notes = [*row.notes, *row.changes]
        if row.is_kept or not (row.record or notes):
            notes.append(_KEPT if row.is_kept else "Handed in nothing.")
        page = f"{FEEDBACK}/{student.page}" if row.has_a_page else None
        yield [*cells, flags, " ".join(notes), page]


def _rounded(number: float | None, digits: int = 2) -> float | None:
    return None if number is None else round(float(number), digits)


def _as_text(cell: object) -> object:
    return _FORMULA.sub("'", _CONTROL.sub(" ", cell)) if isinstance(cell, str) else cell


def _keep_if_different(old: Path, new: Path) -> Path | None:
    if not old.exists() or filecmp.cmp(old, new, shallow=False):
        return None
    with replacing(kept := earlier_copy(old)) as partial:
        shutil.copy2(old, partial)
    return kept


@contextmanager
def _writing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    with (
        replacing(path) as partial,
        partial.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file

"""The files in --out. Each is written whole or not at all."""

import csv
import filecmp
import json
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TextIO

from ...errors import CannotJudge
from ...files import replacing
from ..intake.roster import MOODLE
from ..store import FILE_NAME, StudentRecord
from .pages import class_page
from .rows import Overview, Sheet

GRADES = "grades.csv"
RESULTS = "results.jsonl"
INDEX = "index.html"
FEEDBACK = "feedback"
EARLIER = "earlier"
UPLOAD = "upload.csv"
MOODLE_FEEDBACK = "upload-feedback.zip"

_KEPT = "Not among these submissions: the marks are from an earlier run."
# A spreadsheet runs a cell that starts with one of these, full-width forms included.
# Where the list separator is a semicolon, what follows one starts a cell as well.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def prepare(out: Path) -> None:
    taken = [
        name for name in (GRADES, RESULTS, INDEX, UPLOAD, MOODLE_FEEDBACK) if (out / name).exists()
    ]
    if taken and not (out / FILE_NAME).exists():
        raise CannotJudge(f"{out} already has a {taken[0]} of its own. Choose another --out.")
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)


def write_page(out: Path, record: StudentRecord) -> None:
    path = out / FEEDBACK / record.student.page
    if not path.exists() or path.read_bytes() != record.page.encode():
        with _writing(path) as file:
            file.write(record.page)


def export(out: Path, sheet: Sheet, overview: Overview) -> Path | None:
    """Writes every file from the store. Returns where a different grades.csv was kept, if any."""
    with _writing(out / RESULTS) as file:
        for row in sheet:
            write_page(out, row.record)
            who = {"student": row.name, "lms_id": row.record.student.lms_id or None}
            for mark in row.record.marks:
                print(json.dumps(who | {"late": row.record.late} | mark), file=file)
    with _writing(out / INDEX) as file:
        file.writelines(class_page(overview, sheet, FEEDBACK))
    # What an earlier run made for the LMS must not be taken for these marks.
    (out / MOODLE_FEEDBACK).unlink(missing_ok=True)
    if sheet.roster:
        _write_csv(out / UPLOAD, sheet.roster.filled(overview.uploaded))
        if sheet.roster.lms == MOODLE:
            _write_moodle_feedback(out, sheet)
    elif (out / UPLOAD).exists():
        (out / UPLOAD).rename(_earlier(out / UPLOAD))
    return _write_csv(out / GRADES, _table(sheet))


def _write_moodle_feedback(out: Path, sheet: Sheet) -> None:
    with (
        _writing(out / MOODLE_FEEDBACK) as file,
        zipfile.ZipFile(file.buffer, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for row in sheet:
            if row.is_enrolled:
                # Moodle goes by the number, and an underscore in a real name would hide it.
                prefix = f"Participant_{row.record.student.lms_id}_assignsubmission_file_"
                archive.writestr(f"{prefix}beamjudge-feedback.html", row.record.page)


def _write_csv(path: Path, table: Iterable[Sequence[object]]) -> Path | None:
    # The byte-order mark is what tells Excel that the file is UTF-8.
    with _writing(path, "utf-8-sig") as file:
        csv.writer(file).writerows(map(_as_text, cells) for cells in table)
        file.flush()
        return _keep_if_different(path, Path(file.name))


def _table(sheet: Sheet) -> Iterator[list[object]]:
    parts = ("score", "verdict", "mistake", "file")
    per_problem = [f"{problem} {part}" for problem in sheet.problems for part in parts]
    yield ["student", "lms_id", "late", "score", *per_problem, "flags", "notes", "feedback"]
    for row in sheet:
        student, late = row.record.student, row.record.late
        cells = [row.name, student.lms_id, {True: "yes", False: "no", None: ""}[late], row.score]
        for mark in row.marks:
            if mark is None:
                cells += [None] * len(parts)
            else:
                mistake = (mark["mistake"] or {}).get("id")
                cells += [mark["score"], mark["verdict"], mistake, mark["file"]]
        flags = f"copy of the reference: {', '.join(row.copies)}" if row.copies else ""
        notes = [*row.notes, _KEPT] if row.is_kept else row.notes
        yield [*cells, flags, " ".join(notes), f"{FEEDBACK}/{student.page}"]
    for student in sheet.missing:
        blank = [None] * (len(per_problem) + 3)
        yield [sheet.name(student), student.lms_id, *blank, "Handed in nothing.", None]


def _as_text(cell: object) -> object:
    return _FORMULA.sub("'", _CONTROL.sub(" ", cell)) if isinstance(cell, str) else cell


def _keep_if_different(old: Path, new: Path) -> Path | None:
    if not old.exists() or filecmp.cmp(old, new, shallow=False):
        return None
    return Path(shutil.copy2(old, new.with_suffix(".old"))).rename(_earlier(old))


def _earlier(path: Path) -> Path:
    folder = path.parent / EARLIER
    folder.mkdir(exist_ok=True)
    return next(kept for n in count(1) if not (kept := folder / f"{path.stem}-{n}.csv").exists())


@contextmanager
def _writing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    with (
        replacing(path) as partial,
        partial.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file

"""Each student's feedback, named so that the LMS gives it to them."""

import io
import json
import re
import zipfile
from collections.abc import Iterator

from ...render.words import printable
from ..gradebook.scoring import shown
from ..intake.layouts import MOODLE
from .pages import feedback_page
from .rows import Row, Sheet


def feedback_files(sheet: Sheet) -> Iterator[tuple[str, bytes]]:
    for row in sheet:
        if not (sheet.roster and row.record and (enrolled := row.person.enrolled)):
            continue
        if not enrolled.id.isalnum():
            continue
        if sheet.roster.layout == MOODLE:
            # Moodle goes by the number, and an underscore in a real name would hide it.
            name = f"Participant_{enrolled.id}_assignsubmission_file_beamjudge-feedback.html"
            yield name, feedback_page(row).encode(errors="replace")
        elif row.record.attachment and row.record.student.lms_id == enrolled.id:
            # Canvas takes the first two numbers for the student and one of their files.
            number, file = row.record.attachment
            suffix = "".join(re.findall(r"\.\w+$", file.lower()))
            yield f"feedback_{enrolled.id}_{number}_feedback{suffix}", _as_a(suffix, row)


def _as_a(suffix: str, row: Row) -> bytes:
    """Canvas shows it under the name of the student's own file, so it must open as that does."""
    if suffix == ".zip":
        contents = io.BytesIO()
        with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("feedback.html", feedback_page(row).encode(errors="replace"))
        return contents.getvalue()
    # The first line is ours, and the second empty, so that no text can declare an encoding.
    lines = ["Feedback", "", *printable("\n".join(_text(row))).splitlines()]
    comments = "".join(f"# {line}".rstrip() + "\n" for line in lines)
    if suffix != ".ipynb":
        return comments.encode()
    cell = {"cell_type": "raw", "metadata": {}, "source": comments}
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    ).encode()


def _text(row: Row) -> Iterator[str]:
    total = row.total
    if row.entered:
        yield f"The mark that counts is the one that your instructor entered: {row.entered}."
    elif total.points is not None:
        yield f"{shown(total.points)} of {shown(total.out_of)} points."
    yield from (*total.withheld, *row.changes)
    for part in total.parts:
        if part.points is not None:
            yield f"\n{part.problem}: {shown(part.points)} of {shown(part.out_of)} points"
        if answer := row.answers.get(part.problem):
            yield from (*answer.mark["notes"], answer.text)

"""Reading a table that came from an LMS or a spreadsheet: CSV or .xlsx."""

import csv
import io
import math
import re
import warnings
import zipfile
from collections.abc import Collection, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

MAX_TABLE_BYTES = 100 * 2**20
MAX_CELLS = 10_000_000
_DELIMITERS = ",;\t"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Unusable(Exception):
    """Why a table cannot be used, as the end of a sentence."""


class Table(NamedTuple):
    # Each heading as it is written, by its lower-case form.
    headings: dict[str, str]
    # The cells of each row, by lower-case heading. The first is row 2 in a spreadsheet.
    rows: list[dict[str, str]]
    delimiter: str


def read_table(path: Path, expected: Collection[str]) -> Table:
    """`expected` has lower-case headings, some of which the table should have."""
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise Unusable(f"it is over {MAX_TABLE_BYTES // 2**20} MB")
    data = path.read_bytes()
    if data.startswith(_OLD_EXCEL):
        raise Unusable("it is an .xls file, or has a password. Save it as .xlsx or CSV")
    cells, delimiter = (_workbook(data), ",") if data.startswith(_ZIP) else _text(data, expected)
    if not cells:
        raise Unusable("it is empty")
    header, *body = cells
    if len(header) * len(body) > MAX_CELLS:
        raise Unusable(f"it has more than {MAX_CELLS:,} cells")
    keys = [heading.strip().lower() for heading in header]
    for key in expected:
        if keys.count(key) > 1:
            raise Unusable(f"it has two columns called {key}")
    for number, row in enumerate(body, start=2):
        # Without any of the expected headings, the caller can name a truer cause.
        if any(row[len(keys) :]) and not set(keys).isdisjoint(expected):
            raise Unusable(f"row {number} has more cells than there are headings")
    rows = [dict(zip(keys, chain(row, repeat("")))) for row in body]
    return Table(dict(zip(keys, header)), rows, delimiter)


def _text(data: bytes, expected: Collection[str]) -> tuple[list[list[str]], str]:
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeError as error:
        raise Unusable('it is not in UTF-8. Save it as "CSV UTF-8"') from error

    def headings_found(delimiter: str) -> int:
        first = next(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), [])
        return sum(heading.strip().lower() in expected for heading in first)

    try:
        # Not csv.Sniffer, which commas in names and numbers mislead.
        delimiter = max(_DELIMITERS, key=headings_found)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        return list(reader), delimiter
    except csv.Error as error:
        raise Unusable(f"it is not valid CSV ({error})") from error


def _workbook(data: bytes) -> list[Sequence[str]]:
    import openpyxl

    cells: list[Sequence[str]] = []
    count = 0
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_TABLE_BYTES:
                raise Unusable(f"it expands past {MAX_TABLE_BYTES // 2**20} MB")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for row in book.worksheets[0].iter_rows(values_only=True):
                if (count := count + len(row) + 1) > MAX_CELLS:
                    raise Unusable(f"it has more than {MAX_CELLS:,} cells")
                cells.append(["" if value is None else str(value) for value in row])
    except Unusable:
        raise
    except Exception as error:  # whatever its XML and zip readers meet
        raise Unusable(f"it is a zip, but not a readable .xlsx workbook ({error})") from error
    return cells


def number_in(text: str) -> float | None:
    """The number in a cell, whose last point or comma is the decimal one."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text.strip()):
        return None  # one, or a thousand?
    digits = re.sub(r"\s|[.,](?=.*[.,])", "", text).replace(",", ".")
    try:
        return number if math.isfinite(number := float(digits)) else None
    except ValueError:
        return None

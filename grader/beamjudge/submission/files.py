"""A solution file or notebook, as something that a runner can load."""

import re
from importlib.util import decode_source
from pathlib import Path

from ..errors import CannotJudge, Refusal
from .code import Cell, Code
from .notebooks import NotANotebook, notebook_cells

_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")

MAX_CODE_BYTES = 1_000_000
MAX_NOTEBOOK_BYTES = 100_000_000

_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or Word file",
    b"{\\rtf": "rich text",
    b"<": "a web page",
    b"\x1f\x8b": "a gzip archive",
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def read_submission(path: Path) -> Code:
    """Raises Refusal for a file that holds no Python, and CannotJudge for a missing one."""
    if not path.is_file():
        raise CannotJudge(f"{path} is not a file." if path.exists() else f"There is no {path}.")
    try:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MAX_NOTEBOOK_BYTES) + 1)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    return parse_submission(path.name, data, str(path.resolve().parent))


def parse_submission(name: str, data: bytes, folder: str | None = None) -> Code:
    """The code in a file's bytes. `folder` is where its helper modules are."""
    if not data.strip():
        raise Refusal(f"{name} is empty.")
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise Refusal(f"{name} is {kind}, not Python. Hand in the .py or .ipynb file.")
    # Browsers often save a notebook as .ipynb.txt or .ipynb.json.
    notebook = ".ipynb" in name.lower()
    cells = _code_cells(name, data) if notebook else [Cell(name, _decoded(name, data))]
    if sum(len(cell.text) for cell in cells) > MAX_CODE_BYTES:
        raise Refusal(f"{name} holds more than {MAX_CODE_BYTES // 10**6} MB of code.")
    return Code(name, tuple(cells), notebook, folder)


def _decoded(name: str, data: bytes) -> str:
    try:
        # The text may be saved again, as UTF-8: in a kept solution, or an interview's next part.
        return _CODING_LINE.sub(r"\1utf-8", decode_source(data))
    except (SyntaxError, ValueError, LookupError) as error:
        raise Refusal(
            f"Python cannot read the encoding of {name} ({error}). Save it as UTF-8."
        ) from error


def _code_cells(name: str, data: bytes) -> list[Cell]:
    if len(data) > MAX_NOTEBOOK_BYTES:
        raise Refusal(f"{name} is over {MAX_NOTEBOOK_BYTES // 10**6} MB. Clear its outputs.")
    try:
        return [
            Cell(f"{name}, cell {number}", cell.text, number, cell.from_lesson)
            for number, cell in enumerate(notebook_cells(data), start=1)
            if cell.kind == "code"
        ]
    except NotANotebook as error:
        raise Refusal(f"{name} is not a notebook that Jupyter could open ({error}).") from error

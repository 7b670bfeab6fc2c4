"""A notebook, with the outputs saved in it, as the blocks of a lesson page."""

import base64
import re
import struct
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..errors import CannotJudge
from ..pack import Entry, Pack
from ..submission.code import Cell
from ..submission.notebooks import NotANotebook, NotebookCell, fingerprint, notebook_cells
from .browser.availability import MISSING_AT_FIRST, runnable_part
from .browser.notebook_html import for_the_site
from .prose import prose, site_text

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


class Output(NamedTuple):
    kind: Literal["prose", "text", "html", "image"]
    content: str
    # What an image shows, in words, and its width and height where they are known.
    description: str = ""
    size: tuple[int, ...] = ()


class CodeCell(NamedTuple):
    kind: Literal["code", "exercise", "check"]
    text: str
    # Names a reader's edit to it, wherever a later edition of the lesson puts the cell.
    key: str = ""
    outputs: tuple[Output, ...] = ()
    # What it needs that a browser does not have.
    needs: str = ""
    folded: bool = False


def lesson_blocks(pack: Pack, name: str, path: Path) -> list[Output | CodeCell]:
    """`name` is a problem's id. A notebook that is no problem's is only for reading."""
    entry = pack[name] if name in pack.ids else None
    try:
        return list(_blocks(pack, name, entry, notebook_cells(path.read_bytes())))
    except (NotANotebook, OSError, ValueError, KeyError, TypeError, struct.error) as error:
        raise CannotJudge(f"{path} is not a notebook: {error!r}") from error


def _blocks(
    pack: Pack, name: str, entry: Entry | None, cells: list[NotebookCell]
) -> Iterator[Output | CodeCell]:
    exercise = entry and _exercise(entry, cells)
    missing, seen = dict(MISSING_AT_FIRST), Counter[str]()
    for cell in cells:
        if cell.kind == "markdown":
            yield Output("prose", prose(pack, cell.text, name))
        elif entry and cell is exercise:
            yield CodeCell("exercise", site_text(entry.text(entry.starter_path)))
        elif entry and exercise and _is_the_check(entry, cell):
            # Its saved output is only the verdict on the starter.
            yield CodeCell("check", cell.text)
        elif cell.kind == "code":
            seen[stamp := fingerprint(cell.text)] += 1
            _, needs = runnable_part(Cell(name, cell.text), missing)
            metadata = cell.stored.get("metadata") or {}
            outputs = (_output(pack, name, each, metadata) for each in cell.stored["outputs"])
            yield CodeCell(
                "code",
                cell.text,
                f"{stamp}-{seen[stamp]}",
                tuple(outputs),
                needs if entry else "Jupyter",
                folded=bool(metadata.get("jupyter", {}).get("source_hidden")),
            )


def _exercise(entry: Entry, cells: list[NotebookCell]) -> NotebookCell | None:
    """The cell that defines the problem's function. Of several, the one left to be written."""
    definition = re.compile(rf"^def {entry.problem.function}\(", re.MULTILINE)
    defining = [cell for cell in cells if cell.kind == "code" and definition.search(cell.text)]
    return min(defining, key=lambda cell: "NotImplementedError" not in cell.text, default=None)


def _is_the_check(entry: Entry, cell: NotebookCell) -> bool:
    lines = {line.partition("#")[0].strip().replace("'", '"') for line in cell.text.splitlines()}
    return cell.kind == "code" and lines - {""} == {
        f'check("{entry.id}", {entry.problem.function})'
    }


def _output(pack: Pack, name: str, output: dict[str, Any], metadata: dict[str, Any]) -> Output:
    if output["output_type"] == "stream":
        return Output("text", _COLOUR_CODE.sub("", "".join(output["text"])).rstrip())
    if output["output_type"] == "error":
        return Output("text", f"{output['ename']}: {output['evalue']}")
    forms = {kind: "".join(data) for kind, data in output["data"].items() if "json" not in kind}
    text = _COLOUR_CODE.sub("", forms.get("text/plain", ""))
    if "text/html" in forms:
        return Output("html", for_the_site(forms["text/html"], text, name))
    if "image/svg+xml" in forms:
        # As an image, a plot's ids and styles cannot clash with the page's.
        forms["image/svg+xml"] = base64.b64encode(forms["image/svg+xml"].encode()).decode()
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if data := forms.get(kind, "").strip():
            # nbconvert looks for alt text in the same place.
            description = metadata.get("alt") or "A picture, drawn by the code above."
            size = _png_size(data, output) if kind == "image/png" else ()
            return Output("image", f"data:{kind};base64,{data}", description, size)
    if "text/markdown" in forms:
        return Output("prose", prose(pack, forms["text/markdown"], name))
    return Output("text", text)


def _png_size(data: str, output: dict[str, Any]) -> tuple[int, ...]:
    """As Jupyter shows it: a plot for a dense screen asks for half its pixels."""
    asked = output.get("metadata", {}).get("image/png", {})
    width, height = struct.unpack(">II", base64.b64decode(data)[16:24])
    return asked.get("width", width), asked.get("height", height)

"""A notebook, with the outputs saved in it, as the blocks of a lesson page."""

import base64
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from ..errors import CannotJudge
from ..pack import Entry
from ..submission.notebooks import NotANotebook, NotebookCell, notebook_cells
from .prose import prose

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


class Block(NamedTuple):
    kind: Literal["prose", "code", "exercise", "text", "html", "image"]
    content: str
    # What an image shows, in words.
    description: str = ""


def lesson_blocks(entry: Entry) -> list[Block]:
    try:
        cells = notebook_cells(entry.text(entry.notebook_path))
        return [block for cell in cells for block in _blocks(entry, cell)]
    except (NotANotebook, ValueError, KeyError, TypeError) as error:
        raise CannotJudge(f"{entry.notebook_path} is not a notebook: {error!r}") from error


def _blocks(entry: Entry, cell: NotebookCell) -> Iterator[Block]:
    source = cell.text
    if cell.kind == "markdown":
        yield Block("prose", prose(entry.pack, source, entry.id))
    elif cell.kind == "code" and not _is_only_for_jupyter(entry, source):
        if re.search(rf"^def {entry.problem.function}\(", source, re.MULTILINE):
            # Any output is only the verdict on the starter.
            yield Block("exercise", source)
            return
        yield Block("code", source)
        for output in cell.stored["outputs"]:
            yield _output(entry, output)


def _is_only_for_jupyter(entry: Entry, source: str) -> bool:
    """The exercise's `check`, and its commented-out `hint`: the problem page has buttons."""
    checking = f'check("{entry.id}", {entry.problem.function})'
    lines = [line.partition("#")[0].strip() for line in source.splitlines()]
    return set(lines) <= {"", checking}


def _output(entry: Entry, output: dict[str, Any]) -> Block:
    if output["output_type"] == "stream":
        return Block("text", _COLOUR_CODE.sub("", "".join(output["text"])).rstrip())
    if output["output_type"] == "error":
        return Block("text", f"{output['ename']}: {output['evalue']}")
    forms = {kind: "".join(data) for kind, data in output["data"].items() if "json" not in kind}
    text = _COLOUR_CODE.sub("", forms.get("text/plain", ""))
    if "text/html" in forms:
        return Block("html", Markup(forms["text/html"]))
    if "image/svg+xml" in forms:
        # As an image, a plot's ids and styles cannot clash with the page's.
        forms["image/svg+xml"] = base64.b64encode(forms["image/svg+xml"].encode()).decode()
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if kind in forms:
            return Block("image", f"data:{kind};base64,{forms[kind].strip()}", text)
    if "text/markdown" in forms:
        return Block("prose", prose(entry.pack, forms["text/markdown"], entry.id))
    return Block("text", text)

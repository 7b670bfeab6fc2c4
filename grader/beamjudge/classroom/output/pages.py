"""The HTML pages: one for each student, and one for the instructor."""

from collections.abc import Iterator
from typing import NamedTuple

from ...render.html import prose
from ...render.templating import environment
from ..gradebook.records import Answer
from ..gradebook.scoring import shown
from .overview import Overview, mistakes_of
from .rows import Row, Sheet

MAX_LINES_SHOWN = 3000
_LAST = 10**6

_templates = environment("beamjudge.classroom.output")
_templates.filters["percent"] = lambda share: f"{round(100 * share, 1):g}%"
_templates.filters["prose"] = prose
_templates.filters["points"] = shown
_templates.filters["mistakes"] = mistakes_of


class Listing(NamedTuple):
    """A file or a cell, cut around its faulty line if it has one."""

    label: str
    numbers: str
    before: str
    faulty: str
    after: str
    is_open: bool


def listings(answer: Answer, function: str) -> Iterator[Listing]:
    line, room = answer.mark.get("line"), MAX_LINES_SHOWN
    for label, text in answer.code:
        lines = text.rstrip().split("\n")
        cut = [f"... and {len(lines) - room} more lines"] if len(lines) > room else []
        lines, at = [*lines[:room], *cut], len(lines) + 1
        room = max(room - len(lines), 0)
        if line and (line["cell"] is None or label.endswith(f"cell {line['cell']}")):
            there = lines[line["number"] - 1 : line["number"]]
            at = line["number"] - 1 if there and line["text"].strip() in there[0] else at
        yield Listing(
            label,
            "\n".join(str(number + 1) for number in range(len(lines))),
            "".join(f"{each}\n" for each in lines[:at]),
            "".join(lines[at : at + 1]),
            "\n".join(lines[at + 1 :]),
            at < len(lines) or ", cell " not in label or f"def {function}" in text,
        )


def sorting(row: Row, overview: Overview) -> tuple[str, str]:
    """The classes by which the class page's menus filter a row, and the numbers that order it."""
    kinds, keys = [_kind(row.total.share)], {"total": _order(row.total.share), "mistake": _LAST}
    for number, (summary, part) in enumerate(zip(overview.problems, row.total.parts), start=1):
        made = {mistake["id"] for mistake in mistakes_of(part.mark)} if part.mark else set()
        places = [place for place, id in enumerate(summary.mistakes, start=1) if id in made]
        kinds += [f"p{number}-{_kind(part.score)}", *(f"p{number}-m{place}" for place in places)]
        first = 1000 * number + places[0] if places else _LAST
        keys |= {f"p{number}": _order(part.score), f"p{number}-mistake": first}
        keys["mistake"] = min(keys["mistake"], first)
    return " ".join(kinds), ";".join(f"--{name}:{value}" for name, value in keys.items())


def _kind(share: float | None) -> str:
    return "none" if share is None else {0: "zero", 10_000: "full"}.get(_order(share), "partial")


def _order(share: float | None) -> int:
    return -1 if share is None else round(share * 10_000)


def feedback_page(row: Row) -> str:
    return _templates.get_template("feedback.html").render(row=row, listings=listings)


def class_page(overview: Overview, sheet: Sheet, feedback: str) -> Iterator[str]:
    template = _templates.get_template("class.html")
    return template.generate(overview=overview, sheet=sheet, feedback=feedback, sorting=sorting)

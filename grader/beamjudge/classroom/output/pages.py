"""The HTML pages: one for each student, and one for the instructor."""

from collections.abc import Iterator, Sequence

from ...render.html import report_html
from ...render.templating import environment
from ..intake.students import Student
from ..marking.marker import Marked
from .rows import Overview, Sheet

_templates = environment("beamjudge.classroom.output")
_templates.filters["percent"] = lambda share: f"{round(100 * share, 1):g}%"
_templates.filters["report"] = report_html


def feedback_page(student: Student, marked: Sequence[Marked]) -> str:
    return _templates.get_template("feedback.html").render(student=student, marked=marked)


def class_page(overview: Overview, sheet: Sheet, feedback: str) -> Iterator[str]:
    template = _templates.get_template("class.html")
    return template.generate(overview=overview, sheet=sheet, feedback=feedback)

"""Finding each problem's latest answer among a student's hand-ins, and what to keep of it."""

import re
from collections.abc import Mapping, Sequence

from ...render.data import report_data
from ...render.html import report_html
from ...render.text import report_text
from ..gradebook.records import JUDGE_ERROR, TYPED, Answer, Mark
from ..intake.layouts import TYPED_ANSWERS
from ..intake.student_files import Work, is_code
from .marker import Marked, Marker

_CODE_OR_ZIP = re.compile(r"\.(py|ipynb|zip) ", re.IGNORECASE)


def latest_answers(
    marker: Marker, works: Mapping[int, Work], problems: Sequence[str]
) -> dict[str, Answer]:
    """`works` has each version by its number, the latest first."""
    best: dict[str, tuple[tuple[bool, int, int], Marked]] = {}
    for number, work in works.items():
        # No file of this version is newer than its number.
        unsettled = [id for id in problems if id not in best or best[id][0] < (True, number, 0)]
        for marked in marker.mark(work, unsettled) if unsettled else ():
            newness = max((work.since[path] for path in marked.paths), default=-2)
            rank, problem = (marked.is_an_attempt, newness, number), marked.report.problem
            if problem not in best or rank > best[problem][0]:
                best[problem] = rank, marked
    answers = {}
    for problem, ((_, _, number), marked) in best.items():
        answers[problem] = answer = _answer(marked, works[number], marker.seed)
        answer.version = number
        if number < max(works) and marked.is_an_attempt:
            answer.mark["notes"].append(
                f"{problem} is marked from an earlier hand-in: the last has no newer answer to it."
            )
    return answers


def _answer(marked: Marked, work: Work, seed: int) -> Answer:
    report = marked.report
    if package := report.missing_package:
        message = f"This code needs the package {package}, which is not installed."
        answer = unjudged(report.problem, seed, message)
        answer.mark |= {"file": marked.file, "missing_package": package}
        answer.code, answer.is_an_attempt = list(marked.code), True
        return answer
    mark = report_data(report) | {
        "file": marked.file,
        "notes": list(marked.notes),
        "report_notes": list(report.notes),
        "copy_of_reference": marked.copy_of_reference,
        "withheld": marked.doubt or (None if marked.is_an_attempt else _out_of_reach(work)),
    }
    return Answer(
        mark,
        report_html(marked.feedback),
        report_text(marked.feedback, colour=False),
        list(marked.code),
        is_an_attempt=marked.is_an_attempt,
        needs_float64=bool(report.line and report.line.in_float64),
        shape=marked.shape.digest,
        shape_text=marked.shape.text,
    )


def _out_of_reach(work: Work) -> str | None:
    """Why an answer may have been handed in, though none was found."""
    if any(path in TYPED_ANSWERS for path in work.files) and not any(map(is_code, work.files)):
        return TYPED
    code = [it for it in work.refused if not work.files or _CODE_OR_ZIP.search(it)]
    return code[0] if code else None


def unjudged(problem: str, seed: int, message: str) -> Answer:
    mark: Mark = {"problem": problem, "verdict": JUDGE_ERROR, "score": None}
    mark |= {"cases": 0, "seed": seed}
    mark |= {"message": message, "groups": [], "mistake": None, "mistakes": [], "line": None}
    mark |= {"counterexample": None, "file": "", "notes": [], "copy_of_reference": False}
    return Answer(mark | {"withheld": message})

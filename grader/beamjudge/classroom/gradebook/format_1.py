"""Reading the `state.sqlite` of format 1, which held marks and pages, but no files."""

import json
import re
import zlib
from itertools import islice, product

from ..intake.layouts import CANVAS, MOODLE, PLAIN, TYPED_ANSWERS
from ..intake.students import Student
from .records import AMBIGUOUS, JUDGE_ERROR, TYPED, Answer, Mark, Run, StudentRecord, Version

_KEYS = {
    *("problem", "verdict", "score", "cases", "seed", "message", "groups", "mistake"),
    *("counterexample", "file", "notes", "copy_of_reference", "earlier_scores"),
}
# Students' text in the page is escaped, so it cannot imitate these tags.
_REPORT = re.compile(r'<div class="beamjudge-report.*?(?=<h2>|</body>)', re.DOTALL)


def run(seed: bytes, problems: bytes) -> Run:
    return Run(int(seed), dict.fromkeys(json.loads(problems)))


def record(
    key: bytes,
    name: bytes,
    lms_id: bytes,
    late: int | None,
    fingerprint: bytes,
    marks: bytes,
    page: bytes,
) -> StudentRecord:
    student = Student(name.decode(), lms_id.decode())
    if student.key != key.decode():
        raise ValueError("the row is damaged")
    layout = CANVAS if late is not None else MOODLE if lms_id else PLAIN
    # Its last word is the digest of the files, by which they are known when they come again.
    version = Version(fingerprint.decode().rpartition(" ")[2], files=None)
    version.late = None if late is None else bool(late)
    reports = iter(_REPORT.findall(zlib.decompress(page).decode()))
    answers = {
        mark["problem"]: Answer(_brought_up_to_date(mark), next(reports, ""), mark["message"])
        for mark in json.loads(marks)
    }
    for answer in answers.values():
        answer.is_an_attempt = (
            bool(answer.mark["file"]) and answer.mark["verdict"] != "not-attempted"
        )
    # Format 1 took the 1 in a Canvas group's name, such as Team_1, for a user's id.
    return StudentRecord(student, layout, layout == CANVAS, None, [version], answers)


def _brought_up_to_date(mark: Mark) -> Mark:
    is_sound = (
        mark.keys() >= _KEYS
        and (mark["verdict"] == JUDGE_ERROR or 0 <= mark["score"] <= 1)
        and all(group.keys() >= {"name", "passed", "weight"} for group in mark["groups"])
        and (not mark["mistake"] or mark["mistake"].keys() >= {"id", "explanation"})
    )
    if not is_sound:
        raise ValueError("the mark is damaged")
    withheld = next((note for note in mark["notes"] if note.startswith(AMBIGUOUS)), None)
    if mark["verdict"] == JUDGE_ERROR:
        withheld = mark["message"]
    elif mark["file"] in TYPED_ANSWERS:
        withheld = TYPED
    mistakes = [mark["mistake"] | {"cost": None}] if mark["mistake"] else []
    return mark | {"mistakes": mistakes, "line": None, "withheld": withheld}


def shares_uploaded(record: StudentRecord) -> list[float | None]:
    """Every total that an upload.csv can have held for this student, the latest last."""
    marks = [answer.mark for answer in record.answers.values()]
    scores = [[mark["score"] or 0, *reversed(mark["earlier_scores"])] for mark in marks]
    totals = [round(sum(each) / len(each), 4) for each in islice(product(*scores), 100)]
    return [*reversed(totals)]

"""The stored marks as the instructor reads them: a row a student, and a summary a problem."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..intake.roster import Roster
from ..intake.students import Student
from ..store import AMBIGUOUS, JUDGE_ERROR, Mark, Store, StudentRecord

BANDS = 11  # tenths of the mark, and full marks on their own


class Row(NamedTuple):
    name: str  # with the LMS id, where two students share a name
    record: StudentRecord
    marks: list[Mark | None]  # by problem; None if this student was not there to be marked on it
    notes: list[str]
    is_kept: bool  # from an earlier run, as the student is not among these submissions
    is_enrolled: bool  # these are the marks that the LMS gets for this id

    @property
    def score(self) -> float | None:
        scores = [mark["score"] for mark in self.marks if mark and mark["score"] is not None]
        return round(sum(scores) / len(scores), 4) if len(scores) == len(self.marks) else None

    @property
    def is_settled(self) -> bool:
        return not any(note.startswith(AMBIGUOUS) for note in self.notes)

    @property
    def needs_a_look(self) -> bool:
        return bool(self.copies or self.notes)

    @property
    def copies(self) -> list[str]:
        return [mark["problem"] for mark in self.record.marks if mark["copy_of_reference"]]


class Sheet:
    """Its rows are read from the store on each pass, so memory does not grow with their pages."""

    def __init__(self, store: Store, present: Collection[Student], roster: Roster | None) -> None:
        self.problems = store.problems
        self._present = present
        self.roster = roster
        self._store = store
        students = store.students()
        self._names = {student: student.name for student in students}
        claims: dict[str, list[Student]] = defaultdict(list)
        for student, late in students.items():
            if roster and (enrolled := roster.find(student, late)):
                self._names[student] = enrolled.name
                claims[student.lms_id].append(student)
        self._enrolled: set[Student] = set()
        for rivals in claims.values():
            # Someone who changed their name between two downloads has two rows.
            current = [student for student in rivals if student in present] or rivals
            self._enrolled.update(current if len(current) == 1 else ())
        # On the roster, with nothing handed in.
        self.missing = [
            Student(enrolled.name, id)
            for id, enrolled in (roster.students.items() if roster else ())
            if id not in claims
        ]
        self._name_counts = Counter([*self._names.values(), *(it.name for it in self.missing)])

    def __iter__(self) -> Iterator[Row]:
        for record in self._store.records():
            student = record.student
            marks = {mark["problem"]: mark for mark in record.marks}
            notes = list(dict.fromkeys(note for mark in record.marks for note in _notes(mark)))
            if self.roster and student not in self._enrolled:
                notes.append("Not on the roster, or another row has this id: not in upload.csv.")
            by_problem = [marks.get(problem) for problem in self.problems]
            is_kept, is_enrolled = student not in self._present, student in self._enrolled
            yield Row(self.name(student), record, by_problem, notes, is_kept, is_enrolled)

    def name(self, student: Student) -> str:
        name = self._names.get(student, student.name)
        shared = self._name_counts[name] > 1 and student.lms_id
        return f"{name} ({student.lms_id})" if shared else name


def _notes(mark: Mark) -> Iterator[str]:
    if mark["verdict"] == "invalid-submission":
        yield mark["message"]
    yield from mark["notes"]
    if earlier := mark["earlier_scores"]:
        scores = ", then ".join(f"{score:g}" for score in earlier)
        yield f"Judged again: {mark['problem']} scored {scores} before."


@dataclass
class Summary:
    """How the class did on one problem."""

    problem: str
    marked: int = 0
    total: float = 0
    bands: list[int] = field(default_factory=lambda: [0] * BANDS)
    verdicts: Counter[str] = field(default_factory=Counter)
    groups_passed: dict[str, int] = field(default_factory=dict)
    mistakes: Counter[str] = field(default_factory=Counter)
    explanations: dict[str, dict[str, str]] = field(default_factory=dict)
    unexplained: int = 0

    @property
    def mean(self) -> float:
        return self.total / max(self.marked, 1)

    def add(self, mark: Mark) -> None:
        self.verdicts[mark["verdict"]] += 1
        if mark["verdict"] == JUDGE_ERROR:
            return
        self.marked += 1
        self.total += mark["score"]
        self.bands[round(mark["score"] * 10_000) // 1000] += 1
        for group in mark["groups"]:
            passed = self.groups_passed.get(group["name"], 0)
            self.groups_passed[group["name"]] = passed + group["passed"]
        if mistake := mark["mistake"]:
            self.mistakes[mistake["id"]] += 1
            self.explanations[mistake["id"]] = mistake
        elif mark["verdict"] == "wrong-answer":
            self.unexplained += 1


class Overview:
    def __init__(self, sheet: Sheet) -> None:
        self.problems = [Summary(problem) for problem in sheet.problems]
        self.students = self.noted = self.copies = self.absent = self.unjudged = 0
        # The scores that go to the LMS, by its ids.
        self.uploaded: dict[str, float] = {}
        for row in sheet:
            self.students += 1
            self.noted += row.needs_a_look
            self.copies += bool(row.copies)
            self.absent += row.is_kept
            self.unjudged += not row.record.fingerprint
            if row.is_enrolled and row.is_settled and row.score is not None:
                self.uploaded[row.record.student.lms_id] = row.score
            for summary, mark in zip(self.problems, row.marks):
                if mark:
                    summary.add(mark)

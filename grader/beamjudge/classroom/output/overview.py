"""How the class did: a summary of each problem, and the counts that the instructor is told."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..gradebook.records import JUDGE_ERROR, Answer, Mark
from ..intake.students import Student
from .rows import Row, Sheet

BANDS = 11  # tenths of the mark, and full marks on their own
# Code that more submissions share than this, or than this share of them, is the usual way to do it.
MOST_WHO_SHARE, MOST_SHARE = 4, 0.03
MAX_SETS_SHOWN = 100


class Link(NamedTuple):
    name: str
    page: str


@dataclass
class Failure:
    """Students who went wrong in the same way."""

    title: str
    explanation: str
    section: str = ""
    example: str = ""  # the first one's input, where the mistake has no name
    students: list[Link] = field(default_factory=list)


@dataclass
class Summary:
    """How the class did on one problem."""

    problem: str
    out_of: float
    marked: int = 0
    total: float = 0
    bands: list[int] = field(default_factory=lambda: [0] * BANDS)
    verdicts: Counter[str] = field(default_factory=Counter)
    groups_passed: Counter[str] = field(default_factory=Counter)
    mistakes: dict[str, Failure] = field(default_factory=dict)
    unnamed: dict[str, Failure] = field(default_factory=dict)
    # By shape, one student for each submission that has it.
    shapes: dict[str, dict[object, tuple[Student, Link]]] = field(default_factory=dict)

    @property
    def mean(self) -> float:
        return self.total / max(self.marked, 1)

    @property
    def failures(self) -> list[Failure]:
        failures = [*self.mistakes.values(), *self.unnamed.values()]
        return sorted(failures, key=lambda failure: -len(failure.students))

    def add(self, row: Row, answer: Answer, score: float | None) -> None:
        mark, link = answer.mark, Link(row.name, row.person.student.page)
        self.verdicts[mark["verdict"]] += 1
        if score is None:
            return
        self.marked += 1
        self.total += score
        self.bands[round(score * 10_000) // 1000] += 1
        for group in mark["groups"]:
            self.groups_passed[group["name"]] += group["passed"]
        for mistake in mistakes_of(mark):
            new = Failure(mistake["id"], mistake["explanation"], mistake.get("section", ""))
            self.mistakes.setdefault(mistake["id"], new).students.append(link)
        if mark["counterexample"] and not mistakes_of(mark):
            example = mark["counterexample"].get("reproduce", "")[:2000]
            new = Failure(_way_of_failing(mark), mark["message"], example=example)
            self.unnamed.setdefault(new.title, new).students.append(link)
        if answer.shape and answer.is_an_attempt and row.record:
            # The members of a group hand in one submission.
            submission = tuple(row.record.versions[answer.version].origins) or row.record.student
            self.shapes.setdefault(answer.shape, {})[submission] = row.record.student, link


def mistakes_of(mark: Mark) -> list[dict[str, str]]:
    return list(mark.get("mistakes") or filter(None, [mark["mistake"]]))


def _way_of_failing(mark: Mark) -> str:
    failed = [it["name"] for it in mark["groups"] if not it["passed"] and it.get("reached", True)]
    raised = mark["message"].partition(" raised ")[2].partition(":")[0].split()[:1]
    what = " ".join([mark["verdict"].replace("-", " "), *(f"({it[:40]})" for it in raised)])
    return f"{what} in {'every group' if len(failed) == len(mark['groups']) else ', '.join(failed)}"


class Overview:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.problems = [Summary(*each) for each in sheet.scheme.points.items()]
        self.counts: Counter[str] = Counter()
        self.statuses: Counter[str] = Counter()
        self.missing: list[str] = []
        self.packages: dict[str, set[str]] = defaultdict(set)
        # The shares of full marks that go to the LMS, by its ids. None is an excusal.
        self.uploaded: dict[str, float | None] = {}
        for row in sheet:
            self._add(row)

    def _add(self, row: Row) -> None:
        marks = [answer.mark for answer in row.answers.values()]
        failed = [it for it in marks if it["verdict"] == JUDGE_ERROR]
        self.statuses[row.status] += 1
        self.counts.update(
            noted=int(row.needs_a_look),
            adjusted=int(bool(row.total.changes) or any(it.changes for it in row.total.parts)),
            copies=int(bool(row.copies)),
            absent=int(row.is_kept),
            untimed=int(bool(row.record) and row.total.late is None),
            unjudged=int(any(not mark.get("missing_package") for mark in failed)),
            without_helper=int(any(mark.get("missing_helper") for mark in marks)),
        )
        if row.status == "handed in nothing":
            self.missing.append(row.name)
        for package in filter(None, (mark.get("missing_package") for mark in failed)):
            self.packages[package].add(row.name)
        if row.is_uploaded and row.person.enrolled:
            self.uploaded[row.person.enrolled.id] = row.total.share
        for summary, part in zip(self.problems, row.total.parts):
            if part.mark:
                summary.add(row, row.answers[part.problem], part.score)

    def sets_alike(self, summary: Summary) -> list[list[tuple[Student, Link]]]:
        most = max(MOST_WHO_SHARE, MOST_SHARE * summary.marked)
        return [list(each.values()) for each in summary.shapes.values() if 1 < len(each) <= most]

    def code_alike(self, summary: Summary) -> Iterator[list[tuple[Link, str]]]:
        """Each set of students whose code is the same but for names, with that code."""
        for students in self.sets_alike(summary)[:MAX_SETS_SHOWN]:
            yield [
                (link, self._sheet.store.get(work).answers[summary.problem].shape_text)
                for work, link in students
            ]

"""The stored marks as the instructor reads them: a row for each student."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from ..gradebook.people import People, Person
from ..gradebook.records import Answer, Run, StudentRecord
from ..gradebook.scoring import Scheme, Total
from ..gradebook.store import Store
from ..intake.layouts import CANVAS
from ..intake.roster import Enrolled, Roster
from ..intake.students import Student


@dataclass
class Row:
    person: Person
    record: StudentRecord | None  # None if they handed in nothing
    total: Total
    is_kept: bool  # from an earlier run, as the student is not among these submissions
    notes: list[str] = field(default_factory=list)  # what the instructor should look at
    # The mark in the LMS, where a person put it there and it is not this one.
    entered: str = ""
    is_uploaded: bool = False

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def status(self) -> str:
        if self.entered:
            return "kept in the LMS"
        if self.total.excused:
            return "excused"
        if self.total.share is not None:
            return "marked"
        return "withheld" if self.record or self.notes else "handed in nothing"

    @property
    def has_a_page(self) -> bool:
        return bool(self.record or self.person.adjustments)

    @property
    def answers(self) -> dict[str, Answer]:
        return self.record.answers if self.record else {}

    @property
    def changes(self) -> list[str]:
        """What the settings, the adjustments and the student's group did to the mark."""
        parts = [f"{part.problem}: {each}" for part in self.total.parts for each in part.changes]
        group = [f"Marked on the work of {self.person.group}."] if self.person.group else []
        return [*group, *parts, *self.total.changes]

    @property
    def zeros(self) -> list[str]:
        """The problems with real work behind a mark of 0."""
        parts = [part for part in self.total.parts if part.mark and part.mark["score"] == 0]
        zeros = [part.problem for part in parts if part.score == 0]
        return [problem for problem in zeros if self.answers[problem].is_an_attempt]

    @property
    def copies(self) -> list[str]:
        return [id for id, answer in self.answers.items() if answer.mark["copy_of_reference"]]

    @property
    def needs_a_look(self) -> bool:
        return bool(self.copies or self.notes or self.zeros)


class Sheet:
    """Its rows are read from the store on each pass, so memory does not grow with their pages."""

    def __init__(
        self,
        store: Store,
        run: Run,
        scheme: Scheme,
        people: People,
        present: Collection[Student],
        roster: Roster | None,
    ) -> None:
        self.store = store
        self.run = run
        self.scheme = scheme
        self.roster = roster
        self._people = people.all
        self._present = present
        self._by_work: dict[Student | None, list[Person]] = defaultdict(list)
        for person in people.all:
            self._by_work[person.work].append(person)

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, self._people)

    def rows_of(self, work: Student) -> Iterator[Row]:
        return map(self._row, self._by_work[work])

    def _row(self, person: Person) -> Row:
        record = self.store.get(person.work) if person.work else None
        total = self.scheme.total(person, record)
        row = Row(person, record, total, bool(record) and person.work not in self._present)
        notes = [*total.withheld, *(it for each in row.answers.values() for it in _notes(each))]
        is_decided = total.excused or total.share is not None
        if record or not is_decided:
            row.notes = list(dict.fromkeys([*notes, *person.notes]))
        if self.roster and (enrolled := person.enrolled):
            lms = self.roster.lms
            agrees = is_decided and self.roster.is_entered(enrolled, total.share)
            if enrolled.entered and not agrees and self._place_among_ours(enrolled) is None:
                row.entered = enrolled.entered
                row.notes.append(
                    f"{lms} has {row.entered}, which did not come from here. It is kept, and is "
                    "not in upload.csv. To replace it, empty that cell of the roster."
                )
            can_be_written = not total.excused or self.roster.layout == CANVAS
            row.is_uploaded = is_decided and can_be_written and not row.entered
            if enrolled.entered and not (row.entered or row.is_uploaded):
                row.notes.append(f"{lms} still has the earlier mark, {enrolled.entered}.")
        return row

    def _place_among_ours(self, enrolled: Enrolled) -> int | None:
        """Where the mark in the LMS is among those that upload.csv has held, if it is one."""
        for place, share in reversed(list(enumerate(self.run.uploaded.get(enrolled.id, ())))):
            if self.roster and self.roster.is_entered(enrolled, share):
                return place
        return None

    def remember(self, uploaded: Mapping[str, float | None]) -> None:
        """Who was late, and which of a later roster's marks no person entered."""
        for person in self._people:
            if person.work and person.enrolled and person.enrolled.late is not None:
                record = self.store.get(person.work)
                if record.late_on_roster != person.enrolled.late:
                    record.late_on_roster = person.enrolled.late
                    self.store.save(record)
        for id, enrolled in self.roster.students.items() if self.roster else ():
            place = self._place_among_ours(enrolled)
            # An earlier mark of ours that comes back after this one was put there by a person.
            shares = self.run.uploaded.get(id, [])[place or 0 :]
            is_ours = place is not None or not enrolled.entered
            if id in uploaded and is_ours and shares[-1:] != [uploaded[id]]:
                shares.append(uploaded[id])
            self.run.uploaded[id] = shares
        self.store.save_run(self.run)


def _notes(answer: Answer) -> Iterator[str]:
    mark = answer.mark
    if mark["verdict"] == "invalid-submission" and not mark["withheld"]:
        yield mark["message"]
    yield from mark["notes"]
    if earlier := mark["earlier_scores"]:
        scores = ", then ".join(f"{score:g}" for score in earlier)
        yield f"Judged again: {mark['problem']} scored {scores} before."

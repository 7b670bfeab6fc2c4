"""Whose mark each submission is: joining the download's names with the roster and its groups."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from ...errors import CannotJudge
from ..intake.layouts import CANVAS, MOODLE, is_same_name, letters
from ..intake.roster import Enrolled, Roster
from ..intake.students import Student
from .adjustments import Adjustment
from .store import Known

_BLIND = "Participant"
_NOT_ON_THE_ROSTER = "Not on the roster, or another row has this id: not in upload.csv."
_MAY_BE_A_GROUP = "If it is a group, list its members in adjustments.csv."


@dataclass
class Person:
    """Someone who gets a row."""

    student: Student  # names their page
    name: str  # with the LMS id, where two students share a name
    work: Student | None  # the name on the submission that they are marked on
    enrolled: Enrolled | None = None
    notes: list[str] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)

    @property
    def group(self) -> str:
        return self.work.name if self.work and self.work != self.student else ""


class People:
    def __init__(
        self,
        submitted: Mapping[Student, Known],
        present: Collection[Student],
        roster: Roster | None,
        adjustments: Sequence[Adjustment] = (),
    ) -> None:
        self.all = _joined(submitted, present, roster)
        shared = Counter(person.name for person in self.all)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        for person in self.all:
            student = person.student
            names = {person.name, student.name, student.lms_id}
            if shared[person.name] > 1 and student.lms_id:
                person.name = f"{person.name} ({student.lms_id})"
            for name in {name.lower() for name in (*names, person.name) if name}:
                self._by_name[name].append(person)
        self.all.sort(key=lambda it: (it.work is None, it.name.lower(), it.student.key))
        self._adjust(adjustments, roster)
        if roster and roster.layout == CANVAS:
            self._point_out_groups()

    def named(self, name: str, where: str) -> Person:
        """By the name or the id that grades.csv shows, which may have a ' before it."""
        found = self._by_name.get(name.lower()) or self._by_name.get(name.lower().lstrip("'"), [])
        exact = [person for person in found if person.name == name]
        found = exact or [person for person in found if person.enrolled] or found
        if len(found) == 1:
            return found[0]
        if found:
            choices = "; ".join(person.name for person in found[:5])
            raise CannotJudge(f"{where}: {name!r} could be any of: {choices}.")
        nearest = get_close_matches(name, [person.name for person in self.all], n=1)
        advice = f"Did you mean {nearest[0]!r}?" if nearest else "Is --roster missing?"
        raise CannotJudge(f"{where}: no student has the name or id {name!r}. {advice}")

    def _adjust(self, adjustments: Sequence[Adjustment], roster: Roster | None) -> None:
        handed_in = defaultdict(set)
        for person in self.all:
            if person.work:
                handed_in[letters(person.work.name)].add(person.work)
        groups: dict[str, list[Person]] = defaultdict(list)
        for adjustment in adjustments:
            person = self.named(adjustment.student, adjustment.where)
            for other in person.adjustments:
                if other.problem == adjustment.problem and _decides(other) and _decides(adjustment):
                    raise CannotJudge(f"{adjustment.where}: an earlier row sets this mark too.")
            person.adjustments.append(adjustment)
            if adjustment.group:
                groups[adjustment.group].append(person)
        explained = set()
        for group, members in groups.items():
            # Canvas names the files after the group, and other downloads after one member.
            works = {it.work for it in members if it.work} | handed_in[letters(group)]
            (work, *rivals) = works or [None]
            for member in members:
                if member.work is None and rivals:
                    member.notes.append(f"The group {group} has several submissions.")
                member.work = member.work or (None if rivals else work)
            if not rivals:
                explained.add(work)
        for person in self.all:
            if person.work and person.work in explained:
                person.notes = [] if person.enrolled or not roster else [_NOT_ON_THE_ROSTER]

    def _point_out_groups(self) -> None:
        """Canvas's gradebook does not say who is in which group."""
        groups = sorted(it.student.name for it in self.all if _MAY_BE_A_GROUP in "".join(it.notes))
        for person in self.all:
            if groups and person.work is None:
                person.notes.append(
                    "No submission has this student's id, but some look like a group's, such as "
                    f"{groups[0]}. If they are a member, give that group in adjustments.csv."
                )


def _decides(adjustment: Adjustment) -> bool:
    return adjustment.excused or adjustment.points is not None


def _joined(
    submitted: Mapping[Student, Known], present: Collection[Student], roster: Roster | None
) -> list[Person]:
    if roster is None:
        return [Person(student, student.name, student) for student in submitted]
    groups: dict[str, list[Enrolled]] = defaultdict(list)
    for enrolled in roster.students.values():
        if enrolled.group:
            groups[letters(enrolled.group)].append(enrolled)
    claims: dict[str, list[Person]] = defaultdict(list)
    refusals = {}
    for student, known in submitted.items():
        found = _claimants(student, known, roster, groups.get(letters(student.name), []))
        refusals[student] = found if isinstance(found, str) else _NOT_ON_THE_ROSTER
        for person in [] if isinstance(found, str) else found:
            claims[person.student.lms_id].append(person)
    people = []
    for id, enrolled in roster.students.items():
        # Someone who changed their name between two downloads may have two submissions.
        rivals = [person for person in claims[id] if person.work in present] or claims[id]
        if len(rivals) == 1:
            people += rivals
        else:
            notes = ["Several submissions could be this student's."] if rivals else []
            people.append(Person(Student(enrolled.name, id), enrolled.name, None, enrolled, notes))
    for student in submitted.keys() - {person.work for person in people}:
        people.append(Person(student, student.name, student, notes=[refusals[student]]))
    return people


def _claimants(
    student: Student, known: Known, roster: Roster, group: Sequence[Enrolled]
) -> list[Person] | str:
    """Those on the roster whose submission this is, or why that cannot be said."""
    # One LMS's ids would name other people in another.
    if known.layout != roster.layout:
        return _NOT_ON_THE_ROSTER
    if len({member.group for member in group}) > 1:
        group = [member for member in group if member.group.replace("_", " ") == student.name]
    if group:
        return [Person(Student(it.name, it.id), it.name, student, it) for it in group]
    if (enrolled := roster.students.get(student.lms_id)) is None:
        return _NOT_ON_THE_ROSTER
    person = Person(student, enrolled.name, student, enrolled)
    if is_same_name(student.name, enrolled.name):
        return [person]
    other = f"The files are named {student.name}, but their id is that of {enrolled.name}"
    if roster.layout == MOODLE:
        # A group's folder has the group's id, which may be some student's too.
        if student.name == _BLIND:
            return [person]
        return f"{other}, and no group on the roster has that name: not in upload.csv."
    if known.is_a_guess:
        return f"{other}, if it was read rightly: not in upload.csv. {_MAY_BE_A_GROUP}"
    person.notes.append(f"{other}. {_MAY_BE_A_GROUP}")
    return [person]

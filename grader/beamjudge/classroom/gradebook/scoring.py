"""From the judge's marks to points, by the instructor's settings and adjustments.

It works from stored reports, so no student's code runs.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from ...judging import marks
from ...judging.report import GroupResult
from ...pack import Entry
from .adjustments import Adjustment
from .history import moment
from .people import Person
from .records import Answer, Mark, StudentRecord
from .settings import Rubric, Settings


class Part(NamedTuple):
    """A student's result on one problem."""

    problem: str
    function: str
    out_of: float
    mark: Mark | None
    score: float | None  # None if it is withheld, excused or not handed in
    excused: bool = False
    changes: Sequence[str] = ()

    @property
    def points(self) -> float | None:
        return None if self.score is None else self.score * self.out_of


class Total(NamedTuple):
    parts: list[Part]
    out_of: float
    share: float | None
    excused: bool
    late: bool | None
    changes: list[str]  # those that concern no one problem
    withheld: list[str]  # the reasons

    @property
    def points(self) -> float | None:
        return None if self.share is None else self.share * self.out_of


class Scheme(NamedTuple):
    """How everyone is marked."""

    problems: Sequence[Entry]
    points: Mapping[str, float]
    settings: Settings

    def total(self, person: Person, record: StudentRecord | None) -> Total:
        parts = [self._part(entry, person.adjustments, record) for entry in self.problems]
        own = [adjustment for adjustment in person.adjustments if not adjustment.problem]
        counted = [part for part in parts if not part.excused]
        out_of = sum(self.points.values())
        late = self._is_late(person, record)
        share, changes, withheld = None, [], []
        override = next((it.points for it in own if it.points is not None), None)
        excused = any(adjustment.excused for adjustment in own) or not counted
        if excused:
            changes.append("Excused from the assignment.")
        elif override is not None:
            share = override / out_of
            changes.append(f"The instructor set the total to {shown(override)} points.")
        elif any(part.score is None for part in counted):
            withheld = [_why_none(part) for part in counted if part.score is None and record]
        else:
            share = sum(part.points or 0 for part in counted) / sum(it.out_of for it in counted)
            if late:
                share, change = self._with_lateness(share, own, record)
                if share is None:
                    withheld.append(change)
                elif change:
                    changes.append(change)
        if not late and any(adjustment.extension for adjustment in own):
            changes.append("Has an extension.")
        changes += [f"Comment: {adjustment.comment}" for adjustment in own if adjustment.comment]
        return Total(parts, out_of, share, excused, late, changes, list(dict.fromkeys(withheld)))

    def _part(
        self, entry: Entry, adjustments: Sequence[Adjustment], record: StudentRecord | None
    ) -> Part:
        answer = record.answers.get(entry.id) if record else None
        mark, out_of = answer.mark if answer else None, self.points[entry.id]
        score, changes, excused = None, list[str](), False
        if answer and not answer.mark["withheld"]:
            score, changes = _rescored(answer, entry, self.settings.rubrics[entry.id])
            if answer.tolerance:
                changes.append(f"Numbers were compared with a tolerance of {answer.tolerance:g}.")
        for adjustment in (it for it in adjustments if it.problem == entry.id):
            if adjustment.excused:
                score, excused = None, True
                changes.append("Excused. The other problems are scaled up to make the total.")
            elif adjustment.points is not None:
                before = "" if score is None else f", from {shown(score * out_of)}"
                score = adjustment.points / out_of
                changes.append(f"The instructor set {shown(adjustment.points)} points{before}.")
            if adjustment.comment:
                changes.append(f"Comment: {adjustment.comment}")
        return Part(entry.id, entry.problem.function, out_of, mark, score, excused, changes)

    def _is_late(self, person: Person, record: StudentRecord | None) -> bool | None:
        if record is None:
            return None
        if person.enrolled and person.enrolled.late is not None:
            return person.enrolled.late
        if record.late_on_roster is not None:
            return record.late_on_roster
        if self.settings.due and (handed_in := _time_handed_in(record)):
            return handed_in > self.settings.due
        said = [version.late for version in record.marked_versions if version.late is not None]
        return any(said) if said else None

    def _with_lateness(
        self, share: float, own: Sequence[Adjustment], record: StudentRecord | None
    ) -> tuple[float | None, str]:
        penalty = self.settings.late_penalty
        until = next((it.extension for it in reversed(own) if it.extension), False)
        if isinstance(until, datetime) and penalty:
            if (handed_in := _time_handed_in(record)) is None:
                return None, "Late, but the download gives no time. Write yes as the extension."
            until = handed_in <= until
        if until:
            return share, "Late, but has an extension, so there is no penalty."
        lost = shown(share * penalty * sum(self.points.values()))
        change = f"Late: {100 * penalty:g}% of the points are taken off ({lost})."
        return share * (1 - penalty), change if penalty else ""


def shown(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def _time_handed_in(record: StudentRecord | None) -> datetime | None:
    versions = record.marked_versions if record else []
    return max((moment(version.time) for version in versions if version.time), default=None)


def _why_none(part: Part) -> str:
    if part.mark:
        return str(part.mark["withheld"])
    return f"Not yet marked on {part.problem}: grade this student's download again."


def _rescored(answer: Answer, entry: Entry, rubric: Rubric) -> tuple[float, list[str]]:
    mark = answer.mark
    changes = [f"The group “{name}” does not count." for name in rubric.dropped]
    if rubric.is_reweighed:
        weights = ", ".join(f"{name} {100 * it:.3g}%" for name, it in rubric.weights.items())
        changes.append(f"The groups now weigh: {weights}.")
    groups = [
        GroupResult(it["name"], it["passed"], weight, explained=it.get("explained", False))
        for it in mark["groups"]
        if (weight := rubric.weights.get(it["name"], 0) if rubric.weights else it["weight"])
    ]
    failed = [group for group in groups if not group.passed]
    costs = {mistake["id"]: mistake["cost"] for mistake in mark["mistakes"]}
    repriced = {id: cost for id, cost in rubric.costs.items() if id in costs}
    if repriced and any(group.explained for group in failed):
        # The instructor's cost holds even where another way of counting would be kinder.
        changes += [f"The mistake {id} costs {100 * cost:g}%." for id, cost in repriced.items()]
        uncosted = {it.group for it in entry.mistakes if (costs | repriced).get(it.id, 0) is None}
        lost = sum(cost or 0 for cost in (costs | repriced).values())
        lost += sum(it.weight for it in failed if it.name in uncosted or not it.explained)
        return max(round(1 - lost, 10), 0.0), changes
    if not rubric.weights or mark["verdict"] == "accepted":
        return mark["score"], changes
    return marks.mark(groups, costs, bool(mark["line"]), answer.needs_float64).score, changes

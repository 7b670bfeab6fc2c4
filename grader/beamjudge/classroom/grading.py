"""Grading a class: hand-ins into the store, and whatever is out of date through the pool."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from ..errors import CannotJudge
from ..pack import Entry, open_pack
from .gradebook import history
from .gradebook.records import Answer, StudentRecord
from .gradebook.settings import Settings
from .gradebook.store import Store
from .intake.layouts import MOODLE
from .intake.student_files import Work
from .intake.students import Handin, Student
from .marking.answers import latest_answers, unjudged
from .marking.guard import Guard
from .marking.marker import Marker
from .marking.pool import Pool
from .marking.scratch_folder import clear_abandoned
from .problems import pack_files, packs_of

_FAILED = "The judge failed, so there is no mark:"
_NOT_KEPT = (
    "The mark for {} was made by an earlier version of beamjudge, which kept no files. "
    "To judge it by today's rules, grade the download that held it again."
)


class Received(NamedTuple):
    present: set[Student]
    superseded: set[Student]  # whose later hand-ins still count
    misread: list[Student]  # rows of an earlier run, whose files now belong to others


def receive_class(handins: Sequence[Handin], layout: str, folder: str, store: Store) -> Received:
    by_id = defaultdict(list)
    for student, known in store.students.items():
        # In Moodle, a group and a student can have the same id.
        if student.lms_id and known.layout == layout != MOODLE and not known.is_a_guess:
            by_id[student.lms_id].append(student)
    is_latest = {}
    for handin in handins:
        student = handin.student
        if student not in store.students and len(by_id[student.lms_id]) == 1:
            # They have changed their name.
            student = student if handin.is_a_guess else by_id[student.lms_id][0]
        record = store.get(student) if student in store.students else StudentRecord(student, layout)
        is_latest[student] = history.receive(record, handin, folder, store)
        if handin.origins:
            record.is_a_guess = handin.is_a_guess
            # Canvas takes feedback only for a file of the latest submission.
            numbered = filter(None, [handin.attachment, record.attachment])
            record.attachment = max(numbered, key=lambda it: it[0], default=None)
        store.save(record)
    names = {name for handin in handins for name in handin.origins}
    misread = [
        student
        for student, known in store.students.items()
        if student not in is_latest and known.origins and known.origins <= names
        if all(version.origins for version in store.get(student).versions)
    ]
    for student in misread:
        store.forget(student)
    return Received(set(is_latest), {it for it in is_latest if not is_latest[it]}, misread)


class _Task(NamedTuple):
    student: Student
    problems: Sequence[str]
    works: Mapping[int, Work]


@dataclass(frozen=True)
class _Setup:
    """All that a pool process needs in order to mark students."""

    packs: Mapping[str, Path]  # by problem
    tolerances: Mapping[str, float | None]
    seed: int
    guard: Guard

    @contextmanager
    def __call__(self) -> Iterator[Callable[[_Task], dict[str, Answer]]]:
        problems = [open_pack(root)[id] for id, root in self.packs.items()]
        marker = Marker(problems, self.seed, self.guard, self.tolerances)

        def grade(task: _Task) -> dict[str, Answer]:
            try:
                return latest_answers(marker, task.works, task.problems)
            except CannotJudge as error:
                return self.failed(task, str(error))
            except Exception as error:
                return self.failed(task, f"{type(error).__name__}: {error}")

        yield grade

    def failed(self, task: _Task, cause: str) -> dict[str, Answer]:
        """A fault of the judge is not a mark of zero, and the next run tries again."""
        message = f"{_FAILED} {cause[:300]}"
        answers = {problem: unjudged(problem, self.seed, message) for problem in task.problems}
        for answer in answers.values():
            answer.version = max(task.works, default=-1)
        return answers


@dataclass
class Grading:
    problems: Sequence[Entry]
    settings: Settings
    seed: int
    guard: Guard
    store: Store

    def __post_init__(self) -> None:
        self._rules = _digest_of_rules(self.problems, self.guard)
        self._tolerances = {id: rubric.tolerance for id, rubric in self.settings.rubrics.items()}

    def run(
        self, forced: Collection[Student], pool: Pool, done: Callable[[Student, bool], object]
    ) -> Counter[str]:
        """Counts the students who were `judged`, `kept` as they were, or `changed` in mark.

        `done` is told of each student, and whether they were judged.
        """
        packs = {entry.id: entry.pack.root for entry in self.problems}
        setup = _Setup(packs, self._tolerances, self.seed, self.guard)
        functions = [entry.problem.function for entry in self.problems]
        counts: Counter[str] = Counter()

        def finish(task: _Task, answers: dict[str, Answer]) -> None:
            counts["judged"] += 1
            counts["changed"] += self._save(task.student, answers)
            done(task.student, True)

        def tasks() -> Iterator[_Task]:
            for student in list(self.store.students):
                record = self.store.get(student)
                due = [id for id in packs if student in forced or self._is_stale(record, id)]
                has_files = any(version.files is not None for version in record.versions)
                if not (due and has_files):
                    if not has_files:
                        self._save(student, {})
                    counts["kept"] += 1
                    done(student, False)
                    continue
                try:
                    yield _Task(student, due, history.works(record, self.store, functions))
                except CannotJudge as error:
                    task = _Task(student, due, {})
                    finish(task, setup.failed(task, str(error)))

        with ExitStack() as stack:
            stack.callback(clear_abandoned)
            stack.callback(pool.close)
            for task, answers in pool.run_all(setup, tasks()):
                finish(task, answers or setup.failed(task, "its process ended"))
        return counts

    def _basis(self, record: StudentRecord) -> str:
        versions = [(it.fingerprint, it.files is None) for it in record.versions]
        return hashlib.sha256(repr((self._rules, versions)).encode()).hexdigest()[:20]

    def _is_stale(self, record: StudentRecord, problem: str) -> bool:
        answer, tolerance = record.answers.get(problem), self._tolerances[problem]
        if answer is None or answer.basis != self._basis(record):
            return True
        is_looser = (tolerance or 0) > (answer.tolerance or 0)
        still_passes = is_looser and answer.mark["verdict"] == "accepted"
        return answer.tolerance != tolerance and not still_passes

    def _save(self, student: Student, answers: Mapping[str, Answer]) -> bool:
        """Keeps each score that is being replaced beside the new one. True if there is any."""
        record, changed = self.store.get(student), False
        for problem, answer in answers.items():
            old, mark = record.answers.get(problem), answer.mark
            has_no_files = old and record.versions[old.version].files is None
            if old and has_no_files and old.is_an_attempt and not answer.is_an_attempt:
                # Nothing newer answers it. If the judge failed, that is not known yet.
                failure = mark["withheld"] if mark["score"] is None else None
                if failure or (old.mark["withheld"] or "").startswith(_FAILED):
                    old.mark["withheld"] = failure
                old.basis = "" if failure else self._basis(record)
                continue
            mark["earlier_scores"] = list(old.mark["earlier_scores"] if old else ())
            if old and not old.mark["withheld"] and old.mark["score"] != mark["score"]:
                mark["earlier_scores"].append(old.mark["score"])
                changed = True
            if mark["score"] is not None:
                answer.basis, answer.tolerance = self._basis(record), self._tolerances[problem]
            record.answers[problem] = answer
        for problem, answer in record.answers.items():
            notes, note = answer.mark["notes"], _NOT_KEPT.format(problem)
            if record.versions[answer.version].files is None and note not in notes:
                notes.append(note)
        self.store.save(record)
        return changed


def _digest_of_rules(problems: Sequence[Entry], guard: Guard) -> str:
    """Changes when an instructor mends a problem, or upgrades, so that all are judged again."""
    ids = sorted(entry.id for entry in problems)
    digest = hashlib.sha256(repr((version("beamjudge"), ids, guard == Guard())).encode())
    for pack in sorted(packs_of(problems), key=lambda pack: pack.ids):
        for path in pack_files(pack):
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]

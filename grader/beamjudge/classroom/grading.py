"""Grading a class: every student's work through the pool and into the store."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from ..pack import Entry, open_pack
from ..render.data import report_data
from .intake.student_files import Work, read_work
from .intake.students import Handin, Student
from .marking.guard import Guard
from .marking.marker import Marked, Marker
from .marking.pool import run_all
from .marking.scratch_folder import clear_abandoned
from .output.exports import write_page
from .output.pages import feedback_page
from .problems import pack_files, packs_of
from .store import JUDGE_ERROR, Mark, Store, StudentRecord


class _Task(NamedTuple):
    student: Student
    late: bool | None
    fingerprint: str
    work: Work


@dataclass(frozen=True)
class _Setup:
    """All that a pool process needs in order to mark students."""

    packs: Mapping[str, Path]  # by problem
    seed: int
    guard: Guard

    @contextmanager
    def __call__(self) -> Iterator[Callable[[_Task], StudentRecord]]:
        problems = [open_pack(root)[id] for id, root in self.packs.items()]
        marker = Marker(problems, self.seed, self.guard)

        def grade(task: _Task) -> StudentRecord:
            try:
                marked = marker.mark(task.work)
                marks = [_as_mark(each) for each in marked]
                page = feedback_page(task.student, marked)
            except Exception as error:
                return self.unjudged(task, f"{type(error).__name__}: {error}")
            return StudentRecord(task.student, task.late, task.fingerprint, marks, page)

        yield grade

    def unjudged(self, task: _Task, cause: str) -> StudentRecord:
        """A fault of the judge is not a mark of zero, and the next run tries again."""
        message = f"The judge failed, so there is no mark: {cause[:300]}"
        marks: list[Mark] = [
            {"problem": problem, "verdict": JUDGE_ERROR, "score": None, "cases": 0}
            | {"seed": self.seed, "message": message, "groups": [], "mistake": None}
            | {"counterexample": None, "file": "", "notes": [message], "copy_of_reference": False}
            for problem in self.packs
        ]
        return StudentRecord(task.student, task.late, "", marks, feedback_page(task.student, []))


def grade_class(
    handins: Sequence[Handin],
    problems: Sequence[Entry],
    store: Store,
    guard: Guard,
    out: Path,
    jobs: int,
    advance: Callable[[], object],
) -> Counter[str]:
    """Counts the students who were `judged`, `kept` as they were, or `changed` in mark."""
    setup = _Setup({entry.id: entry.pack.root for entry in problems}, store.seed, guard)
    rules = _digest_of_rules(problems, guard)
    counts: Counter[str] = Counter()

    def tasks() -> Iterator[_Task]:
        for handin in handins:
            work = read_work(handin)
            fingerprint = f"{rules} {handin.late} {work.fingerprint()}"
            if store.fingerprint(handin.student) == fingerprint:
                counts["kept"] += 1
                advance()
            else:
                yield _Task(handin.student, handin.late, fingerprint, work)

    with ExitStack() as stack:
        stack.callback(clear_abandoned)
        results = stack.enter_context(closing(run_all(setup, tasks(), jobs)))
        for task, result in results:
            record = result or setup.unjudged(task, "its process ended")
            counts["judged"] += 1
            counts["changed"] += _note_earlier_scores(record, store.get(task.student))
            store.save(record)
            write_page(out, record)
            advance()
    return counts


def _as_mark(marked: Marked) -> Mark:
    return report_data(marked.report) | {
        "file": marked.file,
        "notes": list(marked.notes),
        "copy_of_reference": marked.copy_of_reference,
    }


def _note_earlier_scores(record: StudentRecord, earlier: StudentRecord | None) -> bool:
    """Keeps each score that is being replaced beside the new one. True if there is any."""
    before = {mark["problem"]: mark for mark in earlier.marks} if earlier else {}
    changed = False
    for mark in record.marks:
        old = before.get(mark["problem"], {})
        mark["earlier_scores"] = list(old.get("earlier_scores", ()))
        if old.get("score") not in (None, mark["score"]):
            mark["earlier_scores"].append(old["score"])
            changed = True
    return changed


def _digest_of_rules(problems: Sequence[Entry], guard: Guard) -> str:
    """Changes when an instructor mends a problem, or upgrades, so that all are judged again."""
    ids = [entry.id for entry in problems]
    digest = hashlib.sha256(repr((version("beamjudge"), ids, guard == Guard())).encode())
    for pack in packs_of(problems):
        for path in pack_files(pack):
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]

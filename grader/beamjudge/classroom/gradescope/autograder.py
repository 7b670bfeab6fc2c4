"""What `run_autograder` runs, as root, in Gradescope's container."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import CannotJudge
from ...files import replacing
from ...pack import open_pack
from ...render.text import report_text
from ...render.words import printable
from ...runner.confine import NOBODY
from ..intake.listing import in_folder
from ..intake.student_files import read_work
from ..intake.students import Handin, Student
from ..marking.guard import CannotConfine, Guard, landlock, prove, seccomp
from ..marking.marker import Marked, Marker
from .archive import SETTINGS, Assignment


def run(root: Path) -> None:
    source, results = root / "source", root / "results"
    results.mkdir(exist_ok=True)
    # Students' code runs as another user, which must be able to read the copy of its files.
    os.umask(0o022)
    assignment = Assignment(**json.loads((source / SETTINGS).read_bytes()))
    # Whoever can write to a folder can swap the folders inside it.
    root.chmod(0o755)
    guard = _guard([source, results])
    entries = in_folder(root / "submission", shared=False)
    files = {entry.path: entry for entry in entries if not entry.is_folder}
    problems = [open_pack(source / pack)[id] for id, pack in assignment.problems.items()]
    marker = Marker(problems, assignment.seed, guard)
    marked = marker.mark(read_work(Handin(Student(""), None, files)))
    for each in marked:
        if package := each.report.missing_package:
            print(
                f"{each.report.problem} is not marked: it needs the package {package!r}. "
                "To allow that, make the zip again with --package and the same --seed."
            )
        if each.copy_of_reference:
            print(f"The answer to {each.report.problem} is a copy of the reference solution.")
    document = {
        "visibility": assignment.visibility,
        "stdout_visibility": "hidden",
        "tests": [test for each in marked for test in _tests(each, assignment)],
    }
    with replacing(results / "results.json") as partial:
        partial.write_text(json.dumps(document, allow_nan=False), encoding="ascii")


def _guard(private: Sequence[Path]) -> Guard:
    """Another user always, and each kernel guard that this container offers."""
    if os.geteuid() != 0:
        raise CannotJudge("run_autograder must start as root, to run submissions as another user.")
    for folder in private:
        os.chown(folder, 0, 0)
        folder.chmod(0o700)
    guard = Guard(user=NOBODY)
    prove(guard, private)
    with suppress(CannotConfine):
        guard = prove(replace(guard, syscalls=seccomp()), private)
    with suppress(CannotConfine):
        guard = prove(replace(guard, readable=landlock(private)), private)
    print(f"Guards: user nobody, seccomp {_on(guard.syscalls)}, Landlock {_on(guard.readable)}.")
    return guard


def _on(guard: object) -> str:
    return "on" if guard else "not available"


def _why_not_marked(marked: Marked) -> str:
    """It gives no score away, since it is shown even in an exam."""
    if package := marked.report.missing_package:
        return (
            f"This code needs the package {package}, which is not installed here, so it was "
            "not judged. Submit it without that package, or ask your instructor to add it."
        )
    if marked.doubt:
        return (
            f"It is unclear which file answers this problem: {', '.join(marked.paths)}. "
            "Submit again, with one file for each problem, named after it."
        )
    return ""


def _tests(marked: Marked, assignment: Assignment) -> Iterator[dict[str, Any]]:
    report = marked.feedback
    if reason := _why_not_marked(marked):
        # Always visible: the student can only mend this, or ask, if they are told in time.
        yield {
            "name": f"{report.problem}: not marked",
            "status": "failed",
            "score": 0,
            "max_score": assignment.points[report.problem],
            "output": printable(reason),
            "output_format": "text",
            "visibility": "visible",
        }
        return
    file = [f"Marked from {marked.file}."] if marked.file else []
    notes = [note for note in marked.notes if note != report.message]
    common = {"output_format": "text", "visibility": assignment.visibility}
    yield common | {
        "name": f"{report.problem}: {report.verdict.replace('-', ' ')}",
        "status": "passed" if report.accepted else "failed",
        "score": 0,
        "max_score": 0,
        "output": printable("\n".join([*file, *notes, report_text(report, colour=False)])),
    }
    for group in report.groups:
        points = round(assignment.points[report.problem] * group.weight, 6)
        yield common | {
            "name": f"{report.problem}: {group.name}",
            "status": "passed" if group.passed else "failed",
            "score": points if group.passed else 0,
            "max_score": points,
            "output": "" if group.reached else "The run ended before this group was decided.",
        }
    by_groups = sum(group.weight for group in report.groups if group.passed)
    if given_back := round(assignment.points[report.problem] * (report.score - by_groups), 6):
        yield common | {
            "name": f"{report.problem}: points given back",
            "status": "passed",
            "score": given_back,
            "max_score": 0,
            "output": "A slip costs once, however many groups it spoils.",
        }


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]).resolve())
    except CannotJudge as error:
        # No results file: Gradescope then reports a failed autograder, not a mark of zero.
        sys.exit(f"beamjudge: {error}")

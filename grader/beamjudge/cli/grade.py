"""`beamjudge grade`."""

import os
import signal
from collections.abc import Sequence
from pathlib import Path

import click

from ..classroom.grading import grade_class
from ..classroom.intake.download import Intake
from ..classroom.intake.roster import read_roster
from ..classroom.marking.guard import CannotConfine, Guard, confinement
from ..classroom.output import exports
from ..classroom.output.rows import Overview, Sheet
from ..classroom.output.summary import summary_lines
from ..classroom.store import open_store
from ..errors import CannotJudge
from ..pack import Entry, Pack
from ..render.words import printable
from .assignment import assignment_options, chosen_problems
from .progress import grading_progress


@click.command("grade")
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@assignment_options
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for marks and feedback. Giving it again carries on.",
)
@click.option(
    "--roster",
    "roster_path",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Canvas gradebook export or a Moodle grading worksheet, to fill in as upload.csv.",
)
@click.option("--column", metavar="TITLE", help="The assignment, if the Canvas roster has several.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Students at once. By default, one a core.",
)
@click.option(
    "--unconfined",
    is_flag=True,
    help="Run submissions with all your rights. Only for a machine that you can throw away.",
)
def command(
    submissions: Path,
    names: tuple[str, ...],
    out: Path,
    seed: int | None,
    roster_path: Path | None,
    column: str | None,
    jobs: int | None,
    unconfined: bool,
    pack: Pack,
) -> None:
    """Grade a class.

    SUBMISSIONS is a folder or zip with a file or folder for each student.

    Canvas and Moodle downloads are read as they come. Exits 0 when every student has a row.
    """
    problems = chosen_problems(pack, names)
    if out.resolve() == submissions.resolve():
        raise CannotJudge("--out must not be the submissions folder itself.")
    if column and not roster_path:
        raise click.UsageError("--column needs --roster.")
    roster = read_roster(roster_path, column) if roster_path else None
    own_files = [out, roster_path] if roster_path else [out]
    guard = Guard() if unconfined else _confined(problems, [submissions, *own_files])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Intake(submissions, problems, own_files, _say).open() as handins:
        if roster:
            roster.require_any(handins)
        exports.prepare(out)
        with open_store(out, [entry.id for entry in problems], seed) as store:
            with grading_progress(len(handins)) as step:
                counts = grade_class(handins, problems, store, guard, out, jobs or _cores(), step)
            sheet = Sheet(store, {handin.student for handin in handins}, roster)
            overview = Overview(sheet)
            earlier = exports.export(out, sheet, overview)
    for line in summary_lines(sheet, overview, counts, out, earlier):
        _say(line)


def _say(line: str) -> None:
    click.echo(printable(line))


def _confined(problems: Sequence[Entry], hidden: list[Path]) -> Guard:
    try:
        return confinement(problems, hidden)
    except CannotConfine as error:
        raise CannotJudge(
            f"Cannot confine students' code here: {error}.\n"
            "Grade on Linux 5.13 or later with Landlock and libseccomp (a virtual machine will "
            "do), or use `beamjudge gradescope`.\n"
            "--unconfined goes ahead anyway, and lets submissions do all that you can."
        ) from error


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

"""`beamjudge grade`."""

import signal
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from ..classroom.gradebook.adjustments import read_adjustments
from ..classroom.gradebook.people import People
from ..classroom.gradebook.records import Run
from ..classroom.gradebook.scoring import Scheme
from ..classroom.gradebook.settings import read_settings
from ..classroom.gradebook.store import FILE_NAME, Store, new_seed, open_store
from ..classroom.grading import Grading, Received, receive_class
from ..classroom.intake.download import Download, Intake
from ..classroom.intake.layouts import LAYOUTS, MOODLE, PLAIN, letters
from ..classroom.intake.roster import Roster, read_roster
from ..classroom.intake.students import Student
from ..classroom.marking.guard import CannotConfine, Guard, confinement
from ..classroom.marking.pool import Pool
from ..classroom.output import exports
from ..classroom.output.overview import Overview
from ..classroom.output.rows import Sheet
from ..classroom.output.summary import summary_lines
from ..errors import CannotJudge
from ..pack import Entry, Pack, builtin_root, open_pack
from ..render.words import printable
from ..runner.system import cores
from .assignment import DEFAULT_POINTS, assignment_options, chosen_problems
from .progress import grading_progress

_EVERYONE = "all"


@click.command("grade")
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@assignment_options(required=False)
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
    "--layout",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    help="How the names in SUBMISSIONS say whose they are. By default, the one that they fit.",
)
@click.option(
    "--student",
    metavar="WHO",
    help="Add SUBMISSIONS, such as an emailed file, to the work of this student: a name or an id.",
)
@click.option(
    "--regrade",
    multiple=True,
    metavar="WHO",
    help=f"Judge this student again, or `{_EVERYONE}`, though nothing has changed.",
)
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
    submissions: Path | None,
    names: tuple[str, ...],
    out: Path,
    seed: int | None,
    roster_path: Path | None,
    column: str | None,
    layout: str | None,
    student: str | None,
    regrade: tuple[str, ...],
    jobs: int | None,
    unconfined: bool,
    pack: Pack,
) -> None:
    """Grade a class.

    SUBMISSIONS is a folder or zip with a file or folder for each student. Downloads from Canvas,
    Moodle, Blackboard, Brightspace and Gradescope are read as they come.

    After the first run, SUBMISSIONS and --problem may be left out. Exits 0 when every student has
    a row.
    """
    if submissions and out.resolve() == submissions.resolve():
        raise CannotJudge("--out must not be the submissions folder itself.")
    if column and not roster_path:
        raise click.UsageError("--column needs --roster.")
    if (student or layout) and not submissions:
        raise click.UsageError("--student and --layout need SUBMISSIONS.")
    roster = read_roster(roster_path, column) if roster_path else None
    own_files = [out, roster_path] if roster_path else [out]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        pool = stack.enter_context(Pool(jobs or cores()))
        # A new folder is made only once nothing else can be wrong.
        store = stack.enter_context(open_store(out, _say)) if (out / FILE_NAME).exists() else None
        earlier = store.run if store else None
        if not (earlier and earlier.points) and not (submissions and names):
            raise click.UsageError(f"{out} holds no marks yet: give SUBMISSIONS and --problem.")
        if earlier and not names:
            names = tuple(earlier.points)
            if earlier.pack and pack.root == builtin_root():
                pack = open_pack(earlier.pack)
        chosen = chosen_problems(pack, names)
        problems, run = list(chosen), _settled(out, earlier, chosen, seed)
        run.pack = "" if pack.root == builtin_root() else str(pack.root)
        points = {id: worth or DEFAULT_POINTS for id, worth in run.points.items()}
        scheme = Scheme(problems, points, read_settings(out, problems))
        adjustments = read_adjustments(out, points)
        hidden = [*own_files, submissions] if submissions else own_files
        guard = Guard() if unconfined else _confined(problems, hidden)

        download = Download(PLAIN, [])
        if submissions:
            known, graded = _known(store, roster), store.students if store else ()
            intake = Intake(submissions, problems, own_files, _say, layout, known, graded)
            if student:
                people = People(store.students if store else {}, (), roster, adjustments)
                download = _attached(intake, people, student, store, roster)
            else:
                download = stack.enter_context(intake.open())
                _check_whose(download, intake, store, roster)
        exports.prepare(out, problems)
        store = store or stack.enter_context(open_store(out, _say))
        store.save_run(run)
        received = _received(download, submissions, store, out)

        people = People(store.students, received.present, roster, adjustments)
        named = {people.named(who, "--regrade").work for who in regrade if who != _EVERYONE}
        forced = {each for each in store.students if each in named or _EVERYONE in regrade}
        present = received.present if submissions and not student else store.students
        sheet = Sheet(store, run, scheme, people, present, roster)
        with grading_progress(len(store.students)) as step:

            def done(work: Student, was_judged: bool) -> None:
                if was_judged:
                    exports.write_pages(out, sheet.rows_of(work))
                step()

            grading = Grading(problems, scheme.settings, run.seed, guard, store)
            counts = grading.run(forced, pool, done)
        overview = Overview(sheet)
        # Before upload.csv exists, or a later roster could hold marks that are not known as ours.
        sheet.remember(overview.uploaded)
        replaced = exports.export(out, sheet, overview)
    for line in summary_lines(sheet, overview, counts, out, replaced):
        _say(line)


def _settled(
    out: Path, earlier: Run | None, chosen: Mapping[Entry, float | None], seed: int | None
) -> Run:
    """This run's seed and points. What is not given is as it was."""
    if earlier is None or not earlier.points:
        earlier = Run(new_seed() if seed is None else seed, {})
    if seed not in (None, earlier.seed):
        raise CannotJudge(
            f"{out} holds marks made with another seed. "
            "Leave out --seed to carry on there, or choose another --out."
        )
    points = {entry.id: given or earlier.points.get(entry.id) for entry, given in chosen.items()}
    if dropped := [problem for problem in earlier.points if problem not in points]:
        raise CannotJudge(
            f"{out} holds marks for {', '.join(dropped)}, which this run would lose. "
            "Give that --problem too, or choose another --out."
        )
    if any(points.values()) and (unpriced := [id for id in points if not points[id]]):
        raise click.UsageError(f"Give points to every problem or none: {unpriced[0]}=POINTS.")
    return Run(earlier.seed, points, uploaded=earlier.uploaded)


def _known(store: Store | None, roster: Roster | None) -> dict[str, str]:
    sure = [it for it, known in store.students.items() if not known.is_a_guess] if store else []
    enrolled = {id: it.name for id, it in roster.students.items()} if roster else {}
    return {it.lms_id: it.name for it in sure if it.lms_id} | enrolled


def _attached(
    intake: Intake, people: People, who: str, store: Store | None, roster: Roster | None
) -> Download:
    person = people.named(who, "--student")
    owner = person.work or person.student
    _say(f"Adding {intake.source.name} to the work of {person.group or person.name}.")
    if store and owner in store.students:
        return Download(store.students[owner].layout, [intake.all_of_it_for(owner)])
    return Download(roster.layout if roster else PLAIN, [intake.all_of_it_for(owner)])


def _check_whose(
    download: Download, intake: Intake, store: Store | None, roster: Roster | None
) -> None:
    students = {handin.student for handin in download.handins}
    _say(
        f"Layout: {download.layout}. Submissions: {len(students)}. If that is wrong, use --layout."
    )
    is_new = store and store.students and students.isdisjoint(store.students)
    if is_new and students <= {Student(entry.stem) for entry in intake.problems}:
        raise CannotJudge(f"Whose is {intake.source.name}? Say so with --student.")
    if roster is None:
        return
    groups = {letters(it.group) for it in roster.students.values() if roster.layout == MOODLE}
    if download.layout != roster.layout or not any(
        it.lms_id in roster.students or letters(it.name) in groups for it in students
    ):
        raise CannotJudge(
            "No student in these submissions is on the roster. It goes by the ids in the names of "
            f"a {roster.lms} download, so both must be of the same assignment. For one student's "
            "own file, use --student."
        )


def _received(download: Download, submissions: Path | None, store: Store, out: Path) -> Received:
    is_editable = submissions and submissions.suffix.lower() != ".zip"
    folder = str(submissions.resolve()) if submissions and is_editable else ""
    received = receive_class(download.handins, download.layout, folder, store)
    for student in received.misread:
        exports.remove_page(out, student)
        _say(f"Removed the row of {student.name}, whose files are now read as someone else's.")
    if received.superseded:
        _say(f"Students whose later hand-ins still count: {len(received.superseded)}")
    return received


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

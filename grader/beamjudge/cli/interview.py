"""`beamjudge interview`."""

import click

from ..pack import Pack
from ..practice.interview import record
from ..practice.interview.choosing import choose
from ..practice.interview.dialogue import Dialogue
from ..runner.host.hosts import warm_up
from ..workspace import Workspace
from .options import named_problem, pack_option


@click.command("interview")
@click.argument("problem", required=False)
@click.option("--difficulty", metavar="LEVEL", help="Pick among easy, medium or hard problems.")
@click.option("--minutes", type=click.IntRange(min=1), help="Set another target time.")
@click.option("--new", is_flag=True, help="Start afresh, even if an interview is unfinished.")
@pack_option
def command(
    problem: str | None, difficulty: str | None, minutes: int | None, new: bool, pack: Pack
) -> None:
    """Rehearse a timed interview, or resume one.

    With no PROBLEM, it carries on with the interview that you left, or else picks the first problem
    that you have not solved, short path first.
    """
    warm_up()
    workspace = Workspace.around()
    named = named_problem(pack, problem) if problem else None
    afresh = new or minutes or (difficulty and not named)
    if not afresh and (folder := record.unfinished(workspace, named.id if named else None)):
        entry = pack[record.problem_of(folder)]
    else:
        entry = named or choose(pack, workspace, difficulty)
        folder = record.begin(workspace, entry, minutes or entry.about.minutes)
    with record.held(folder):
        Dialogue(entry, folder, workspace).hold()

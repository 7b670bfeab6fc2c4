"""`beamjudge interview`."""

import click

from ..errors import CannotJudge
from ..pack import Entry, Pack
from ..practice.interview import folders
from ..practice.interview.choosing import choose, choose_round
from ..practice.interview.dialogue import Dialogue
from ..practice.interview.interviewer import new_interview
from ..practice.interview.rounds import Round, open_round, round_ids
from ..practice.terminal import held
from ..runner.host.hosts import warm_up
from ..workspace import Workspace
from .options import named_problem, pack_option


@click.command("interview")
@click.argument("name", metavar="[PROBLEM | ROUND]", required=False)
@click.option("--round", "in_parts", is_flag=True, help="Pick a round: an interview in parts.")
@click.option("--difficulty", metavar="LEVEL", help="Pick among easy, medium or hard problems.")
@click.option("--minutes", type=click.IntRange(1, 10**6), help="Set another target time.")
@click.option("--new", is_flag=True, help="Start afresh, even if an interview is unfinished.")
@pack_option
def command(
    name: str | None,
    in_parts: bool,
    difficulty: str | None,
    minutes: int | None,
    new: bool,
    pack: Pack,
) -> None:
    """Rehearse a timed interview, or resume one.

    With no name, it carries on with the interview that you left, or else picks the first problem
    that you have not solved, short path first. `beamjudge list` shows the rounds.
    """
    if in_parts and difficulty:
        raise click.UsageError("--difficulty picks a single problem, so it cannot go with --round.")
    warm_up()
    workspace = Workspace.around()
    subject = _named(pack, name, in_parts) if name else None
    afresh = new or minutes or (difficulty and not subject)
    folder = None if afresh else folders.unfinished(workspace, subject.id if subject else None)
    if not folder or (in_parts and not folders.read(folder)[0].is_round):
        solved = workspace.solved(pack)
        if not subject:
            subject = choose_round(pack, solved) if in_parts else choose(pack, solved, difficulty)
        folder = folders.begin(workspace, new_interview(subject, minutes))
    refusal = "That interview is open in another terminal. Leave it there, or add --new."
    with held(folder / ".lock", refusal):
        Dialogue(pack, folder, workspace).hold()


def _named(pack: Pack, name: str, must_be_a_round: bool) -> Entry | Round:
    rounds = round_ids(pack)
    if name in rounds:
        return open_round(pack, name)
    choices = f"The rounds are: {', '.join(rounds)}." if rounds else "This pack has no rounds."
    if must_be_a_round:
        raise CannotJudge(f"There is no round called {name!r}. {choices}")
    try:
        return named_problem(pack, name)
    except CannotJudge as error:
        raise CannotJudge(f"{error} {choices}" if rounds else str(error)) from None

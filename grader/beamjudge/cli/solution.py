"""`beamjudge solution`."""

import sys
from pathlib import Path

import click

from ..errors import CannotJudge
from ..pack import Entry, Pack
from ..render.words import printable
from ..workspace import Workspace
from .options import named_problem, pack_option


@click.command("solution")
@click.argument("problem")
@click.option("--mine", is_flag=True, help="Print your own latest accepted solution instead.")
@pack_option
def command(problem: str, mine: bool, pack: Pack) -> None:
    """Print the reference solution, or your own: a runnable file when piped."""
    entry = named_problem(pack, problem)
    source = entry.text(_latest_kept(entry) if mine else entry.reference_path)
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.syntax import Syntax

        # Long lines are left for the terminal to wrap, so that a copy of them still runs.
        coloured = Syntax("", "python", theme="ansi_dark").highlight(source)
        Console().print(coloured, soft_wrap=True, end="")
    else:
        # Bytes, because Python source is UTF-8 whatever the console's encoding.
        click.echo(source.encode(), nl=False)


def _latest_kept(entry: Entry) -> Path:
    kept = Workspace.around().kept(entry)
    if not kept:
        raise CannotJudge(
            f"No solution of yours to {entry.id} is kept in this workspace. "
            "One is kept each time that `check` or an interview accepts it."
        )
    if len(kept) > 1:
        click.echo(printable(f"This is the latest of {len(kept)} in {kept[0].parent}"), err=True)
    return kept[0]

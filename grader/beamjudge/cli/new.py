"""`beamjudge new`."""

import os
from pathlib import Path

import click

from ..errors import CannotJudge
from ..files import write_missing
from ..pack import open_pack
from ..packs.new_problem import new_problem_files
from ..paths import for_shell
from ..render.words import printable


@click.command("new")
@click.argument("id")
@click.option(
    "--pack",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The pack to add it to. It is made if it does not exist.",
)
@click.option(
    "--from",
    "original",
    metavar="PROBLEM",
    help="Copy this built-in problem, with its cases and mistakes, to change into a variant.",
)
@click.pass_obj
def command(outer_folder: Path | None, id: str, folder: Path | None, original: str | None) -> None:
    """Write a new problem that already verifies, for you to change."""
    if (folder := folder or outer_folder) is None:
        raise click.UsageError("Give --pack DIR: the folder of your own problems.")
    files = new_problem_files(id, open_pack()[original] if original else None)
    for name, text in files.items():
        # Files that a stopped run of this command wrote are no obstacle.
        if os.path.lexists(path := folder / name) and path.read_bytes() != text.encode():
            raise CannotJudge(f"{path} already exists. Choose another id.")
    for name, text in files.items():
        write_missing((folder / name).parent, {Path(name).name: text.encode()})
    *_, reference = files
    click.echo(printable(f"Wrote {folder / 'problems' / id} and {folder / reference}."))
    click.echo("Change the spec, both solutions and the cases. Then test them:")
    click.echo(printable(f"  beamjudge verify {id} --pack {for_shell(folder)}"))

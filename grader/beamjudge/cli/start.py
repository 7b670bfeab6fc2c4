"""`beamjudge start`."""

import json
import shutil
from pathlib import Path

import click

from ..files import write_missing
from ..pack import Pack
from ..paths import for_shell
from ..render.words import printable
from ..workspace import Workspace
from .options import pack_option

_HANDOUT_USE = """Give students the whole folder. They need no beamjudge.
They read NAME.md, write NAME.py, and try it with: python NAME_examples.py"""


@click.command("start")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option("--handout", is_flag=True, help="Write only what students may have of the pack.")
@click.option(
    "--problem",
    "names",
    multiple=True,
    metavar="ID",
    help="With --handout: only this problem, from --pack or else built in. Repeat it for several.",
)
@click.option("--notebook", is_flag=True, help="With --handout: add a notebook to work in.")
@pack_option
def command(
    folder: Path, handout: bool, names: tuple[str, ...], notebook: bool, pack: Pack
) -> None:
    """Make a workspace of starters and notebooks. It never overwrites a file."""
    if (names or notebook) and not handout:
        raise click.UsageError("--problem and --notebook go with --handout.")
    if handout:
        from ..classroom.problems import find_problems
        from ..packs.handout import handout_files

        ids = [name.partition("=")[0] for name in names]
        problems = find_problems(pack, ids) or pack.in_order()
        written, kept = write_missing(folder, handout_files(problems, notebook))
    else:
        written, kept = Workspace(folder).fill(pack)
    left = f" and left {len(kept)} as they were" if kept else ""
    click.echo(printable(f"Wrote {len(written)} files in {folder.resolve()}{left}."))
    for name in kept:
        if name.endswith(".ipynb") and not _opens(folder / name):
            click.echo(f"{name} is damaged. For a new one, rename it and run this command again.")
    if handout:
        click.echo(_HANDOUT_USE)
    else:
        click.echo(printable(_next_steps(folder, pack)))


def _opens(notebook: Path) -> bool:
    try:
        return isinstance(json.loads(notebook.read_bytes()), dict)
    except (OSError, ValueError, RecursionError):
        return False


def _next_steps(folder: Path, pack: Pack) -> str:
    first = pack.in_order()[0]
    steps = {
        f"{pack.command} list": "the problems, and your progress",
        f"{pack.command} show {first.id}": f"read it, then edit {first.stem}.py",
        f"{pack.command} check {first.id}": "judge it",
        f"{pack.command} interview": "or rehearse against the clock",
        f"{pack.command} review": "from then on, ten minutes a day",
    }
    if (folder / "index.ipynb").exists():
        missing = "" if shutil.which("jupyter-lab") else ", with the `notebooks` extra"
        steps["jupyter lab index.ipynb"] = f"or take the lessons{missing}"
    width = max(map(len, steps))
    lines = [f"{step:{width}}  # {why}" for step, why in steps.items()]
    if not folder.samefile("."):
        lines.insert(0, f"cd {for_shell(folder)}")
    return "\n  ".join(["\nNext:", *lines])

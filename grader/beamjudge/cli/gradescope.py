"""`beamjudge gradescope`."""

from pathlib import Path

import click

from ..classroom.gradebook.store import new_seed
from ..classroom.gradescope.archive import VISIBILITIES, autograder_zip
from ..files import write_whole
from ..pack import Pack
from .assignment import DEFAULT_POINTS, assignment_options, chosen_problems, parse_points


@click.command("gradescope")
@assignment_options(required=True)
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.",
)
@click.option(
    "--points",
    multiple=True,
    metavar="N",
    help=f"Full marks for each problem that has no =POINTS. By default, {DEFAULT_POINTS:g}.",
)
@click.option(
    "--visibility",
    type=click.Choice(VISIBILITIES),
    default=VISIBILITIES[0],
    show_default=True,
    help="When students see their marks and feedback.",
)
@click.option(
    "--package",
    "packages",
    multiple=True,
    metavar="NAME",
    help="A package that students may import, such as torch. Repeat it for several.",
)
def command(
    names: tuple[str, ...],
    out: Path,
    seed: int | None,
    points: tuple[str, ...],
    visibility: str,
    packages: tuple[str, ...],
    pack: Pack,
) -> None:
    """Write an autograder zip to upload to Gradescope."""
    if len(points) > 1:
        raise click.UsageError(
            "--points is given more than once. For different points, write --problem ID=POINTS."
        )
    default = parse_points(points[0], "--points") if points else DEFAULT_POINTS
    chosen = chosen_problems(pack, names)
    worth = {entry.id: given or default for entry, given in chosen.items()}
    seed = new_seed() if seed is None else seed
    contents = autograder_zip(list(chosen), seed, worth, visibility, packages)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, contents)
    click.echo(f"Wrote {click.format_filename(out)}, worth {sum(worth.values()):g} points.")
    click.echo("It holds the answers and the seed: upload it, and keep it from students.")

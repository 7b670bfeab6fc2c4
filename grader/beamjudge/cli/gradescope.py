"""`beamjudge gradescope`."""

import math
from pathlib import Path

import click

from ..classroom.gradescope.archive import VISIBILITIES, autograder_zip
from ..classroom.store import new_seed
from ..files import write_whole
from ..pack import Pack
from .assignment import assignment_options, chosen_problems


@click.command("gradescope")
@assignment_options
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.",
)
@click.option("--points", default=100.0, show_default=True, help="Full marks for each problem.")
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
    points: float,
    visibility: str,
    packages: tuple[str, ...],
    pack: Pack,
) -> None:
    """Write an autograder zip to upload to Gradescope."""
    if not 0 < points < math.inf:
        raise click.BadParameter("must be a positive number", param_hint="--points")
    problems = chosen_problems(pack, names)
    contents = autograder_zip(
        problems, new_seed() if seed is None else seed, points, visibility, packages
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, contents)
    click.echo(f"Wrote {click.format_filename(out)}, worth {points * len(problems):g} points.")
    click.echo("It holds the answers and the seed: upload it, and keep it from students.")

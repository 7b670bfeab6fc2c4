"""`beamjudge verify`."""

import sys

import click

from ..pack import Pack
from ..packs.verify import flaws
from ..render.words import printable
from .options import pack_option


@click.command("verify")
@click.argument("problem", required=False)
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    metavar="N",
    help="How many sets of cases to try.",
)
@pack_option
def command(problem: str | None, seeds: int, pack: Pack) -> None:
    """Test a pack's examples, solutions, cases and mistakes."""
    sound = True
    # Not in learning order: that is read from files which may be what is wrong.
    for name in [problem] if problem else pack.ids:
        entry = pack[name]
        found = flaws(entry, range(seeds))
        sound = sound and not found
        if found:
            click.secho(f"{entry.id}: FAILED", fg="red", bold=True)
            click.echo(printable("\n".join(f"  {flaw}" for flaw in found)))
        else:
            click.echo(f"{entry.id}: ok (seeds: {seeds}, known mistakes: {len(entry.mistakes)})")
    sys.exit(0 if sound else 1)

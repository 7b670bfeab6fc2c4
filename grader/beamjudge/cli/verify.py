"""`beamjudge verify`."""

import sys
from pathlib import Path
from textwrap import indent

import click

from ..judging.suite import Suite, blaming_the_pack
from ..pack import Entry, Pack
from ..packs.gaps import GapFinder
from ..packs.verify import flaws
from ..packs.verify_rounds import round_flaws
from ..practice.interview.rounds import round_ids
from ..render.words import printable
from .options import pack_option


@click.command("verify")
@click.argument("problem", required=False)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    metavar="N",
    help="How many sets of cases to try.",
)
@click.option(
    "--edits",
    is_flag=True,
    help="Look for missing cases instead, by making small edits to the reference and to FILES, "
    "which are other right solutions.",
)
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    metavar="N",
    help="With --edits, try only N edits of each of FILES.",
)
@pack_option
def command(
    problem: str | None,
    files: tuple[Path, ...],
    seeds: int,
    edits: bool,
    sample: int | None,
    pack: Pack,
) -> None:
    """Test a pack's examples, solutions, cases, mistakes and rounds."""
    if (files or sample) and not edits:
        raise click.UsageError("FILES and --sample go with --edits.")
    sound = True
    # Not in learning order: that is read from files which may be what is wrong.
    rounds = [] if edits else [id for id in round_ids(pack) if problem in (None, id)]
    problems = [problem] if problem else pack.ids
    for name in [] if problem and rounds else problems:
        entry = pack[name]
        if edits:
            sound = _has_no_gaps(entry, files, sample) and sound
            continue
        found = flaws(entry, range(seeds))
        sound = sound and not found
        if found:
            _echo_flaws(entry.id, found)
        else:
            click.echo(f"{entry.id}: ok (seeds: {seeds}, known mistakes: {len(entry.mistakes)})")
    for id in rounds:
        if found := round_flaws(pack, id):
            sound = False
            _echo_flaws(f"round {id}", found)
        else:
            click.echo(printable(f"round {id}: ok"))
    sys.exit(0 if sound else 1)


def _echo_flaws(name: str, found: list[str]) -> None:
    click.secho(printable(f"{name}: FAILED"), fg="red", bold=True)
    click.echo(printable("\n".join(f"  {flaw}" for flaw in found)))


def _has_no_gaps(entry: Entry, files: tuple[Path, ...], sample: int | None) -> bool:
    count = 0
    with blaming_the_pack(entry):
        finder = GapFinder(Suite(entry))
        for path, most_edits in {
            entry.reference_path: None,
            **dict.fromkeys(files, sample),
        }.items():
            shown: set[str] = set()
            for edit, call, fault in finder.gaps(path, most_edits):
                count += 1
                change = f"line {edit.line}: {edit.words}" if edit else "with no edit"
                click.secho(printable(f"{path.name}, {change}"), bold=True)
                details = (
                    "The same input as above shows it." if call in shown else f"{call}\n{fault}"
                )
                click.echo(printable(indent(details, "    ")))
                shown.add(call)
    outcome = f"FAILED (wrong and still accepted: {count}; " if count else "ok ("
    click.echo(f"{entry.id}: {outcome}edits tried: {finder.tried})")
    return not count

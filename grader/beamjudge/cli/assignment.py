"""What `grade` and `gradescope` share: the problems that are set, their points and their seed."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import click

from ..classroom.problems import find_problems
from ..pack import Entry, Pack
from .options import pack_option

DEFAULT_POINTS = 100.0
MOST_POINTS = 1_000_000

_Command = Callable[..., None]


def assignment_options(required: bool) -> Callable[[_Command], _Command]:
    """Passes `names`, `pack` and `seed`."""
    problem_option = click.option(
        "--problem",
        "names",
        required=required,
        multiple=True,
        metavar="ID[=POINTS]",
        help="A problem to grade, from --pack or else built in. Repeat it for several.",
    )
    seed_option = click.option(
        "--seed", type=int, metavar="N", help="Choose the cases. By default, a new secret."
    )
    return lambda command: problem_option(pack_option(seed_option(command)))


def chosen_problems(pack: Pack, names: Sequence[str]) -> dict[Entry, float | None]:
    """Each once, with its points if they were given."""
    chosen: dict[Entry, float | None] = {}
    parts = [name.partition("=") for name in names]
    for entry, (_, equals, text) in zip(find_problems(pack, [it[0] for it in parts]), parts):
        points = parse_points(text, "--problem") if equals else None
        if chosen.setdefault(entry, points) != points:
            raise click.UsageError(f"{entry.id} is given twice, with different points.")
    for entry in chosen:
        if entry.pack is not pack:
            click.echo(f"{entry.id} is not in your pack, so it is the built-in problem.")
    return chosen


def parse_points(text: str, option: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MOST_POINTS:
            return float(text)
    raise click.BadParameter(
        f"the points must be a positive number up to {MOST_POINTS:,}, not {text!r}",
        param_hint=option,
    )

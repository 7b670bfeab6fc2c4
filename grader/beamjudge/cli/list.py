"""`beamjudge list`."""

import json
from typing import Any

import click

from ..pack import Entry, Pack
from ..practice.interview.rounds import rounds_of
from ..render.words import printable
from ..workspace import Workspace
from .options import json_option, pack_option


@click.command("list")
@json_option
@pack_option
def command(as_json: bool, pack: Pack) -> None:
    """List the problems in learning order, with your progress."""
    workspace = Workspace.around()
    rows = [_row(entry, workspace) for entry in pack.in_order()]
    if as_json:
        click.echo(json.dumps(rows))
    else:
        _print_table(rows)
        _print_rounds(pack)


def _row(entry: Entry, workspace: Workspace) -> dict[str, Any]:
    about, progress = entry.about, workspace.progress(entry)
    return {
        "id": entry.id,
        "title": about.title,
        "track": about.track,
        "difficulty": about.difficulty,
        "minutes": about.minutes,
        "needs": list(about.needs),
        "essential": about.essential,
        "status": progress.status,
        **progress._asdict(),
    }


def _print_table(rows: list[dict[str, Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        Column("#", justify="right", style="dim"),
        Column("Problem", no_wrap=True),
        "Difficulty",
        Column("Minutes", justify="right"),
        "Needs",
        "Progress",
        box=box.SIMPLE_HEAD,
        show_edge=False,
    )
    numbers = {row["id"]: str(number) for number, row in enumerate(rows, start=1)}
    track = ""
    for row in rows:
        if row["track"] != track:
            track = row["track"]
            table.add_row("", track, style="bold")
        progress = {"solved": "solved", "attempted": f"best {row['best_score'] or 0:.0%}"}
        table.add_row(
            numbers[row["id"]],
            row["id"] + " *" * row["essential"],
            row["difficulty"],
            str(row["minutes"]),
            ", ".join(numbers.get(need, need) for need in row["needs"]),
            progress.get(row["status"], ""),
            style="green" if row["status"] == "solved" else None,
        )
    console = Console(markup=False, highlight=False)
    console.print(table)
    short_path = [row for row in rows if row["essential"]]
    if short_path:
        console.print(f"\n* The short path, if your interview is tomorrow: {_left(short_path)}.")


def _print_rounds(pack: Pack) -> None:
    if rounds := rounds_of(pack):
        click.echo(printable(f"\nInterviews in parts: {pack.command} interview ROUND"))
        width = max(len(each.id) for each in rounds)
        for each in rounds:
            parts = ", ".join(part.problem for part in each.parts)
            click.echo(printable(f"  {each.id:{width}}  {each.minutes} min  {parts}"))


def _left(rows: list[dict[str, Any]]) -> str:
    unsolved = [row for row in rows if row["status"] != "solved"]
    if not unsolved:
        return "all solved"
    minutes = sum(row["minutes"] for row in unsolved)
    return f"{minutes} minutes{' left' if unsolved != rows else ''}"

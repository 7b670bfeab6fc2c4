"""`beamjudge check`."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from ..errors import CannotJudge
from ..judging.suite import PRACTICE_SEED
from ..pack import SOLUTION_SUFFIXES, Entry, Pack
from ..paths import relative
from ..practice.check import candidate_files, practise
from ..render.terminal import ReportInParts
from ..render.words import printable
from .options import json_option, named_problem, pack_option


@click.command("check")
@click.argument("problem")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@json_option
@click.option("--seed", type=int, default=PRACTICE_SEED, help="Build other hidden cases.")
@click.option("--watch", is_flag=True, help="Check again whenever the file is saved.")
@click.option("--examples", is_flag=True, help="Run only the spec's examples, and show prints.")
@click.option("--show-edit", is_flag=True, help="A last hint: show how to repair the faulty line.")
@pack_option
def command(
    problem: str,
    file: Path | None,
    as_json: bool,
    seed: int,
    watch: bool,
    examples: bool,
    show_edit: bool,
    pack: Pack,
) -> None:
    """Judge your solution.

    FILE is a .py or .ipynb file, and by default the workspace's own. A file that is named after its
    problem needs no PROBLEM: `beamjudge check tied_beam.py`.

    Exits 0 if it is accepted, 1 if it is not, and 2 if it could not be judged.
    """
    entry, file = _problem_and_file(pack, problem, file)

    def check_once() -> bool:
        printed = ReportInParts()
        report, judged = practise(entry, file, seed, examples, None if as_json else printed.add)
        report = replace(report, shows_edit=show_edit)
        if as_json:
            from ..render.data import report_json

            click.echo(report_json(report))
        else:
            printed.finish(report)
            if report.verdict == "not-attempted" and not file:
                # The likely cause is work in another copy, or not yet saved.
                files = " and ".join(sorted(map(relative, candidate_files(entry))))
                click.echo(printable(f"Looked in {files}."))
            elif not file and isinstance(judged, Path):
                click.secho(printable(f"Judged {relative(judged)}."), dim=True)
            if report.accepted and not examples and sys.stdout.isatty():
                advice = (
                    f"What an interviewer asks next: {pack.command} show {entry.id} --questions"
                )
                click.secho(printable(advice), dim=True)
        return report.accepted

    if watch:
        _keep_checking([file] if file else candidate_files(entry), check_once, as_json)
    else:
        sys.exit(0 if check_once() else 1)


def _problem_and_file(pack: Pack, first: str, second: Path | None) -> tuple[Entry, Path | None]:
    """They may come in either order, and a file's name may stand for both."""
    if not first.endswith(SOLUTION_SUFFIXES):
        return named_problem(pack, first), second
    if second and second.suffix in SOLUTION_SUFFIXES:
        raise CannotJudge("check takes one problem and one file, but got two files.")
    if second:
        return named_problem(pack, str(second)), Path(first)
    try:
        return named_problem(pack, first), Path(first)
    except CannotJudge:
        raise CannotJudge(
            f"{first} is not named after a problem, so name one: "
            f"`{pack.command} check PROBLEM {first}`."
        ) from None


def _keep_checking(files: list[Path], check_once: Callable[[], bool], quiet: bool) -> None:
    from .watching import saves

    if not files[0].is_file():
        raise CannotJudge(f"There is no {files[0]}.")
    for _ in saves(files):
        if not quiet:
            click.clear()
        try:
            check_once()
        except CannotJudge as error:
            click.echo(printable(str(error)), err=True)
        # Without the time, a save that changes nothing in the report looks as if it was missed.
        checked = f"\nChecked at {time.strftime('%X')}."
        click.secho(f"{checked} Watching for saves. Ctrl-C stops.", dim=True, err=True)

"""How far `grade` has got: a bar in a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_LOG_SECONDS = 10


@contextmanager
def grading_progress(total: int) -> Iterator[Callable[[], None]]:
    try:
        with (_bar if sys.stderr.isatty() else _log)(total) as advance:
            yield advance
    except KeyboardInterrupt:
        click.echo("Stopped. The marks so far are kept: the same command carries on.", err=True)
        raise


@contextmanager
def _bar(total: int) -> Iterator[Callable[[], None]]:
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(
        "Grading", *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


@contextmanager
def _log(total: int) -> Iterator[Callable[[], None]]:
    done, logged = 0, time.monotonic()

    def advance() -> None:
        nonlocal done, logged
        done += 1
        if done == total or time.monotonic() > logged + _LOG_SECONDS:
            logged = time.monotonic()
            click.echo(f"Grading {done}/{total}", err=True)

    yield advance

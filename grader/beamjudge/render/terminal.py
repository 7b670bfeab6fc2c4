"""Printing reports and Markdown at the terminal's width."""

import sys

import click

from ..judging.report import Report
from .text import causes_text, follow_up_text, report_text, score_text, verdict_text


def terminal_width() -> int:
    import shutil

    return min(shutil.get_terminal_size((100, 24)).columns, 100)


def echo_report(report: Report) -> None:
    # Asking for the width takes imports, and one short line needs none.
    is_one_line = report.accepted and not (report.notes or report.examples)
    click.echo(report_text(report, width=100 if is_one_line else max(terminal_width(), 40)))


class ReportInParts:
    """Prints each part of a failing report as soon as it is known.

    The score comes last, because the mistakes and the faulty line can each raise it.
    """

    def __init__(self) -> None:
        self._has_begun = False

    def add(self, so_far: Report) -> None:
        width = max(terminal_width(), 40)
        if not self._has_begun:
            self._has_begun = True
            click.echo(verdict_text(so_far, width, with_score=False))
        if so_far.counterexample:
            click.echo(causes_text(so_far, width))

    def finish(self, report: Report) -> None:
        if not self._has_begun:
            echo_report(report)
            return
        width = max(terminal_width(), 40)
        if text := follow_up_text(report, width):
            click.echo(text.removeprefix("\n"))
        if report.line and not report.shows_edit:
            click.secho("As a last hint, --show-edit shows the edit.", dim=True)
        click.secho(f"\n{score_text(report, width)}", bold=True)


def echo_markdown(text: str) -> None:
    """Rendered on a terminal, and as it is when piped."""
    if not sys.stdout.isatty():
        click.echo(text.rstrip("\n"))
        return
    from rich.console import Console

    from .markdown import TerminalMarkdown

    Console().print(TerminalMarkdown(text), width=terminal_width())

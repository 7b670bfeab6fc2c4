"""Printing reports and Markdown at the terminal's width."""

import sys

import click

from ..judging.report import Report
from .text import follow_up_text, report_text
from .words import mark_sum


def terminal_width() -> int:
    import shutil

    return min(shutil.get_terminal_size((100, 24)).columns, 100)


def echo_report(report: Report) -> None:
    # Asking for the width takes imports, and one short line needs none.
    is_one_line = report.accepted and not (report.notes or report.examples)
    click.echo(report_text(report, width=100 if is_one_line else max(terminal_width(), 40)))


def echo_follow_up(report: Report) -> None:
    """For a report whose verdict has been printed already."""
    if text := follow_up_text(report, max(terminal_width(), 40)):
        click.echo(text.removeprefix("\n"))
    if report.line and report.line.raises_score:
        click.echo(f"That raises your mark. {mark_sum(report)}")


def echo_markdown(text: str) -> None:
    """Rendered on a terminal, and as it is when piped."""
    if not sys.stdout.isatty():
        click.echo(text.rstrip("\n"))
        return
    from rich.console import Console

    from .markdown import TerminalMarkdown

    Console().print(TerminalMarkdown(text), width=terminal_width())

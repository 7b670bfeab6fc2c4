"""Printing reports and Markdown at the terminal's width."""

import shutil
import sys

import click

from ..judging.report import Report
from .text import report_text


def _width() -> int:
    return min(shutil.get_terminal_size((100, 24)).columns, 100)


def echo_report(report: Report) -> None:
    click.echo(report_text(report, width=max(_width(), 40)))


def echo_markdown(text: str) -> None:
    """Rendered on a terminal, and as it is when piped."""
    if not sys.stdout.isatty():
        click.echo(text.rstrip("\n"))
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console().print(Markdown(text, code_theme="ansi_dark"), width=_width())

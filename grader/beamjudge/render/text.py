"""A report as terminal text. It uses click, not rich: importing rich would slow every check."""

import re
import textwrap
from functools import partial

import click

from ..judging.report import NamedMistake, Report, ShownCase
from ..problem import OTHER_MISTAKES
from .grid_text import grid_text
from .tree_text import tree_text
from .words import (
    PASTE_IT,
    about_the_line,
    answers,
    explanation,
    failed_groups,
    fails_hidden_cases,
    headline,
    last_hint,
    leading_mistake,
    look_at,
    loop_title,
    mark_sum,
    other_mistakes,
    printable,
    search_title,
    shown_cases,
)

_COLOURS = {"accepted": "green", "not-attempted": "blue"}
_MOST_PRINTED_LINES = 8
# A mistake after the first gets its input only while the report fits in this.
_SCREEN_LINES = 42
# An input is printed whole, so that it can be pasted, unless it would bury the rest of the report.
_MOST_CODE_LINES, _MOST_CODE_CHARACTERS = 60, 4000
_WHERE_IT_IS_WHOLE = (
    "The whole input is counterexample.reproduce, in the output of `beamjudge check --json` and "
    "in the report that `check` returns in Python."
)


def report_text(report: Report, colour: bool = True, width: int = 100) -> str:
    parts = verdict_text(report, width), _sum(mark_sum(report), width), causes_text(report, width)
    text = "\n".join(filter(None, parts)) + follow_up_text(report, width)
    return text if colour else click.unstyle(text)


def score_text(report: Report, width: int) -> str:
    return _sum(mark_sum(report) or f"Score: {report.score:g}", width)


def _sum(text: str, width: int) -> str:
    return packed(re.split(" (?=[−=] )", printable(text)), " ", width)


def follow_up_text(report: Report, width: int) -> str:
    """The faulty line, or else the solution's own run."""
    lines = []
    if report.line:
        lines += ["", click.style(look_at(report.line), bold=True)]
        lines += [_indented(report.line.text), textwrap.fill(about_the_line(report.line), width)]
        if report.shows_edit:
            lines.append(textwrap.fill(f"Last hint: {last_hint(report.line)}", width))
    if report.loop:
        lines += ["", click.style(f"{loop_title(report.loop)}:", bold=True)]
        for when, variables, right in report.loop.passes:
            lines.append(f"  {when}")
            rows = [("" if at else "yours", text) for at, text in enumerate(variables)]
            for label, text in rows + [("expected", right)] * bool(right):
                first, rest = f"    {label:<9}", " " * 15
                lines += textwrap.wrap(
                    printable(text), width, initial_indent=first, subsequent_indent=rest
                )
    return "".join(f"\n{line}" for line in lines)


def verdict_text(report: Report, width: int, with_score: bool = True) -> str:
    title = f"{report.problem}: {headline(report, with_score)}"
    lines = [click.style(title, fg=_COLOURS.get(report.verdict, "red"), bold=True)]
    if fails_hidden_cases(report):
        lines.append(_groups(report, width))
        subjects = (f"{name} tests {subject}" for name, subject in failed_groups(report))
        lines += [click.style(_wrapped(width, each, "  "), dim=True) for each in subjects]
    return "\n".join(lines)


def _wrapped(width: int, text: str, indent: str = "") -> str:
    return textwrap.fill(printable(text), width, initial_indent=indent, subsequent_indent=indent)


def causes_text(report: Report, width: int) -> str:
    """The mistakes and the inputs that show them."""
    wrapped = partial(_wrapped, width)

    def named(kind: str, mistake: NamedMistake) -> str:
        lead = f"{kind} ({mistake.id}):"
        # That section has only the same explanation, so it is not worth opening a notebook for.
        is_taught = mistake.section not in ("", OTHER_MISTAKES)
        see = f' See "{mistake.section}" in the notebook.' if is_taught else ""
        text = wrapped(f"{lead} {explanation(mistake)}{see}")
        return text.replace(lead, click.style(lead, bold=True), 1)

    lines = []
    if mistake := leading_mistake(report):
        lines += ["", named("Likely mistake", mistake)]
    lines.append(wrapped(report.message))
    if report.traceback:
        lines.append(_indented(report.traceback))
    lines += [click.style(wrapped(f"Note: {note}"), fg="yellow") for note in report.notes]
    for heading, shown in shown_cases(report):
        code, notes = _short_code(shown.reproduce), shown.notes
        if code != shown.reproduce:
            heading = f"{heading.removesuffix(PASTE_IT)} (cut short, so it will not run)"
            notes += (_WHERE_IT_IS_WHOLE,)
        lines += ["", click.style(f"{heading}:", bold=True), _indented(code)]
        lines += _outcome(shown, report.examples_only, width)
        lines += [wrapped(note, "  ") for note in notes]
    others = [(named("Also likely", each), each.counterexample) for each in other_mistakes(report)]
    around = [verdict_text(report, width), score_text(report, width)]
    room = _SCREEN_LINES - _height([*around, *lines, *(f"\n{text}" for text, _ in others)])
    for text, case in others:
        lines += ["", text]
        if case:
            bare = case._replace(tree=None, grid=None, printed="")
            shown_too = [_indented(_short_code(case.reproduce)), *_outcome(bare, False, width)]
            if _height(shown_too) <= room:
                lines += shown_too
                room -= _height(shown_too)
    return "\n".join(lines)


def _height(parts: list[str]) -> int:
    return sum(part.count("\n") + 1 for part in parts)


def _groups(report: Report, width: int) -> str:
    marks = []
    for group in report.groups:
        if group.passed:
            marks.append(click.style(f"{group.name} ok", fg="green"))
        elif group.reached:
            marks.append(click.style(f"{group.name} FAILED", fg="red"))
        else:
            marks.append(click.style(f"{group.name} not run", dim=True))
    return packed(marks, " | ", width)


def packed(parts: list[str], between: str, width: int) -> str:
    """Joins the parts, and starts a new line only where one part ends."""
    lines = parts[:1]
    for part in parts[1:]:
        if len(click.unstyle(joined := f"{lines[-1]}{between}{part}")) <= width:
            lines[-1] = joined
        else:
            lines.append(part)
    return "\n".join(lines)


def _indented(text: str) -> str:
    return textwrap.indent(printable(text), "    ")


def _short_code(code: str) -> str:
    lines = code.split("\n")
    if len(lines) <= _MOST_CODE_LINES and len(code) <= _MOST_CODE_CHARACTERS:
        return code
    if len(lines) > 12:
        lines[8:-3] = [f"<{len(lines) - 11} lines>"]
    return "\n".join(line if len(line) <= 90 else f"{line[:87]}..." for line in lines)


def _outcome(shown: ShownCase, everything: bool, width: int) -> list[str]:
    lines = [f"  {label:<8} {printable(value)}" for label, value in answers(shown)]
    if shown.traceback:
        lines += ["  error", _indented(shown.traceback)]
    if shown.printed:
        printed = shown.printed.rstrip("\n").split("\n")
        if not everything and len(printed) > _MOST_PRINTED_LINES:
            printed[_MOST_PRINTED_LINES:] = ["[the rest is not shown]"]
        lines += ["  printed", _indented("\n".join(printed))]
    if shown.tree and shown.tree.nodes and not everything:
        lines.append(f"  {search_title(shown)}, best first (x is pruned):")
        lines += [f"    {line}" for line in tree_text(shown.tree, width - 4)]
    if shown.grid and not everything:
        lines.append(f"  {printable(shown.grid.title)}:")
        lines += [f"    {line}" for line in grid_text(shown.grid)]
    return lines

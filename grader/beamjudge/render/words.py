"""Wording that the text and HTML views share."""

from ..judging.report import Report, ShownCase
from .excerpt import shortened, side_by_side

PASTE_IT = " (paste it to reproduce)"


def printable(text: str) -> str:
    """Control characters spelled out, so that a submission's text cannot drive a terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\t" else repr(c)[1:-1] for c in text)


def headline(report: Report) -> str:
    if report.examples_only and report.accepted:
        return "examples pass"
    verdict = report.verdict.replace("-", " ")
    if report.examples_only or not report.counterexample:
        return verdict
    passed = sum(group.passed for group in report.groups)
    return f"{verdict} ({passed} of {len(report.groups)} groups, score {report.score:g})"


def shown_cases(report: Report) -> list[tuple[str, ShownCase]]:
    """What to show, each under its heading."""
    if report.examples_only:
        return [
            (f"Example {number} {'passes' if shown.passed else 'fails'}", shown)
            for number, shown in enumerate(report.examples, start=1)
        ]
    if report.counterexample:
        return [(f"Smallest input found{PASTE_IT}", report.counterexample)]
    return [("Your smallest construction", shown) for shown in report.examples]


def answers(shown: ShownCase) -> list[tuple[str, str]]:
    """The expected and actual results, labelled."""
    if not shown.returned:
        return [("expected", shown.wanted or shortened(shown.expected))]
    if shown.wanted:
        return [("expected", shown.wanted), ("got", shortened(shown.got))]
    return list(zip(("expected", "got"), side_by_side(shown.expected, shown.got)))


def search_title(shown: ShownCase) -> str:
    return "The search on your answer" if shown.wanted else "The right search"

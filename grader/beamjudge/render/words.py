"""Wording that the text and HTML views share."""

from ..judging.report import FaultyLine, LoopRun, NamedMistake, Report, ShownCase
from .excerpt import shortened, side_by_side

PASTE_IT = " (paste it to reproduce)"
_MOST_SUBJECTS = 3


def printable(text: str) -> str:
    """Control characters spelled out, so that a submission's text cannot drive a terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\t" else repr(c)[1:-1] for c in text)


def headline(report: Report, with_score: bool = True) -> str:
    if report.examples_only and report.accepted:
        return "examples pass"
    verdict = report.verdict.replace("-", " ")
    if not fails_hidden_cases(report):
        return verdict
    passed = sum(group.passed for group in report.groups)
    score = f", score {report.score:g}" if with_score else ""
    return f"{verdict} ({passed} of {len(report.groups)} groups{score})"


def fails_hidden_cases(report: Report) -> bool:
    """False too for a submission that could not be run."""
    failed = any(group.reached and not group.passed for group in report.groups)
    return failed and not report.examples_only


def look_at(line: FaultyLine) -> str:
    return f"Look at line {line.number} of {printable(line.source)}:"


def about_the_line(line: FaultyLine) -> str:
    return f"One edit there makes every hidden case pass{' in float64' * line.in_float64}."


def last_hint(line: FaultyLine) -> str:
    return printable(f"{line.edit}.")


def loop_title(loop: LoopRun) -> str:
    beside = ", beside the right search" if any(each.right for each in loop.passes) else ""
    return f"Your loop at line {loop.line} on this input{beside}"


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
    """The actual and expected results, labelled."""
    if not shown.returned:
        return [("expected", shown.wanted or shortened(shown.expected, shown.returns))]
    if shown.wanted:
        return [("yours", shortened(shown.got, shown.returns)), ("expected", shown.wanted)]
    expected, yours = side_by_side(shown.expected, shown.got, shown.returns)
    return [("yours", yours), ("expected", expected)]


def leading_mistake(report: Report) -> NamedMistake | None:
    """The one that the report's counterexample shows."""
    first = report.mistake
    return first if first and first.counterexample is report.counterexample else None


def other_mistakes(report: Report) -> tuple[NamedMistake, ...]:
    return report.mistakes[bool(leading_mistake(report)) :]


def explanation(mistake: NamedMistake) -> str:
    if not mistake.right_for:
        return mistake.explanation
    return f"{mistake.explanation} Your way is the one that `{mistake.right_for}` asks for."


def mark_sum(report: Report) -> str:
    """Empty where the mark is just that of the groups, which the report shows already."""
    failed = [group for group in report.groups if not group.passed]
    if not report.deductions or report.score == round(1 - sum(g.weight for g in failed), 10):
        return ""
    terms = "".join(f" − {each.cost:g} for {each.reason}" for each in report.deductions)
    return f"Score: 1{terms} = {report.score:g}."


def failed_groups(report: Report) -> list[tuple[str, str]]:
    """The name of each, and what it tests. A slip that spoils them all needs no long list."""
    subjects = [(group.name, group.subject) for group in report.groups if group.subject]
    return subjects[:_MOST_SUBJECTS]


def search_title(shown: ShownCase) -> str:
    return "The search on your answer" if shown.wanted else "The right search"

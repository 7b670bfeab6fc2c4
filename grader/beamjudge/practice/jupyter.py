"""`show`, `check`, `hint` and `solution` for Python and Jupyter."""

import os
from contextlib import ExitStack
from dataclasses import dataclass, replace
from types import EllipsisType
from typing import TYPE_CHECKING, Any

from ..errors import CannotJudge
from ..judging.report import Report
from ..judging.suite import PRACTICE_SEED
from ..pack import open_pack
from ..render.text import report_text
from ..workspace import Workspace
from .preview import preview

if TYPE_CHECKING:
    from .check import Solution

PackPath = str | os.PathLike[str] | None


@dataclass(frozen=True, repr=False)
class ShownReport(Report):
    """A report that displays itself."""

    def __repr__(self) -> str:
        return report_text(self, colour=False)

    def _repr_html_(self) -> str:
        from ..render.html import report_html

        return report_html(self, in_notebook=True)


class ShownText(str):
    """Text that displays without quotes, and as Markdown in Jupyter."""

    markdown: str

    def __new__(cls, text: str, markdown: str | None = None) -> "ShownText":
        shown = super().__new__(cls, text)
        shown.markdown = markdown or text
        return shown

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return self.markdown

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class CheckInterrupted(KeyboardInterrupt):
    """Stops the cell as any interrupt does. Jupyter shows one line in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return ["The check was interrupted. Run the cell again to start a new one."]


def show(problem: str, *, pack: PackPath = None) -> ShownText:
    """The spec."""
    entry = open_pack(pack)[problem]
    return ShownText(entry.text(entry.spec_path))


def check(
    problem: str,
    solution: "Solution | EllipsisType" = ...,
    *,
    seed: int = PRACTICE_SEED,
    examples: bool = False,
    show_edit: bool = False,
    pack: PackPath = None,
) -> ShownReport:
    """Judges a live function, or a .py or .ipynb file.

    `examples` runs only the spec's examples. `show_edit` tells how to repair the faulty line.
    """
    # Not at the top: it needs processes, and lessons import this module in a browser too.
    from .check import practise

    if callable(problem):
        raise CannotJudge('Name the problem first: check("the-problem", your_function).')
    if solution is None:
        raise CannotJudge("check got None. Pass your function itself, without calling it.")
    given = None if solution is ... else solution
    try:
        with ExitStack() as previews:

            def on_progress(so_far: Report) -> None:
                # A bare verdict would be replaced before anyone could read it.
                if so_far.counterexample:
                    preview(ShownReport(**vars(so_far)), until=previews)

            report, _ = practise(open_pack(pack)[problem], given, seed, examples, on_progress)
    except KeyboardInterrupt:
        # Where the judge happened to be waiting says nothing about the learner's code.
        raise CheckInterrupted from None
    return ShownReport(**vars(replace(report, shows_edit=show_edit)))


def hint(problem: str, *, pack: PackPath = None) -> ShownText:
    """The next hint."""
    return ShownText(Workspace.around().next_hint(open_pack(pack)[problem]))


def solution(problem: str, *, pack: PackPath = None) -> ShownText:
    """The reference solution's source."""
    entry = open_pack(pack)[problem]
    source = entry.text(entry.reference_path)
    return ShownText(source, f"```python\n{source}```")

"""Running a lesson's cells, each after all the cells above it."""

import ast
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ... import lesson
from ...errors import CannotJudge, OutOfTime
from ...judging.judge import judge, report_on_examples, run_cases
from ...judging.suite import PRACTICE_SEED, Suite
from ...pack import Entry, open_pack
from ...practice.jupyter import ShownReport, ShownText
from ...render.words import printable
from ...submission.code import Cell
from ...submission.reading.statements import Statement
from ...submission.running.printing import Captured
from ...submission.tracebacks import own_lines, summary
from ...workspace import hint_after
from .availability import MISSING_AT_FIRST, Missing, runnable_part
from .limits import Alarm, LimitedRunner
from .notebook_html import for_the_site

_SECONDS = 60
_MEGABYTES = 512
_MOST_CHARACTERS = 20_000
_MOST_OUTPUTS = 50
# These only show something, so a cell that is run for a later one's sake leaves them out.
_ONLY_SHOW = {"check", "draw", "hint", "pitfall", "show", "solution"}

# Its kind, which is "text", "error", "note" or the judge's own "html", and its content.
Output = tuple[str, str]


class _State(NamedTuple):
    """What a cell left behind."""

    text: str
    names: dict[str, Any]
    missing: Missing
    # Where the first error up to here was, if there was one.
    failure: str = ""


class _Outputs(Captured):
    """What a cell prints and shows, in order and up to a limit."""

    def __init__(self) -> None:
        self.shown: list[Output] = []
        self._room = _MOST_CHARACTERS

    def write(self, text: str) -> int:
        if self._room >= 0:
            self.text += text[: self._room]
            self._room -= len(text)
        return len(text)

    def add(self, kind: str, content: str) -> None:
        self._end_text()
        if len(self.shown) < _MOST_OUTPUTS or kind in ("error", "note"):
            self.shown.append((kind, content if kind == "html" else printable(content)))
        else:
            self._room = -1

    def finished(self) -> list[Output]:
        self._end_text()
        return self.shown + [("note", "The rest of the output is left out.")] * (self._room < 0)

    def _end_text(self) -> None:
        if self.text.strip():
            self.shown.append(("text", printable(self.text.rstrip())))
        self.text = ""


class Kernel:
    """One lesson's variables, as they were after each cell. So cells may be run in any order."""

    def __init__(self, entry: Entry, alarm: Alarm) -> None:
        self._entry = entry
        self._alarm = alarm
        self._names: dict[str, Any] = {}
        self._first = _State("", {"__name__": "__main__", "display": self._show}, MISSING_AT_FIRST)
        self._states: list[_State] = []
        self._cells: dict[str, Cell] = {}
        self._outputs = _Outputs()
        self._hints_seen = 0

    def run(self, texts: Sequence[str], exercise: int, hints_seen: int) -> dict[str, Any]:
        """Runs the last of `texts`. `exercise` is the index of the one that holds the draft."""
        # The usual ones need other processes and a workspace.
        vars(sys.modules["beamjudge"]).update(check=self._check, hint=self._hint)
        self._hints_seen = hints_seen
        for index, text in enumerate(texts):
            is_wanted = index == len(texts) - 1
            is_known = [state.text for state in self._states[index : index + 1]] == [text]
            if not is_known:
                del self._states[index:]
            if is_wanted or not is_known:
                state = self._run_cell(index, text, index == exercise, is_wanted)
                if state is None:
                    break
                self._states[index : index + 1] = [state]
        return {"outputs": self._outputs.finished(), "hintsSeen": self._hints_seen}

    def _run_cell(self, index: int, text: str, is_exercise: bool, is_wanted: bool) -> _State | None:
        """None if it ran into a limit."""
        before = self._states[index - 1] if index else self._first
        cell = Cell("your solution" if is_exercise else f"cell {index + 1}", text)
        self._cells[cell.label] = cell
        missing, failure = dict(before.missing), before.failure
        # The lesson's functions all look in this one dictionary. The draft has its own, so that
        # neither replaces the other's helpers.
        self._names.clear()
        self._names |= before.names
        names = dict(before.names) if is_exercise else self._names
        self._outputs = outputs = _Outputs()
        try:
            with outputs, self._alarm.watching(_SECONDS, _MEGABYTES):
                self._alarm.set(_SECONDS)
                statements, needs = runnable_part(cell, missing)
                self._execute(statements, names, is_wanted)
            if needs:
                outputs.add(
                    "note", f"{needs} does not run in the browser, so its lines were left out."
                )
        except (OutOfTime, MemoryError) as error:
            limit = f"{_SECONDS} s" if isinstance(error, OutOfTime) else f"{_MEGABYTES} MB"
            # What it built must not count against the next run.
            names.clear()
            outputs.add("error", f"{own_lines(error, self._cells)}\nStopped at {limit}.".lstrip())
            return None
        except BaseException as error:
            outputs.add("error", f"{own_lines(error, self._cells)}\n{summary(error)}".lstrip())
            if failure:
                outputs.add("note", f"There was an error further up, in {failure}")
            failure = failure or f"{cell.label}: {summary(error)}"
        if is_exercise:
            function = self._entry.problem.function
            names = names | {name: it for name, it in before.names.items() if name != function}
        return _State(text, dict(names), missing, failure)

    def _execute(self, statements: list[Statement], names: dict[str, Any], is_wanted: bool) -> None:
        for statement in statements:
            node, label = statement.node, statement.cell.label
            if node is None:
                raise statement.error or SyntaxError()
            match node:
                case ast.Expr(ast.Call(ast.Name(name))) if name in _ONLY_SHOW and not is_wanted:
                    pass
                case ast.Expr(value) if is_wanted and statement is statements[-1]:
                    self._show(eval(compile(ast.Expression(value), label, "eval"), names))
                case _:
                    exec(compile(ast.Module([node], []), label, "exec"), names)

    def _show(self, *values: Any) -> None:
        """Only the judge's own pictures, reports and Markdown are HTML. The rest stays text."""
        for value in values:
            is_ours = getattr(lesson, type(value).__name__, None) is type(value)
            if is_ours and hasattr(type(value), "_repr_html_"):
                html = for_the_site(type(value)._repr_html_(value), repr(value), self._entry.id)
                self._outputs.add("html", html)
            elif isinstance(value, ShownText):
                # Imported only now, since its library has to be fetched.
                from ..prose import prose

                markdown = printable(value.markdown[:_MOST_CHARACTERS])
                self._outputs.add("html", prose(self._entry.pack, markdown))
            elif value is not None:
                print(repr(value), file=self._outputs)

    def _check(
        self,
        problem: str,
        solution: Callable[..., Any] | None = None,
        *,
        seed: int = PRACTICE_SEED,
        examples: bool = False,
        show_edit: bool = False,
    ) -> ShownReport:
        if not callable(solution):
            raise CannotJudge('Pass the problem and your function: check("the-problem", function).')
        suite, runner = Suite(open_pack()[problem], seed), LimitedRunner(solution, self._alarm)
        if examples:
            report = report_on_examples(suite, run_cases(suite, runner, suite.examples))
        else:
            report = judge(suite, runner)
        # The check had the alarm to itself.
        self._alarm.set(_SECONDS)
        return ShownReport(**vars(replace(report, shows_edit=show_edit)))

    def _hint(self, problem: str) -> ShownText:
        if open_pack()[problem] is not self._entry:
            raise CannotJudge(f"The hints for {problem} are in its Solve view.")
        text, self._hints_seen = hint_after(self._entry, self._hints_seen)
        return ShownText(text)

"""The ways in which a submission's statements may be run, before its function is judged.

One reading is the whole file, as Python or Jupyter runs it. Others stop where the learner's work
was finished, so that later lines cannot spoil it. The best result counts.
"""

import ast
import builtins
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ...errors import Refusal
from ..code import WRAPPER, Cell, Code, Place, Reading, imported_by
from ..tracebacks import own_lines, summary
from .definitions import definitions_of, the_answer, with_written_answer
from .statements import ANY_NAME, Statement, reachable, submission_statements
from .usage import Usage


class Outline:
    """A submission's statements, as they bear on one problem."""

    def __init__(self, code: Code, problem: str, function: str, parameters: Sequence[str]) -> None:
        self.code = code
        self.function = function
        self._problem = problem
        self._graded = {function, WRAPPER}
        self.statements = with_written_answer(function, submission_statements(code))
        definitions = definitions_of(function, self.statements)
        self.answer = answer = the_answer(definitions, parameters)
        for statement in self.statements:
            is_the_answer = answer and answer.statement is statement
            if statement.error and (is_the_answer or not code.notebook):
                raise _unreadable(code, statement.cell, statement.error)
        # Below the answer, these can only be a stub, another problem's answer or a broken copy.
        self.not_answers = [
            each.statement
            for each in definitions
            if answer and each.statement.place > answer.statement.place
            if each.statement.node is each.node and not each.is_method
        ]
        ignored = set(self.not_answers)
        self._valid = [each for each in self.statements if each.node and each not in ignored]
        self.runnable = self._without_unused_lesson(protect_own_names=True)

    def usage(self, statements: Sequence[Statement]) -> Usage:
        return Usage(statements, self._graded, self._valid)

    @cached_property
    def by_place(self) -> dict[Place, Statement]:
        return {each.place: each for each in self.statements}

    def statements_of(self, reading: Reading) -> list[Statement]:
        places = set(reading.places or ())
        return [each for each in self.statements if each.place in places]

    def to_run(self, reading: Reading) -> Code:
        cells = list(self.code.cells)
        for statement in self.statements:
            cells[statement.place[0]] = statement.cell
        imports = imported_by(each.text for each in self.statements_of(reading))
        reading = reading._replace(skips_torch="torch" not in imports)
        return self.code._replace(cells=tuple(cells), reading=reading)

    def readings(self) -> Iterator[Reading]:
        """The shortest first, since most functions are right without the demos below them."""
        parts = [self.runnable[:count] for count in self._stops()]
        parts.insert(0, self._without_unused_packages(parts[0]))
        if not self.code.notebook:
            # An import does not enter these.
            parts = [[each for each in part if not _is_main_guard(each)] for part in parts]
        yield from dict.fromkeys(map(reading_of, parts))

    def as_script(self) -> Reading:
        everything = self._without_unused_lesson(protect_own_names=False)
        return reading_of(everything)._replace(as_script=True)

    def without_demos(self, reading: Reading) -> Reading:
        ran = self.statements_of(reading)
        return reading._replace(places=reading_of(self.usage(ran).needed(ran)).places)

    @cached_property
    def last_check(self) -> Statement | None:
        checks = (each for each in reversed(self._valid) if self._checks_the_answer(each))
        return next(checks, None)

    def _stops(self) -> list[int]:
        """How many statements have run at each point where the work may have been finished."""
        everything = len(self.runnable)
        if self.answer is None or self.answer.is_stub:
            return [everything]
        stops = {everything}
        answer, check = self.answer.statement, self.last_check
        imports = [each for each in self.runnable if self.function in each.imports]
        defined = max(each.place for each in [answer, *imports])
        if check:
            stops.add(sum(each.place <= check.place for each in self.runnable))
        if not check or check.place < defined:
            complete = self._complete(sum(each.place <= defined for each in self.runnable))
            stops |= {complete, self._first_use(complete)}
        return sorted(stops)

    def _complete(self, count: int) -> int:
        """The point, from `count` on, at which every name that the function uses is bound."""
        first_bound: dict[str, int] = {}
        for index, statement in enumerate(self.runnable):
            for name in statement.binds - vars(builtins).keys():
                first_bound.setdefault(name, index + 1)
        while True:
            names = self.usage(self.runnable[:count]).names
            later = max(first_bound.get(name, 0) for name in names - self._graded | {""})
            if later <= count:
                return count
            count = later

    def _first_use(self, count: int) -> int:
        """The point, from `count` on, before a statement calls the function or replaces a part."""
        usage = self.usage(self.runnable[:count])
        for index, statement in enumerate(self.runnable[count:], start=count):
            replaced = statement.binds - statement.alters - statement.imports
            if usage.is_called_by(statement) or replaced & usage.names:
                return index
        return len(self.runnable)

    def _checks_the_answer(self, statement: Statement) -> bool:
        if statement.is_definition or "check" not in statement.text:
            return False
        for node in statement.walk():
            match node:
                case ast.Call(
                    func=ast.Name(id="check") | ast.Attribute(attr="check"),
                    args=[problem, *solution],
                ):
                    # A variable may hold this problem's name.
                    name = str(problem.value) if isinstance(problem, ast.Constant) else None
                    is_this_problem = name is not None and name.replace("_", "-") == self._problem
                    gives_the_answer = bool(solution) and bool(statement.reads & self._graded)
                    if is_this_problem and not solution:
                        return True
                    if gives_the_answer and (is_this_problem or name is None):
                        return True
        return False

    def _without_unused_lesson(self, protect_own_names: bool) -> list[Statement]:
        """Of a lesson's own statements, keeps those that provide what the learner's code uses."""
        own_names: set[str] = set()
        offered: list[Statement] = []
        for statement in self._valid:
            if not statement.cell.from_lesson:
                own_names |= statement.binds
            elif protect_own_names and not own_names.isdisjoint(_provides(statement)):
                continue
            offered.append(statement)
        own = {each for each in offered if not each.cell.from_lesson}
        made_from: dict[str, set[str]] = {}
        for statement in set(offered) - own:
            for name in _provides(statement):
                made_from.setdefault(name, set()).update(statement.reads)
        used = reachable(self._graded.union(*(each.reads for each in own)), made_from)
        return [each for each in offered if each in own or not used.isdisjoint(_provides(each))]

    def _without_unused_packages(self, statements: Sequence[Statement]) -> list[Statement]:
        """Importing PyTorch takes seconds, and many files import it only for their demos."""
        read = self._graded.union([ANY_NAME], *(each.reads for each in statements))
        return [
            each
            for each in statements
            if not (each.is_import and read.isdisjoint(each.binds) and self._is_a_package(each))
        ]

    def _is_a_package(self, statement: Statement) -> bool:
        module = statement.imported_module
        path = os.path.join(self.code.folder or "", module)
        is_own = os.path.exists(path) or os.path.exists(f"{path}.py")
        return module not in sys.stdlib_module_names and not is_own


def reading_of(statements: Iterable[Statement]) -> Reading:
    return Reading(tuple(each.place for each in statements))


def _provides(statement: Statement) -> set[str]:
    return statement.binds if statement.is_definition else statement.binds | statement.alters


def _is_main_guard(statement: Statement) -> bool:
    match statement.node:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()]), orelse=[]):
            return True
    return False


def _unreadable(code: Code, cell: Cell, error: SyntaxError) -> Refusal:
    lines = own_lines(error.with_traceback(None), {cell.label: cell})
    return Refusal(f"Python cannot read {code.name}: {summary(error)}", lines)

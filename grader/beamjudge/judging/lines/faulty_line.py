"""Finding the faulty line, by trying small edits until one makes the solution pass.

An edit is tried on the small input, then on a few hidden cases, and last on all of them in a fresh
run. The edited code runs where the submission does, and is never told an answer.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...runner.protocol.experiment import Patch, experiment
from ...runner.protocol.outcome import Outcome, Runner, Session
from ..edits import Edit, small_edits
from ..edits.syntax import LAST_RANK, LIKELY, POSSIBLE, Source
from ..report import FaultyLine
from ..suite import Case, Result, Suite
from .survey import MOST_LINES, Survey, SurveyedFile, first_line, survey


class Edits(NamedTuple):
    """Which to try. A count ends the search, so that it finds the same line on any machine."""

    ranks: range
    most_tries: int


SMALL_EDITS = Edits(range(POSSIBLE + 1), 1000)
# For a class, where the mistake has a name and the line would not raise the mark.
LIKELIEST_EDITS = Edits(range(LIKELY + 1), 64)
# Most of these add a term that was left out.
LARGER_EDITS = Edits(range(POSSIBLE + 1, LAST_RANK + 1), 2000)

# The lines that all tries together may run: code that is slow on its input gets fewer tries.
_LINES_IN_ALL = 1_500_000
# An edited solution may run this many lines more than four times what it did before.
_SPARE_LINES = 3000
_LINES_A_HIDDEN_CASE = 60_000
_MOST_SESSIONS = 6
_BATCH = 16
_SIEVE_CASES = 12


class Candidate(NamedTuple):
    file: SurveyedFile
    edit: Edit
    # The function or constant that holds the edit: its span, first line and name.
    span: tuple[int, int]
    first_line: int | None
    name: str

    @property
    def patch(self) -> Patch:
        (start, end), edit, text = self.span, self.edit, self.file.text
        source = text[start : edit.start] + edit.text + text[edit.end : end]
        if self.first_line is None:
            source = f"({source})"
        return Patch(self.file.filename, self.first_line, self.name, source)


class _SessionEnded(Exception):
    """An edit used up the time or the memory, or ended the process."""

    def __init__(self, last: Outcome | None) -> None:
        self.out_of_time = last is not None and last.limit == "time-limit"


def candidate_edits(surveyed: Survey, edits: Edits) -> list[Candidate]:
    found = []
    for file in surveyed.files:
        source = Source(file.text)
        # For each constant and function: where edits may begin, and the rest of its candidates.
        holders: list[tuple[int, tuple[int, int], int | None, str]] = []
        for name, value in file.constants.items():
            holders.append((source.span(value)[0], source.span(value), None, name))
        for function in file.functions:
            span = source.offset(function.lineno), source.span(function)[1]
            body = source.offset(function.body[0].lineno)
            holders.append((body, span, first_line(function), function.name))
        lines = file.lines_run | {value.lineno for value in file.constants.values()}
        for edit in small_edits(file.text, surveyed.kinds, lines, edits.ranks[-1]):
            for start, span, line, name in holders:
                if edit.rank in edits.ranks and start <= edit.start and edit.end <= span[1]:
                    found.append(Candidate(file, edit, span, line, name))
    return sorted(found, key=lambda candidate: candidate.edit.rank)


class LineSearch:
    """`small` is the counterexample, and `results` are those of the hidden cases."""

    def __init__(
        self, suite: Suite, runner: Runner, small: Case, results: Sequence[Result]
    ) -> None:
        self.survey: Survey | None = None
        self._suite = suite
        self._runner = runner
        self._small = small
        failed = {result.case for result in results if result.fault}
        ordinary = sorted((c for c in suite.cases if not c.is_large), key=lambda case: case.size)
        self._sieve = _spread([case for case in ordinary if case in failed])
        # An edit must also spoil nothing that worked.
        self._sieve += _spread([case for case in ordinary if case not in failed])
        self._waiting: deque[Candidate] = deque()
        self._most_lines = _SPARE_LINES

    def find(self, edits: Edits) -> FaultyLine | None:
        for number in range(_MOST_SESSIONS):
            try:
                with self._runner.open(self._suite.task) as session:
                    if number == 0:
                        self._begin(session, edits)
                    likely = next(self._likely_repairs(session), None)
            except _SessionEnded as ended:
                if ended.out_of_time:
                    return None  # It is slow in a way that counting lines does not stop.
                continue
            if likely is None:
                return None
            if (failure := self._first_hidden_failure(likely.patch)) is None:
                return _faulty_line(likely)
            if failure.outcome.limit:
                return None  # Other edits would most likely wait for the limit too.
            self._sieve.insert(0, failure.case)
        return None

    def _begin(self, session: Session, edits: Edits) -> None:
        self.survey = self.survey or survey(session, self._small)
        if self.survey is None:
            return
        # Where the failure needs an earlier call, or chance, any edit would seem to repair it.
        outcomes = list(session.run([self._small])) if self.survey.line_count <= MOST_LINES else []
        if outcomes and not self._suite.mark(self._small, outcomes[0]).fault:
            self.survey = None
            return
        lines = self.survey.line_count
        # Code that did not end may have an endless loop, and its repair will not need that long.
        self._most_lines = _SPARE_LINES + (4 * lines if lines <= MOST_LINES else 0)
        affordable = _LINES_IN_ALL // max(min(lines, self._most_lines), 1)
        self._waiting = deque(
            candidate_edits(self.survey, edits)[: min(edits.most_tries, affordable)]
        )

    def _likely_repairs(self, session: Session) -> Iterator[Candidate]:
        """Takes candidates from those waiting, and yields those that pass the small cases."""
        waiting = self._waiting
        while waiting:
            batch = [waiting[at].patch for at in range(min(_BATCH, len(waiting)))]
            inputs = [experiment(self._small, patch, self._most_lines) for patch in batch]
            outcomes = list(session.run(inputs))
            if not outcomes or outcomes[-1].is_final:
                if outcomes:
                    del waiting[len(outcomes) - 1]
                raise _SessionEnded(outcomes[-1] if outcomes else None)
            for patch, outcome in zip(batch, outcomes):
                candidate = waiting.popleft()
                if outcome.error or self._suite.mark(self._small, outcome).fault:
                    continue
                if self._passes_the_sieve(session, patch):
                    yield candidate

    def _passes_the_sieve(self, session: Session, patch: Patch) -> bool:
        for at, case in enumerate(self._sieve):
            (outcome,) = session.run([experiment(case, patch, _LINES_A_HIDDEN_CASE)])
            if outcome.is_final:
                raise _SessionEnded(outcome)
            if self._suite.mark(case, outcome).fault:
                # What stopped this edit will probably stop the next.
                self._sieve.insert(0, self._sieve.pop(at))
                return False
        return True

    def _first_hidden_failure(self, patch: Patch) -> Result | None:
        cases = self._suite.cases
        with self._runner.open(self._suite.task) as session:
            outcomes = session.run([experiment(case, patch, None) for case in cases])
            results = map(self._suite.mark, cases, outcomes)
            return next((result for result in results if result.fault), None)


def _spread(cases: list[Case]) -> list[Case]:
    """A few from the smaller half."""
    return cases[:: max(len(cases) // (2 * _SIEVE_CASES), 1)][:_SIEVE_CASES]


def _faulty_line(candidate: Candidate) -> FaultyLine:
    file, edit = candidate.file, candidate.edit
    text = Source(file.text).line(edit.line).strip()
    return FaultyLine(edit.line, text[:200], file.cell, file.label, edit.words[:400])

"""Judging a file or a notebook: each reading of it gets its turn, and the best result counts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from ..errors import Refusal
from ..runner.protocol.job import Task
from ..runner.protocol.outcome import Runner, Session
from ..submission.code import Code, Live, LoadingEnded, Place, Reading, Setback
from ..submission.reading.readings import Outline, reading_of
from ..submission.running.float64 import float32_libraries
from ..submission.running.stand_ins import NO_REFERENCE
from .judge import bare_verdict, refused, report_on, report_on_examples, run_cases, share_passed
from .missing import missing_module, with_missing_module
from .notes import loading_notes
from .report import Report
from .suite import Case, Result, Suite, blaming_the_pack

# Makes a runner for a submission: in another process, confined, or in a browser.
RunnerFor = Callable[[Code | Live], Runner]
# Gets a failing report that is not complete yet.
OnProgress = Callable[[Report], None] | None

# How many statements may each take a whole run with them, before the judge gives up.
_MOST_RESTARTS = 6
# A diagnosis loads the code several times, so it leaves out demos that take longer than this.
_SLOW_LOADING_SECONDS = 0.15


class Judged(NamedTuple):
    report: Report
    # The submission as it was run for this report, and how it did on each case that it was given.
    submission: Code | Live
    results: Sequence[Result] = ()
    # Runs it so that the counterexample fails as it is shown. None if it could not be run.
    runner: Runner | None = None


def judge_submission(
    suite: Suite,
    submission: Code | Live,
    runner_for: RunnerFor,
    examples: bool = False,
    on_progress: OnProgress = None,
) -> Judged:
    """The one way in for a learner's work, from every interface.

    `on_progress` gets a failing verdict before its diagnosis, unless that could change it.
    """
    with blaming_the_pack(suite.entry):
        if isinstance(submission, Code):
            return _CodeJudge(suite, submission, runner_for, examples).judged(on_progress)
        runner = runner_for(submission)
        run = _run(suite, runner, suite.examples if examples else None, Reading())
        return _judged(suite, submission, runner, run, examples, on_progress)


def without_demos(suite: Suite, code: Code) -> Code:
    """Only the statements that the function seems to need. Judge it before relying on that."""
    return code._replace(reading=_outline(suite, code).without_demos(code.reading))


def _outline(suite: Suite, code: Code) -> Outline:
    return Outline(code, suite.entry.id, suite.task.function, suite.task.parameters)


class _Run(NamedTuple):
    """One reading, on some cases."""

    reading: Reading
    results: Sequence[Result] = ()
    refusal: Refusal | None = None
    setbacks: Sequence[Setback] = ()
    loading_seconds: float = 0

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.fault]

    @property
    def passed(self) -> bool:
        return not self.refusal and not self.failures

    @property
    def raised(self) -> bool:
        return bool(self.refusal) or any(result.outcome.error for result in self.failures)


class _Observed:
    """A runner that remembers how loading went."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.setbacks: Sequence[Setback] = ()
        self.loading_seconds = 0.0

    @contextmanager
    def open(self, task: Task) -> Iterator[Session]:
        with self._runner.open(task) as session:
            try:
                began = monotonic()
                yield session
            finally:
                self.setbacks = session.setbacks
                self.loading_seconds = session.loaded_at - began


def _run(suite: Suite, runner: Runner, cases: Sequence[Case] | None, reading: Reading) -> _Run:
    """With no `cases`, on the hidden ones."""
    observed = _Observed(runner)
    try:
        results = run_cases(suite, observed, cases)
    except Refusal as refusal:
        return _Run(reading, (), refusal, observed.setbacks)
    return _Run(reading, results, None, observed.setbacks, observed.loading_seconds)


def _judged(
    suite: Suite,
    submission: Code | Live,
    runner: Runner,
    run: _Run,
    examples: bool,
    on_progress: OnProgress,
) -> Judged:
    if report := _refusal_report(suite, run, examples):
        return Judged(report, submission)
    if examples:
        return Judged(report_on_examples(suite, run.results), submission, run.results, runner)
    libraries = float32_libraries(submission)
    # A fault that float32 hides leads the report, and may have another verdict.
    if on_progress and run.failures and not libraries:
        on_progress(bare_verdict(suite, run.results))
    report, runner = report_on(suite, runner, run.results, libraries)
    return Judged(report, submission, run.results, runner)


def _refusal_report(suite: Suite, run: _Run, examples: bool) -> Report | None:
    # These come before all else, since nothing is known about the learner's own work.
    stumbles = [(str(run.refusal), run.refusal.traceback)] if run.refusal else []
    stumbles += [(result.outcome.summary, result.outcome.lines) for result in run.failures]
    for message, lines in stumbles:
        if NO_REFERENCE in message:
            return refused(suite, Refusal(NO_REFERENCE, lines, "runtime-error"), examples)
        if module := missing_module(message):
            refusal = Refusal(message, lines, "runtime-error")
            return with_missing_module(refused(suite, refusal, examples), module)
    return refused(suite, run.refusal, examples) if run.refusal else None


class _CodeJudge:
    def __init__(self, suite: Suite, code: Code, runner_for: RunnerFor, examples: bool) -> None:
        self._suite = suite
        self._code = code
        self._runner_for = runner_for
        self._examples = examples
        # Statements that took a whole run with them.
        self._fatal: list[Setback] = []
        # Slow statements that the function may depend on, which now get all the time there is.
        self._waited_for: set[Place] = set()
        self._any_line_raised = False

    def judged(self, on_progress: OnProgress) -> Judged:
        try:
            self._outline = outline = _outline(self._suite, self._code)
        except Refusal as refusal:
            return Judged(refused(self._suite, refusal, self._examples), self._code)
        best = self._best_run()
        setbacks = sorted({*best.setbacks, *self._fatal})
        if best.raised and (cause := self._line_to_blame(best, setbacks)):
            best = best._replace(results=(), refusal=cause)
        code = self._for_diagnosis(best)
        runner = self._runner_for(code)
        judged = _judged(self._suite, code, runner, best, self._examples, on_progress)
        if blamed := judged.report.traceback:
            # The report itself is about that line, so no note repeats it.
            setbacks = [each for each in setbacks if each.traceback != blamed]
        notes = loading_notes(outline, best.reading, setbacks, best.passed, best.raised)
        return judged._replace(report=replace(judged.report, notes=notes))

    def _best_run(self) -> _Run:
        readings = self._outline.readings()
        best = self._tried(next(readings), None)
        for reading in readings:
            if not best.passed and self._may_differ(reading, best):
                best = self._tried(reading, best)
        if not best.passed and self._script_may_differ():
            best = self._tried(self._outline.as_script(), best)
        return best

    def _may_differ(self, reading: Reading, run: _Run) -> bool:
        """False if it only adds plain functions, constants or imports that nothing uses."""
        statements = self._outline.statements_of(reading)
        ran = self._outline.statements_of(run.reading)
        had_an_error = any(
            not result.outcome.limit and result.outcome.error for result in run.failures
        )
        if run.refusal or had_an_error or run.setbacks or not set(ran) <= set(statements):
            return True
        usage = self._outline.usage(statements)
        read = {name for each in statements for name in each.reads}
        added = set(statements) - set(ran)
        return any(
            not each.is_harmless or each.binds & read or usage.may_depend_on(each) for each in added
        )

    def _script_may_differ(self) -> bool:
        outline = self._outline
        has_a_guard = not self._code.notebook and "__name__" in self._code.cells[0].text
        has_more_lesson = outline.as_script().places != reading_of(outline.runnable).places
        return has_a_guard or has_more_lesson or self._any_line_raised

    def _tried(self, reading: Reading, best: _Run | None) -> _Run:
        """The better of `best` and this reading, with more or less time for its slow lines."""
        best, latest = self._compared(reading, best)
        if best.passed:
            return best
        ran = self._outline.statements_of(reading)
        stopped = {s.place for s in (*latest.setbacks, *self._fatal) if s.error == "OutOfTime"}
        usage = self._outline.usage(ran)
        slow = [each for each in ran if each.place in stopped - self._waited_for]
        if slow := [each for each in slow if latest.raised or usage.may_depend_on(each)]:
            places = {each.place for each in slow}
            self._waited_for |= places
            self._fatal = [each for each in self._fatal if each.place not in places]
            best, _ = self._compared(reading, best)
        # A demo may have been stopped halfway, or have left its memory or its threads behind.
        over_a_limit = any(result.outcome.limit for result in latest.failures)
        made_no_difference = latest is not best and _fail_alike(latest, best)
        if not best.passed and not made_no_difference and (stopped or over_a_limit):
            lean = self._outline.without_demos(reading)
            left_out = (each for each in ran if each.place not in (lean.places or ()))
            if not all(each.is_harmless for each in left_out):
                best, _ = self._compared(lean, best)
        return best

    def _compared(self, reading: Reading, best: _Run | None) -> tuple[_Run, _Run]:
        """The better run, and this reading's own. It only gets every case if it acts otherwise."""
        if best and not best.refusal:
            sample = self._ran(reading, _one_a_group(best.failures))
            if sample.refusal or _fail_alike(sample, best):
                return best, sample
        run = self._ran(reading, self._suite.examples if self._examples else None)
        # Among equals the later reading counts, unless it is the one that an error cuts short.
        runs = [best or run, run] if reading.as_script else [run, best or run]
        return max(runs, key=self._worth), run

    def _worth(self, run: _Run) -> tuple[bool, bool, float, bool]:
        attempted = not run.refusal or run.refusal.verdict != "not-attempted"
        share = share_passed(self._suite, run.results) if run.results else 0
        return run.passed, attempted, share, not run.raised

    def _ran(self, reading: Reading, cases: Sequence[Case] | None) -> _Run:
        while True:
            fatal = {each.place for each in self._fatal}
            places = tuple(place for place in reading.places or () if place not in fatal)
            reading = Reading(places, reading.as_script, frozenset(self._waited_for))
            runner = self._runner_for(self._outline.to_run(reading))
            run = _run(self._suite, runner, cases, reading)
            self._any_line_raised |= any(each.is_an_error for each in run.setbacks)
            if not isinstance(run.refusal, LoadingEnded) or len(fatal) == _MOST_RESTARTS:
                return run
            if run.refusal.setback.place not in places:
                return run
            self._fatal.append(run.refusal.setback)

    def _line_to_blame(self, run: _Run, setbacks: Sequence[Setback]) -> Refusal | None:
        """Where the function raised because a line that sets it up did not finish."""
        ran = self._outline.statements_of(run.reading)
        usage = self._outline.usage(ran)
        for setback in setbacks:
            statement = self._outline.by_place.get(setback.place)
            if not statement or statement.is_import or not usage.changed_by(statement):
                continue
            was_cut_short = setback in self._fatal or setback.error == "OutOfTime"
            if was_cut_short or missing_module(setback.summary):
                first_line = statement.text.partition("\n")[0]
                lines = setback.traceback or f"{statement.where}\n    {first_line:.200}"
                return LoadingEnded(setback._replace(traceback=lines))
        return None

    def _for_diagnosis(self, run: _Run) -> Code:
        code = self._outline.to_run(run.reading)
        is_quick = run.loading_seconds < _SLOW_LOADING_SECONDS
        over_a_limit = any(result.outcome.limit for result in run.failures)
        if is_quick or over_a_limit or not run.failures or self._examples:
            return code
        lean = code._replace(reading=self._outline.without_demos(code.reading))
        if lean != code and _fail_alike(self._ran(lean.reading, _one_a_group(run.failures)), run):
            return lean
        return code


def _one_a_group(failures: Sequence[Result]) -> list[Case]:
    first: dict[str, Case] = {}
    for result in failures:
        first.setdefault(result.case.group, result.case)
    return list(first.values())


def _fail_alike(sample: _Run, whole: _Run) -> bool:
    """Whether the sample's cases failed just as they did in the whole run."""
    faults = {result.case: (result.fault, repr(result.outcome.value)) for result in whole.failures}
    return bool(sample.results) and all(
        faults.get(result.case) == (result.fault, repr(result.outcome.value))
        for result in sample.results
    )

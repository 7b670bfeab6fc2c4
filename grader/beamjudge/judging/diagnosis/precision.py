"""Seeing through float32: the same code is run again with float64 in its place."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from ...runner.protocol.job import Task
from ...runner.protocol.outcome import Runner, Session
from ..shrinking.shrink import find_counterexample
from ..suite import Result, Suite
from .diagnose import precision_mistake
from .failures import Account, Failure, account_for, failure_from, named, smallest_failure
from .theory import ROUNDED, Theory

_FLOAT32 = "Your code computes in float32, which keeps only about seven digits."
_FIXES = {
    "torch": "PyTorch uses float32 unless it is told otherwise. Put "
    "`torch.set_default_dtype(torch.float64)` after your imports, and remove any `float32` or "
    "`.float()`.",
    "numpy": "Replace each `float32` with `float64`.",
}
_RUN_IN_FLOAT64 = "Your code was run in float64 here, so that rounding cannot hide this fault."


class InFloat64(NamedTuple):
    """A runner in which these libraries give float64 to code that asks for float32."""

    runner: Runner
    libraries: tuple[str, ...]

    def open(self, task: Task) -> AbstractContextManager[Session]:
        return self.runner.open(task._replace(in_float64=self.libraries))


def beneath_float32(
    suite: Suite,
    runner: InFloat64,
    narrow: Sequence[Result],
    wide: Sequence[Result],
    passing: set[str],
) -> Account | None:
    """None if float32 made no difference. `passing` are the groups that pass in float64."""
    if not (spoiled := _spoiled(narrow, wide)):
        return None
    has_other_faults = any(result.fault for result in wide)
    failures, explained = account_for(suite, runner, wide) if has_other_faults else ([], set())
    failures = [_noted(each) for each in failures]
    mistake = named(precision_mistake(suite.entry.mistakes))
    if any(each.mistake and each.mistake.id == mistake.id for each in failures):
        # It rounds in some other way too, so the one-line fix would not be enough.
        return Account(failures, explained | passing)
    if has_other_faults:
        # A smaller input must not fail for the other faults instead.
        start = min(spoiled, key=lambda result: (not _is_close(result), result.case.size))
        finding = find_counterexample(
            suite, runner.runner, [start], lambda it: it.case is start.case or _is_close(it)
        )
    else:
        finding = smallest_failure(suite, runner.runner, spoiled)
    mistake = mistake._replace(explanation=f"{_FLOAT32} {_FIXES[runner.libraries[0]]}")
    return Account([*failures, failure_from(suite, finding, mistake)], explained | passing)


def _spoiled(narrow: Sequence[Result], wide: Sequence[Result]) -> list[Result]:
    """The failures that go another way in float64: those that then pass, if there are any."""
    after = {result.case: result for result in wide}
    failures = [result for result in narrow if result.fault and result.case in after]
    mended = [result for result in failures if not after[result.case].fault]
    return mended or [
        result
        for result in failures
        if not after[result.case].outcome.error
        and repr(result.outcome.value) != repr(after[result.case].outcome.value)
    ]


def _is_close(result: Result) -> bool:
    return bool(result.fault) and Theory().fit(result) == ROUNDED


def _noted(failure: Failure) -> Failure:
    shown = failure.shown._replace(notes=(*failure.shown.notes, _RUN_IN_FLOAT64))
    mistake = failure.mistake and failure.mistake._replace(counterexample=shown)
    return failure._replace(shown=shown, mistake=mistake)

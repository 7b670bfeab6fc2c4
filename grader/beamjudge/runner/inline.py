"""Running code in the judge's own process: the pack's functions, and anything in a browser."""

import pickle
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from ..submission.code import Code, Live, Setback
from ..submission.running.execute import Timer, no_timer
from ..submission.running.float64 import in_float64
from ..submission.running.load import Loaded, Loader
from .call import call
from .protocol.job import Task
from .protocol.outcome import Input, Outcome, answer_call, read_outcome
from .protocol.plain import plain


def run_inline(loaded: Loaded, task: Task, case: Input, record: bool = False) -> Outcome:
    metered: list[list[Any]] = []

    def ask(position: int, args: list[Any]) -> Any:
        answer = answer_call(case.args[position], plain(args), metered)
        if isinstance(answer, Exception):
            raise answer
        return answer

    outcome = read_outcome(call(loaded, task, pickle.loads(case.pickled), ask, record, plain))
    return outcome._replace(calls=metered) if case.metered else outcome


def run_trusted(function: Callable[..., Any], task: Task, case: Input) -> Outcome:
    return run_inline(Loaded(function), task, case)


class InlineRunner:
    """No limits and no secrets: for trusted code, or where the host enforces the limits."""

    def __init__(self, solution: Code | Live | Callable[..., Any], timer: Timer = no_timer) -> None:
        self._solution = solution
        self._timer = timer

    @contextmanager
    def open(self, task: Task) -> Iterator["_InlineSession"]:
        with warnings.catch_warnings(action="ignore"), in_float64(task.in_float64):
            yield _InlineSession(self._solution, task, self._timer)


class _InlineSession:
    def __init__(
        self, solution: Code | Live | Callable[..., Any], task: Task, timer: Timer
    ) -> None:
        self._solution = solution
        self._task = task
        self._loader = Loader(task.function, task.parameters, timer)
        self.loaded_at = 0.0

    @property
    def setbacks(self) -> Sequence[Setback]:
        return self._loader.setbacks

    @cached_property
    def _loaded(self) -> Loaded:
        if not isinstance(self._solution, Code | Live):
            return Loaded(self._solution)
        loaded = self._loader.load(self._solution)
        self.loaded_at = time.monotonic()
        return loaded

    def run(
        self, cases: Sequence[Input], record: bool = False, seconds: float | None = None
    ) -> Iterator[Outcome]:
        return self._outcomes(self._loaded, cases, record)

    def _outcomes(self, loaded: Loaded, cases: Sequence[Input], record: bool) -> Iterator[Outcome]:
        for case in cases:
            outcome = run_inline(loaded, self._task, case, record)
            yield outcome
            if outcome.is_final:
                return

"""Running code in the judge's own process: the pack's functions, and anything in a browser."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .call import Loaded, call
from .protocol.job import Code, Task
from .protocol.outcome import Input, Outcome, answer_call, read_outcome
from .protocol.plain import plain


def run_inline(loaded: Loaded, task: Task, case: Input, record: bool = False) -> Outcome:
    metered: list[list[Any]] = []

    def ask(position: int, args: list[Any]) -> Any:
        answer = answer_call(case.args[position], plain(args), metered)
        if isinstance(answer, Exception):
            raise answer
        return answer

    outcome = read_outcome(call(loaded, task, case.pickled, ask, record, plain))
    return outcome._replace(calls=metered) if case.metered else outcome


class InlineRunner:
    """No limits and no secrets: for trusted code, or where the host enforces the limits."""

    def __init__(self, solution: Code | Callable[..., Any]) -> None:
        self._solution = solution

    @contextmanager
    def open(self, task: Task) -> Iterator["_InlineSession"]:
        with warnings.catch_warnings(action="ignore"):
            if isinstance(self._solution, Code):
                from ..submission.load import load

                yield _InlineSession(load(self._solution, task), task)
            else:
                yield _InlineSession(Loaded(self._solution, {}, {}), task)


class _InlineSession:
    def __init__(self, loaded: Loaded, task: Task) -> None:
        self._loaded = loaded
        self._task = task

    def run(
        self, cases: Sequence[Input], record: bool = False, seconds: float | None = None
    ) -> Iterator[Outcome]:
        for case in cases:
            outcome = run_inline(self._loaded, self._task, case, record)
            yield outcome
            if outcome.is_final:
                return

"""Finding a small input that fails in the same way, and confirming it in a fresh run."""

import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from ..runner.protocol.job import Refusal
from ..runner.protocol.outcome import Runner, Session
from .suite import Case, Result, Suite

# The count is what normally ends a search, so that it gives the same input on any machine.
MOST_TRIES = 250
MOST_SECONDS = 2.0
_BATCH = 4
_SECONDS_A_TRY = 0.3
_MOST_CONFIRMATIONS = 4

SameWay = Callable[[Result], bool]


class Finding(NamedTuple):
    result: Result
    # A call that must come first: the solution keeps something between calls.
    after: Case | None = None
    confirmed: bool = True


def find_counterexample(
    suite: Suite, runner: Runner, failures: Sequence[Result], same_way: SameWay
) -> Finding:
    """`failures` all fail `same_way`."""
    failures = sorted(failures, key=lambda result: result.case.size)
    if failures[0].outcome.limit:
        # Running it again would cost the limit again.
        return Finding(failures[0])
    shrunk = _shrunk(suite, runner, failures[0], same_way)
    starts = dict.fromkeys(result.case for result in (shrunk, *failures))
    for case in islice(starts, _MOST_CONFIRMATIONS):
        if (again := _fresh_run(suite, runner, [case])) and same_way(again):
            return Finding(again)
        if again and again.outcome.limit:
            break
    return _after_an_earlier_call(suite, runner, failures) or Finding(failures[0], confirmed=False)


def _after_an_earlier_call(
    suite: Suite, runner: Runner, failures: Sequence[Result]
) -> Finding | None:
    """For a case that passes alone: the one earlier call that makes it fail."""
    failure = min(failures, key=lambda result: suite.cases.index(result.case))
    history = suite.cases[: suite.cases.index(failure.case)]

    def failure_after(calls: Sequence[Case]) -> Result | None:
        again = _fresh_run(suite, runner, [*calls, failure.case])
        return again if again and again.verdict == failure.verdict else None

    # The culprit is the last call that the history cannot do without.
    culprit = bisect_left(range(len(history)), True, key=lambda at: not failure_after(history[at:]))
    if culprit and (again := failure_after([history[culprit - 1]])):
        return Finding(again, after=history[culprit - 1])
    return None


def _fresh_run(suite: Suite, runner: Runner, cases: Sequence[Case]) -> Result | None:
    try:
        with runner.open(suite.task) as session:
            outcomes = list(session.run(cases, record=True))
    except Refusal:
        return None
    return suite.mark(cases[-1], outcomes[-1]) if len(outcomes) == len(cases) else None


def _shrunk(suite: Suite, runner: Runner, best: Result, same_way: SameWay) -> Result:
    search = _Search(suite, same_way, best)
    try:
        with runner.open(suite.task) as session:
            while search.improve(session):
                pass
    except Refusal:
        pass
    return search.best


class _Search:
    def __init__(self, suite: Suite, same_way: SameWay, start: Result) -> None:
        self.best = start
        self._suite = suite
        self._same_way = same_way
        self._seen = {repr(tuple(start.case.args))}
        self._deadline = time.monotonic() + MOST_SECONDS

    def improve(self, session: Session) -> bool:
        """Moves to the first smaller input that fails in the same way, if there is one."""
        candidates = filter(self._worth_trying, self._suite.problem.smaller(*self.best.case.args))
        while len(self._seen) < MOST_TRIES and time.monotonic() < self._deadline:
            batch = [Case(self._suite, args) for args in islice(candidates, _BATCH)]
            outcomes = list(session.run(batch, seconds=_SECONDS_A_TRY)) if batch else []
            for case, outcome in zip(batch, outcomes):
                self._seen.add(repr(tuple(case.args)))
                if self._same_way(result := self._suite.mark(case, outcome)):
                    self.best = result
                    return True
            if len(outcomes) < _BATCH:
                break
        return False

    def _worth_trying(self, args: tuple[object, ...]) -> bool:
        if time.monotonic() > self._deadline or repr(args) in self._seen:
            return False
        return bool(self._suite.problem.allowed(*args))

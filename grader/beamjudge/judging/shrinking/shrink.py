"""Finding a small input that fails in the same way, and confirming it in a fresh run."""

import re
import time
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from ...errors import Refusal
from ...runner.protocol.outcome import Outcome, Runner
from ..suite import Case, Result, Suite, Variant
from .simpler import Way, simpler_than, ways_to_simplify

# The count is what normally ends a search, so that it gives the same input on any machine.
MOST_TRIES = 250
MOST_SECONDS = 2.0
# Each try of a large input is slow. After a few, the search ends once it has tried inputs of this
# size in all, without the input becoming a tenth smaller.
_MOST_SIZE_IN_VAIN, _FEW_TRIES = 40_000, 12
# So that a way with thousands of candidates leaves tries for the others.
_MOST_CANDIDATES_A_WAY = 60
_BATCH = 4
_SECONDS_A_TRY = 0.3
_MOST_CONFIRMATIONS = 4
_NEARLY_ROUND = re.compile(r"\.\d*(0{6}[1-9]|9{6})")

SameWay = Callable[[Result], bool]
Solve = Callable[[Sequence[Case]], Iterable[Outcome]]


class Finding(NamedTuple):
    result: Result
    # A call that must come first: the solution keeps something between calls.
    after: Case | None = None
    confirmed: bool = True


class Lookalike(NamedTuple):
    """Known mistakes that give the same results as the solution, and can be run in its place."""

    variants: tuple[Variant, ...]
    # Tells apart the kinds of failure that are looked for with these variants.
    purpose: Hashable


def find_counterexample(
    suite: Suite,
    runner: Runner,
    failures: Sequence[Result],
    same_way: SameWay,
    lookalike: Lookalike | None = None,
) -> Finding:
    """`failures` all fail `same_way`."""
    failures = sorted(failures, key=lambda result: result.case.size)
    if failures[0].outcome.limit:
        # Running it again would cost the limit again.
        return Finding(failures[0])
    start = _best_start(suite, failures, same_way)
    if lookalike:
        again = fresh_run(suite, runner, [_shrunk_for(lookalike, suite, start, same_way)])
        if again and same_way(again):
            return Finding(again)
    shrunk = _shrunk(suite, runner, start, same_way)
    starts = dict.fromkeys(result.case for result in (shrunk, *failures))
    for case in islice(starts, _MOST_CONFIRMATIONS):
        if (again := fresh_run(suite, runner, [case])) and same_way(again):
            return Finding(again)
        if again and again.outcome.limit:
            break
    return _after_an_earlier_call(suite, runner, failures) or Finding(failures[0], confirmed=False)


def _best_start(suite: Suite, failures: Sequence[Result], same_way: SameWay) -> Result:
    """The smallest ordinary input. A corner such as 0 steps hides what the fault is about, and a
    number such as 0.4999999999 suggests that it is about precision."""
    if not (declared := suite.problem.declared):
        return failures[0]
    fallback = None
    for result in failures:
        is_ordinary = not (result.case.is_large or declared.is_corner(result.case.args))
        if is_ordinary and not result.outcome.limit and same_way(result):
            if not _NEARLY_ROUND.search(repr(tuple(result.case.args))):
                return result
            fallback = fallback or result
    return fallback or failures[0]


def _after_an_earlier_call(
    suite: Suite, runner: Runner, failures: Sequence[Result]
) -> Finding | None:
    """For a case that passes alone: the one earlier call that makes it fail."""
    failure = min(failures, key=lambda result: suite.cases.index(result.case))
    history = suite.cases[: suite.cases.index(failure.case)]

    def failure_after(calls: Sequence[Case]) -> Result | None:
        again = fresh_run(suite, runner, [*calls, failure.case])
        return again if again and again.verdict == failure.verdict else None

    # The culprit is the last call that the history cannot do without.
    culprit = bisect_left(range(len(history)), True, key=lambda at: not failure_after(history[at:]))
    if culprit and (again := failure_after([history[culprit - 1]])):
        return Finding(again, after=history[culprit - 1])
    return None


def fresh_run(suite: Suite, runner: Runner, cases: Sequence[Case]) -> Result | None:
    try:
        with runner.open(suite.task) as session:
            outcomes = list(session.run(cases, record=True))
    except Refusal:
        return None
    return suite.mark(cases[-1], outcomes[-1]) if len(outcomes) == len(cases) else None


def _shrunk(suite: Suite, runner: Runner, best: Result, same_way: SameWay) -> Result:
    search = _Search(suite, same_way, best)
    with suppress(Refusal), runner.open(suite.task) as session:
        search.run(partial(session.run, seconds=_SECONDS_A_TRY))
    return search.best


def _shrunk_for(lookalike: Lookalike, suite: Suite, start: Result, same_way: SameWay) -> Case:
    """The next student with these mistakes gets the same input, with no search."""
    key = lookalike, start.case, start.verdict, start.outcome.error
    if key not in suite.small_inputs:
        search = _Search(suite, same_way, start)
        search.run(lambda cases: (case.outcome_with(lookalike.variants) for case in cases))
        suite.small_inputs[key] = search.best.case
    return suite.small_inputs[key]


class _Search:
    """Goes round the ways to simplify an input, until none gives a failure of the same kind."""

    def __init__(self, suite: Suite, same_way: SameWay, start: Result) -> None:
        self.best = start
        self._suite = suite
        self._same_way = same_way
        self._seen = {repr(tuple(start.case.args))}
        self._is_simpler = simpler_than(suite.problem, start.case.args)
        self._tries = 0
        self._size_to_beat = 0.9 * start.case.size
        self._sizes_in_vain: list[float] = []
        self._deadline = time.monotonic() + MOST_SECONDS
        self._session_ended = False

    def run(self, solve: Solve) -> None:
        ways = ways_to_simplify(self._suite.problem, self._suite.entry.reference)
        before = None
        while self.best is not before:
            before = self.best
            for way in ways:
                position: int | None = 0
                while position is not None and self._can_go_on():
                    position = self._improve(solve, way, position)

    def _can_go_on(self) -> bool:
        in_time = time.monotonic() < self._deadline
        in_vain = self._sizes_in_vain
        is_stuck = len(in_vain) >= _FEW_TRIES and sum(in_vain) > _MOST_SIZE_IN_VAIN
        return in_time and self._tries < MOST_TRIES and not (is_stuck or self._session_ended)

    def _improve(self, solve: Solve, way: Way, position: int) -> int | None:
        """Moves to the first candidate from `position` on that fails, and says where to go on."""
        candidates = self._candidates(way, position)
        # A batch saves trips to the solution, but what follows its first failure is wasted.
        batch_size = 1 if self.best.case.size > self._suite.large_size else _BATCH
        while self._can_go_on() and (batch := list(islice(candidates, batch_size))):
            cases = [case for _, case in batch]
            outcomes = list(solve(cases))
            self._session_ended = any(outcome.is_final for outcome in outcomes)
            for (position, case), outcome in zip(batch, outcomes):
                self._tries += 1
                self._sizes_in_vain.append(case.size)
                self._seen.add(repr(tuple(case.args)))
                if self._same_way(result := self._suite.mark(case, outcome)):
                    self._move_to(result)
                    # Bolder candidates have just failed, and would mostly fail again.
                    return position if self._suite.problem.declared else 0
        return None

    def _move_to(self, result: Result) -> None:
        self.best = result
        self._is_simpler = simpler_than(self._suite.problem, result.case.args)
        if result.case.size <= self._size_to_beat:
            self._size_to_beat = 0.9 * result.case.size
            self._sizes_in_vain.clear()

    def _candidates(self, way: Way, start: int) -> Iterator[tuple[int, Case]]:
        problem, args = self._suite.problem, self.best.case.args
        most = start + _MOST_CANDIDATES_A_WAY if problem.declared else None
        offered: set[str] = set()
        for position, candidate in islice(enumerate(way(args)), start, most):
            if not self._can_go_on():
                return
            text = repr(tuple(candidate))
            is_new = text not in self._seen and text not in offered
            offered.add(text)
            if is_new and self._is_simpler(candidate) and problem.allowed(*candidate):
                yield position, Case(self._suite, candidate)

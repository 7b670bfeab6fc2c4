"""A problem's cases at one seed, and the marking of one outcome."""

import io
import marshal
import pickle
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, reduce
from itertools import count
from operator import and_
from random import Random
from types import FrameType
from typing import Any, NamedTuple

from ..authoring.steps import Change, arguments_type, as_change
from ..compare import brief, conform, misfit, tolerance_of
from ..errors import CannotJudge, OutOfTime
from ..models import Model, parameters_of
from ..pack import Entry
from ..problem import Args, Attempt, Group
from ..runner.protocol.job import Task
from ..runner.protocol.outcome import Outcome
from ..runner.protocol.plain import plain

PRACTICE_SEED = 0
# As a multiple of the median size of a case.
_LARGE = 10
# For the predictions on one case: how many are kept, and how much work one may take.
_MOST_REMEMBERED, _MOST_CALLS = 1000, 50_000

Variant = Change | Callable[..., Any]


@contextmanager
def blaming_the_pack(entry: Entry) -> Iterator[None]:
    """Turns an exception in a problem's own code into a message that points at its line."""
    try:
        yield
    except CannotJudge:
        raise
    except Exception as error:
        from ..submission.tracebacks import own_lines, summary

        raise CannotJudge(
            f"Judging {entry.id} failed. This is a fault of the problem or the judge, not of your "
            f"solution.\n{own_lines(error, {})}\n{summary(error)}"
        ) from error


def _pickled(args: Args) -> bytes:
    file = io.BytesIO()
    pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
    # No memo, so rows that are one list here are separate lists for the solution.
    pickler.fast = True
    pickler.dump(tuple(args))
    return file.getvalue()


class Case:
    """One input. Only the hidden ones have a `group`."""

    def __init__(self, suite: "Suite", args: Args, group: str = "") -> None:
        self.args = arguments_type(suite.task.parameters)(*args)
        self.group = group
        self.size = suite.problem.size_of(args)
        self.last_accepted: tuple[bytes, Result] | None = None
        self._suite = suite
        self._predictions: dict[tuple[Variant, ...], Result] = {}
        self._outcomes: dict[tuple[Variant, ...], Outcome] = {}
        self.metered = suite.task.metered if suite.problem.counted(*args) else ()
        if self.metered:
            args = tuple(
                parameters_of(value) if at in self.metered else value
                for at, value in enumerate(args)
            )
        self.pickled = _pickled(args)

    @cached_property
    def pickled_callbacks(self) -> bytes:
        callbacks = {at: self.args[at] for at in self.metered}
        modules = {type(callback).__module__ for callback in callbacks.values()}
        can_load = modules <= {Model.__module__, *self._suite.task.model_sources}
        return pickle.dumps(callbacks) if callbacks and can_load else b""

    @cached_property
    def expected(self) -> Any:
        fresh = list(pickle.loads(self.pickled))
        for position in self.metered:
            fresh[position] = self.args[position]
        return plain(self._suite.entry.reference(*fresh))

    @property
    def has_method(self) -> bool:
        return self._suite.problem.method is not None

    @cached_property
    def is_large(self) -> bool:
        return bool(self.group) and self.size > self._suite.large_size

    def prediction(self, *variants: Variant) -> "Result":
        """How a solution with these known mistakes does on this case."""
        if variants not in self._predictions:
            self._predictions[variants] = self.marked(self.outcome_with(variants))
        return self._predictions[variants]

    def is_fair_as_read_by(self, variants: tuple[Variant, ...]) -> bool:
        """Whether it is still fair in floating point, once these have altered its arguments."""
        change = reduce(and_, map(as_change, variants), Change())
        if not change.arguments:
            return True
        args = change.altered(self.args)
        problem = self._suite.problem
        # Fairness means nothing outside the spec's limits.
        return bool(problem.broken_rule(args) or problem.allowed(*args))

    def marked(self, outcome: Outcome) -> "Result":
        return self._suite.mark(self, outcome)

    def rejects_calls(self, outcome: Outcome) -> bool:
        """Whether its calls to callbacks would fail this case, even with the right result."""
        if not (self.metered and outcome.calls):
            return False
        return bool(self.marked(Outcome(self.expected, calls=outcome.calls)).fault)

    def outcome_with(self, variants: tuple[Variant, ...]) -> Outcome:
        """What a solution with all of these mistakes does."""
        if not variants:
            return Outcome(self.expected)
        if variants not in self._outcomes:
            from ..runner.inline import run_trusted

            if len(self._outcomes) == _MOST_REMEMBERED:
                self._outcomes.clear()
                self._predictions.clear()
            solution = self._suite.entry.wrong_solution(*variants)
            # Each mistake was written to end, but a pair of them may not.
            with _at_most_calls(_MOST_CALLS) if len(variants) > 1 else nullcontext():
                self._outcomes[variants] = run_trusted(solution, self._suite.task, self)
        return self._outcomes[variants]


@contextmanager
def _at_most_calls(limit: int) -> Iterator[None]:
    calls = count()

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        if next(calls) == limit:
            raise OutOfTime

    earlier = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(earlier)


class Result(NamedTuple):
    case: Case
    outcome: Outcome
    # None when the result does not even have the problem's form.
    attempt: Attempt | None
    # What is wrong, or None.
    fault: str | None

    @property
    def verdict(self) -> str:
        if self.outcome.error:
            return self.outcome.limit or "runtime-error"
        return "wrong-answer" if self.fault else "accepted"


class Suite:
    """Keep one to judge many solutions: it remembers the answers and predictions it works out."""

    def __init__(
        self, entry: Entry, seed: int = PRACTICE_SEED, tolerance: float | None = None
    ) -> None:
        self.entry = entry
        self.tolerance = tolerance or entry.problem.tolerance
        self.seed = seed
        self.problem = problem = entry.problem
        # Those that shrinking has found for known mistakes.
        self.small_inputs: dict[Hashable, Case] = {}
        with blaming_the_pack(entry):
            if problem.inputs and tuple(problem.inputs) != entry.parameters:
                raise ValueError(f"`inputs` must declare {', '.join(entry.parameters)}, in order")
            self.task = Task(
                problem.function,
                entry.parameters,
                tuple(map(entry.parameters.index, problem.unchanged)),
                tuple(map(entry.parameters.index, problem.metered)),
                entry.model_sources,
                problem.seconds,
                problem.megabytes,
            )

    @cached_property
    def cases(self) -> list[Case]:
        """Group by group, small ones first."""
        with blaming_the_pack(self.entry):
            return [case for group in self.problem.groups for case in self._built(group)]

    @cached_property
    def examples(self) -> list[Case]:
        return [Case(self, args) for args in self.problem.examples]

    @cached_property
    def large_size(self) -> float:
        return _LARGE * sorted(case.size for case in self.cases)[len(self.cases) // 2]

    def _built(self, group: Group) -> list[Case]:
        rng = Random(f"{self.seed} {self.entry.id} {group.name}")
        cases = [Case(self, args, group.name) for args in group.cases(rng)]
        if group.name == self.problem.shared_cases:
            from ..stock.cases import shared_cases

            shared = shared_cases(self.problem, self.entry.reference)
            cases += [Case(self, args, group.name) for args in shared]
        if not cases:
            raise ValueError(f"the group {group.name} has no cases")
        return sorted(cases, key=lambda case: case.size)

    def mark(self, case: Case, outcome: Outcome) -> Result:
        """A right answer tends to come again, from the next check or the next student."""
        fields: Any = tuple(outcome)
        try:
            exact = marshal.dumps(fields, 2)  # tells True from 1, as == does not
        except ValueError:
            return self._marked(case, outcome)
        if case.last_accepted and case.last_accepted[0] == exact:
            return case.last_accepted[1]
        result = self._marked(case, outcome)
        if not result.fault:
            case.last_accepted = exact, result
        return result

    def _marked(self, case: Case, outcome: Outcome) -> Result:
        if outcome.error:
            attempt = Attempt(case.args, case.expected, None, outcome.error, (), outcome.calls)
            return Result(case, outcome, attempt, outcome.summary or outcome.error)
        form = self.problem.returns
        if fault := misfit(outcome.value, form):
            if outcome.value is None:
                fault = f"{self.task.function} returned None. Is a `return` missing?"
            return Result(case, outcome, None, fault)
        changed = tuple(
            self.task.parameters[at] for at in self.task.unchanged if at in outcome.changed
        )
        got = case.expected if outcome.value == case.expected else conform(outcome.value, form)
        attempt = Attempt(case.args, case.expected, got, None, changed, outcome.calls)
        with tolerance_of(self.tolerance):
            fault = self.problem.check(attempt)
        if changed:
            fault = f"The caller's {changed[0]} was changed{_how_it_changed(case, outcome)}."
        return Result(case, outcome, attempt, fault)


def _how_it_changed(case: Case, outcome: Outcome) -> str:
    if not outcome.changed_to or not 0 <= outcome.changed[0] < len(case.args):
        return ""
    before = plain(case.args[outcome.changed[0]])
    return f" to {brief(outcome.changed_to[0])}. It should still be {brief(before)}"

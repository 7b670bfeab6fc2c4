"""Whether a problem's hidden cases reject each stock wrong solution that is really wrong."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random

from ..compare import brief
from ..judging.suite import Case, Suite
from ..stock.cases import shared_cases
from ..stock.solutions import stock_solutions

_RANDOM_INPUTS = 150
_EXTREME_DRAWS = 60


class StockCheck:
    """Keep one for all seeds: a solution that one seed rejects must be rejected at all of them."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        # For each solution, a valid input that it gets wrong, or None if it seems to be right.
        self._shown_wrong_by: dict[str, Case | None] = {}

    def flaws(self, suite: Suite) -> Iterator[str]:
        cases = sorted(suite.cases, key=lambda case: case.size)
        for _, does, change in stock_solutions(suite.problem, suite.entry.reference):
            if does in self._shown_wrong_by and not self._shown_wrong_by[does]:
                continue
            if rejecting := next((c for c in cases if c.prediction(change).fault), None):
                self._shown_wrong_by[does] = rejecting
                continue
            if does not in self._shown_wrong_by:
                failing = (case for case in self._probes if case.prediction(change).fault)
                self._shown_wrong_by[does] = next(failing, None)
            if case := self._shown_wrong_by[does]:
                args = brief(tuple(case.args), 400)
                yield f"a solution that {does} is accepted, though it is wrong on {args}"

    @cached_property
    def _probes(self) -> list[Case]:
        problem, rng = self._suite.problem, Random(0)
        assert problem.declared
        extremes = [problem.declared.draw_extreme(rng) for _ in range(_EXTREME_DRAWS)]
        inputs = [
            *shared_cases(problem, self._suite.entry.reference),
            *islice(problem.random_inputs(rng), _RANDOM_INPUTS),
            *problem.edge_inputs(rng),
            *filter(problem.accepts, extremes),
        ]
        return [Case(self._suite, args) for args in inputs]

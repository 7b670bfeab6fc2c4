"""Dealing cases out to two workers, for a function that keeps nothing between calls."""

from collections.abc import Callable, Iterator, Sequence

from ...submission.code import Setback
from ..protocol.outcome import Input, Outcome, Session

# Fewer are not worth loading the function again.
_LEAST_CASES = 24


class SharedSession:
    """Gives the outcomes in the order of the cases, as one worker would."""

    def __init__(self, start: Callable[[], Session]) -> None:
        self._start = start
        self._sessions = [start()]
        self._ended = False

    @property
    def setbacks(self) -> Sequence[Setback]:
        return self._sessions[0].setbacks

    @property
    def loaded_at(self) -> float:
        return self._sessions[0].loaded_at

    def run(
        self, cases: Sequence[Input], record: bool = False, seconds: float | None = None
    ) -> Iterator[Outcome]:
        if self._ended:
            return iter(())
        if len(self._sessions) == 1 and len(cases) >= _LEAST_CASES:
            self._sessions.append(self._start())
        count = len(self._sessions)
        runs = [it.run(cases[at::count], record, seconds) for at, it in enumerate(self._sessions)]
        return self._in_turns(runs, len(cases))

    def _in_turns(self, runs: Sequence[Iterator[Outcome]], count: int) -> Iterator[Outcome]:
        for at in range(count):
            outcome = next(runs[at % len(runs)])
            self._ended = outcome.is_final
            yield outcome
            if self._ended:
                return

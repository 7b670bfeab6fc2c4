"""What the judge sends to a runner. None of it may hold a reference, an answer or the seed."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

MAX_RESULT_BYTES = 8_000_000
MAX_PRINTED = 2_000
# As multiples of the time limit of one call.
LOADING_ALLOWANCE = 3
TOTAL_ALLOWANCE = 10


class Refusal(Exception):
    """A submission that cannot be run at all, and the reason in words."""

    def __init__(
        self, message: str, traceback: str = "", verdict: str = "invalid-submission"
    ) -> None:
        super().__init__(message)
        self.traceback = traceback
        self.verdict = verdict


class Cell(NamedTuple):
    label: str
    text: str


class Code(NamedTuple):
    """Source text: a file is one cell, a notebook many."""

    name: str
    cells: tuple[Cell, ...]
    notebook: bool = False
    folder: str | None = None
    given: frozenset[str] = frozenset()  # labels of the cells that came with the lesson


class Live(NamedTuple):
    """A pickled function, and the text of the files and cells that it came from."""

    pickled: bytes
    sources: Mapping[str, Cell]
    folder: str
    import_path: tuple[str, ...]


class Task(NamedTuple):
    """What a runner needs to know about a problem."""

    function: str
    parameters: tuple[str, ...]
    unchanged: tuple[int, ...]
    metered: tuple[int, ...]
    model_sources: Mapping[str, str]
    seconds: float
    megabytes: int


class Isolation(Protocol):
    """Shuts a runner's process in. It crosses the pipe as a pickle."""

    def enter(self) -> None:
        """Called in that process just before the submission loads. Raises if it cannot."""


def cached(function: Callable[..., Any], options: Any) -> Any:
    """Rebuilds an `lru_cache` helper of a live function, with nothing remembered."""
    return functools.lru_cache(**options)(function)

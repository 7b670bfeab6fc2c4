"""What the judge sends to a runner. None of it may hold a reference, an answer or the seed."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

MAX_RESULT_BYTES = 8_000_000
# As multiples of the time limit of one call.
LOADING_ALLOWANCE = 3
TOTAL_ALLOWANCE = 10


class Task(NamedTuple):
    """What a runner needs to know about a problem."""

    function: str
    parameters: tuple[str, ...]
    unchanged: tuple[int, ...]
    metered: tuple[int, ...]
    model_sources: Mapping[str, str]
    seconds: float
    megabytes: int
    # Libraries that are to give float64 to code that asks for float32.
    in_float64: tuple[str, ...] = ()


class Isolation(Protocol):
    """Shuts a runner's process in. It crosses the pipe as a pickle."""

    @property
    def own(self) -> str:
        """The folder of the submission's files."""

    @property
    def scratch(self) -> str:
        """The only folder where it may write."""

    def enter(self) -> None:
        """Called in that process just before the submission loads. Raises if it cannot."""

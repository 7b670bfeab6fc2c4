"""What comes back from a runner, read as the judge must read it: trusting nothing."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from ...errors import LIMITS
from ...submission.code import Setback
from ...submission.running.printing import MAX_PRINTED
from .job import Task

# How nearly every reply ends: no changed argument, no printing and no recorded call.
_NOTHING_ELSE: list[Any] = [[], "", []]


class Outcome(NamedTuple):
    value: Any = None
    # The name of an exception, or "ProcessEnded".
    error: str | None = None
    summary: str = ""
    lines: str = ""
    printed: str = ""
    changed: tuple[int, ...] = ()
    calls: Sequence[list[Any]] = ()
    # In a recorded run: the new value of the first changed argument, if any.
    changed_to: tuple[Any, ...] = ()

    @property
    def limit(self) -> str | None:
        """The verdict, if the call ran into a limit."""
        return LIMITS.get(self.error or "")

    @property
    def is_final(self) -> bool:
        """Whether the session ends with this call."""
        return self.error in LIMITS or self.error == "ProcessEnded"


class Input(Protocol):
    """A case, as a runner sees it."""

    @property
    def args(self) -> tuple[Any, ...]: ...

    @property
    def metered(self) -> tuple[int, ...]:
        """The positions of the callbacks whose calls are counted."""

    @property
    def pickled(self) -> bytes:
        """The arguments, with the names of its parameters in place of each of those callbacks."""

    @property
    def pickled_callbacks(self) -> bytes:
        """Those callbacks by position, to lend in practice. Empty if a worker cannot load them."""


class Session(Protocol):
    """One fresh load of a submission."""

    @property
    def setbacks(self) -> Sequence[Setback]:
        """The top-level statements that did not finish, once loading is over."""

    @property
    def loaded_at(self) -> float:
        """When that was, by `time.monotonic`."""

    def run(
        self, cases: Sequence[Input], record: bool = False, seconds: float | None = None
    ) -> Iterator[Outcome]:
        """Starts at once, and yields an outcome a case. It ends early if the session does.

        `record` notes the calls to callbacks, and `seconds` replaces the time limit of a call.
        Raises Refusal if the submission does not load.
        """


class Runner(Protocol):
    def open(self, task: Task) -> AbstractContextManager[Session]: ...


def answer_call(model: Any, args: list[Any], calls: list[list[Any]]) -> Any:
    """A metered callback's answer, or the error to raise. Only calls that it can read count."""
    try:
        answer = model(*args)
    except Exception as error:
        return ValueError(f"the model cannot answer this call: {error}")
    calls.append(args)
    return answer


def read_outcome(reply: list[Any]) -> Outcome:
    """Raises ValueError unless the reply is one that `call` could have written."""
    if reply[2:] == _NOTHING_ELSE and reply[0] == "returned":
        return Outcome(reply[1])
    match reply:
        case ["returned", value, list(changed), str(printed), list(calls)] if _are(changed, int):
            outcome = Outcome(value, changed=tuple(changed))
        case ["returned", value, [[int(first), new], *rest], str(printed), list(calls)] if _are(
            rest, int
        ):
            outcome = Outcome(value, changed=(first, *rest), changed_to=(new,))
        case ["raised", str(error), str(summary), str(lines), str(printed), list(calls)] if error:
            outcome = Outcome(None, error[:80], summary[:400], lines[:4000])
        case _:
            raise ValueError("not an outcome")
    if not printed and not calls:
        return outcome
    if not _are(calls, list):
        raise ValueError("not a list of calls")
    if len(printed) > MAX_PRINTED:
        printed = printed[:MAX_PRINTED] + "\n[the rest is not shown]"
    return outcome._replace(printed=printed, calls=calls)


def _are(items: list[Any], kind: type) -> bool:
    return not items or {*map(type, items)} == {kind}

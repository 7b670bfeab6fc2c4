"""The errors that cross every layer."""

# The verdict, by the name of the error that stopped the code.
LIMITS = {"OutOfTime": "time-limit", "MemoryError": "memory-limit"}


class CannotJudge(Exception):
    """An unknown problem, a missing file, a broken pack: nothing that a solution did."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback through our code.
        return [f"beamjudge: {self}"]


class OutOfTime(BaseException):
    """Stops a solution at its time limit. A known mistake raises it where it would run on."""


class Refusal(Exception):
    """A submission that cannot be run at all, and the reason in words."""

    def __init__(
        self, message: str, traceback: str = "", verdict: str = "invalid-submission"
    ) -> None:
        super().__init__(message)
        self.traceback = traceback
        self.verdict = verdict

"""The errors that cross every layer."""


class CannotJudge(Exception):
    """An unknown problem, a missing file, a broken pack: nothing that a solution did."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback through our code.
        return [f"beamjudge: {self}"]


class OutOfTime(BaseException):
    """Stops a solution at its time limit. A known mistake raises it where it would run on."""

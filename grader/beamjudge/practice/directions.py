"""How advice names the way to a lesson, a solution, an interview or a review, in Markdown."""

from ..pack import Entry, Pack


class Directions:
    """For a terminal. The site has its own."""

    def __init__(self, pack: Pack) -> None:
        self._command = pack.command

    def lesson(self, entry: Entry) -> str:
        return f"`{entry.notebook_path.name}`, which `{self._command} start` writes"

    def solution(self, entry: Entry) -> str:
        return f"`{self._command} solution {entry.id}`"

    def own_solution(self) -> str:
        return "With `--mine`, it shows your own."

    def interview(self, name: str) -> str:
        return f"`{self._command} interview {name}`"

    def review(self) -> str:
        return f"`{self._command} review`"

    def one_more(self) -> str:
        return f"For one more now: `{self._command} review --more`."

"""What the interview and the review share. client/session.js is the page's side."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from ...errors import CannotJudge
from ...judging.report import Report
from ...pack import Entry, Pack
from ...practice.directions import Directions
from ...practice.stored import FromALaterVersion
from ...render.templating import environment
from ..prose import prose, site_text

Json = dict[str, Any]
_TEMPLATES = environment("beamjudge.web.browser")


class Judge(Protocol):
    """Each gives a report for the page. `amend` sees it first, and returns what may be shown."""

    def check(
        self, problem: str, source: str, examples: bool, amend: Callable[[Report], Report]
    ) -> Json: ...

    def follow_up(self, problem: str, source: str, amend: Callable[[Report], Report]) -> Json: ...


class Links(Directions):
    """Where the terminal names a command, the site links to a view."""

    def lesson(self, entry: Entry) -> str:
        return f"[the lesson](#/{entry.id}/lesson)"

    def solution(self, entry: Entry) -> str:
        return f"the Solution tab of [{entry.id}](#/{entry.id})"

    def own_solution(self) -> str:
        return "Your own is there too, under Versions."

    def interview(self, name: str) -> str:
        return f"[{name}](#/my/interview/{name})"

    def review(self) -> str:
        return "[your review](#/my/review)"

    def one_more(self) -> str:
        # The page has a button for it.
        return ""


def render(template: str, pack: Pack, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(pack=pack, prose=partial(prose, pack), **values)


def workbench(entry: Entry, name: str, starter: str) -> Json:
    """The options of client/workbench.js."""
    file = f"{entry.stem}.py"
    return {"problem": entry.id, "name": name, "file": file, "starter": site_text(starter)}


def unreadable(what: str, error: ValueError) -> CannotJudge:
    is_later = isinstance(error, FromALaterVersion)
    why = "it is from a newer version of this site" if is_later else "its record is damaged"
    return CannotJudge(f"{what} cannot be opened: {why}. The rest of your work is unchanged.")


def damage_warning(fields: list[str]) -> str:
    return f"Part of the record was damaged, and is reset: {', '.join(fields)}." if fields else ""

"""The site's HTML: one page, and the views that it fetches when they are first opened."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..judging.suite import Suite, blaming_the_pack
from ..pack import Entry, Pack
from ..practice.interview.rounds import rounds_of
from ..render.svg import tree_svg
from ..render.templating import environment
from .browser.explorer import Explorer
from .lessons import lesson_blocks
from .prose import prose, published_lessons, site_text

_TEMPLATES = environment("beamjudge.web")
# Starters and solutions must reach the visitor exactly, and all the text here is the pack's own.
_TEMPLATES.finalize = None
_TEMPLATES.filters["site_text"] = site_text


def index_page(pack: Pack, app: str, places: Mapping[str, object]) -> str:
    """`app` is the site's folder, and `places` tells its scripts where the other files are."""
    entries = pack.in_order()
    tracks = groupby(enumerate(entries, start=1), key=lambda pair: pair[1].about.track)
    views = {entry.id: _views(entry) for entry in entries}
    return _render(
        "index.html",
        app=app,
        entries=entries,
        tracks=[(track, list(members)) for track, members in tracks],
        numbers={entry.id: number for number, entry in enumerate(entries, start=1)},
        views=views,
        rounds=rounds_of(pack),
        showpiece=_showpiece(entries),
        settings={
            "app": app,
            **places,
            "furtherReading": {
                name: {"title": name.replace("_", " ").capitalize(), "views": ["lesson"]}
                for name in _further_reading(pack)
            },
            "problems": {e.id: {"title": e.about.title, "views": views[e.id]} for e in entries},
        },
    )


def problem_pages(pack: Pack) -> dict[str, str]:
    """By file name."""
    pages = {f"my/{view}.html": _render("session.html") for view in ("interview", "review")}
    entries = pack.in_order()
    short_path = dict(pairwise(entry for entry in entries if entry.about.essential))
    for entry, following in zip(entries, [*entries[1:], None]):
        render = partial(
            _render,
            entry=entry,
            prose=partial(prose, pack),
            following=following,
            shortcut=None if short_path.get(entry) is following else short_path.get(entry),
        )
        for view in _views(entry):
            blocks = lesson_blocks(pack, entry.id, entry.notebook_path) if view == "lesson" else ()
            pages[f"{entry.id}/{view}.html"] = render(f"{view}.html", blocks=blocks)
        pages[f"{entry.id}/solution.txt"] = entry.text(entry.reference_path)
    for name, path in _further_reading(pack).items():
        blocks = lesson_blocks(pack, name, path)
        pages[f"{name}/lesson.html"] = _render("lesson.html", blocks=blocks, entry=None)
    return pages


def notices_page(npm_notices: str) -> str:
    return _render("notices.txt", npm_notices=Markup(npm_notices))


def _further_reading(pack: Pack) -> dict[str, Path]:
    """The notebooks that lessons link to, and that are no problem's."""
    return {name: path for name, path in published_lessons(pack).items() if name not in pack.ids}


def _views(entry: Entry) -> list[str]:
    explores = entry.problem.has_explorer
    has = {"solve": True, "lesson": entry.notebook_path.exists(), "explore": explores}
    return [view for view in has if has[view]]


def _showpiece(entries: list[Entry]) -> tuple[Entry, Markup] | None:
    """The first search in which a beam loses the best path, for the front page."""
    for entry in entries:
        if entry.problem.trace:
            with blaming_the_pack(entry):
                explorer = Explorer(Suite(entry))
                if explorer.trap:
                    tree = explorer.searches(explorer.trap)[0].tree
                    return entry, Markup(tree_svg(tree))
    return None


def _render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)

"""A pack's Markdown as HTML, with its links pointed at the site's own views."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..pack import Pack

# Specs and hints are read in terminals too, so `<` and `$` in them are only text.
_PLAIN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_JUPYTER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_JUPYTER.use(dollarmath_plugin, allow_labels=False, double_inline=True)


def prose(pack: Pack, text: str, notebook: str | None = None) -> Markup:
    """`notebook` is the id of the problem whose lesson the text is from."""
    parser = _JUPYTER if notebook else _PLAIN
    tokens = parser.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            # A known mistake names its section by the heading's source.
            token.attrSet("data-section", following.content)
    for token in tokens:
        if token.children:
            token.children = list(_linked(token.children, pack, notebook))
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def site_text(starter: str) -> str:
    """A starter that points at the spec beside it, and not at a command that no visitor can run."""
    return re.sub(r"The rules:\s+`beamjudge show [\w-]+`", "The rules are in the spec", starter)


def _linked(inline: list[Token], pack: Pack, notebook: str | None) -> Iterator[Token]:
    """Redirects the links, and makes one of each `beamjudge show ID`, which no visitor can run."""
    shows = {f"beamjudge show {id}": id for id in pack.ids}
    for token in inline:
        if token.type == "link_open":
            _redirect(token, pack, notebook)
        if token.type == "code_inline" and token.content in shows:
            opening = Token("link_open", "a", 1, attrs={"href": f"#/{shows[token.content]}"})
            yield from (opening, token, Token("link_close", "a", -1))
        else:
            yield token


def _redirect(link: Token, pack: Pack, notebook: str | None) -> None:
    address = urlsplit(str(link.attrs.pop("href")))
    if address.scheme:
        link.attrs |= {"href": address.geturl(), "target": "_blank", "rel": "noreferrer"}
        return
    path = PurePosixPath(address.path)
    lessons = {e.notebook_path.name: e.id for e in pack.in_order() if e.notebook_path.exists()}
    if lesson := lessons.get(path.name) if address.path else notebook:
        link.attrs["href"] = f"#/{lesson}/lesson/{address.fragment}".rstrip("/")
    elif path.name == "spec.md" and path.parent.name in pack.ids:
        link.attrs["href"] = f"#/{path.parent.name}"
    elif path.name == "index.ipynb":
        link.attrs["href"] = "#/"
    # Any other file is not part of the site, so its link stays plain text.

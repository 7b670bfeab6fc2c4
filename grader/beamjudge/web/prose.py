"""A pack's Markdown as HTML, with its links pointed at the site's own views."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from ..pack import Pack

# Specs and hints are read in terminals too, so `<` in them is only text.
_PLAIN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_JUPYTER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Inline code of up to this many characters fits the narrowest screen, so it is never split.
_SHORT_CODE = 24
_NOTEBOOK_LINK = re.compile(r"\]\((?:\./)?([\w.-]+)\.ipynb[#)]")


@cache
def published_lessons(pack: Pack) -> dict[str, Path]:
    """By their names in an address: the problems' notebooks, and those that their links lead to."""
    lessons = {e.id: e.notebook_path for e in pack.in_order() if e.notebook_path.exists()}
    files = list(lessons.values())
    for file in files:
        for name in _NOTEBOOK_LINK.findall(file.read_text("utf-8", errors="replace")):
            linked = file.with_name(f"{name}.ipynb")
            # The site's list of problems takes the place of the index.
            if name != "index" and linked.is_file() and linked not in files:
                lessons.setdefault(name, linked)
                files.append(linked)
    return lessons


def prose(pack: Pack, text: str, notebook: str | None = None) -> Markup:
    """`notebook` is the name of the lesson that the text is from."""
    parser = _JUPYTER if notebook else _PLAIN
    tokens = parser.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            # A known mistake names its section by the heading's source.
            token.attrSet("data-section", following.content)
    for token in tokens:
        for child in token.children or ():
            if child.type == "code_inline" and len(child.content) <= _SHORT_CODE:
                child.attrSet("class", "short")
        if token.children:
            token.children = list(_linked(token.children, pack, notebook))
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def site_text(starter: str) -> str:
    """A starter that points at the spec beside it, and not at a command that no visitor can run."""
    return re.sub(r"The rules:\s+`beamjudge show [\w-]+`", "The rules are in the spec", starter)


def _linked(inline: list[Token], pack: Pack, notebook: str | None) -> Iterator[Token]:
    """Redirects the links, and makes one of each command that shows a spec."""
    shows = {text: id for id in pack.ids for text in (f"beamjudge show {id}", f'show("{id}")')}
    for token in inline:
        if token.type == "link_open":
            _redirect(token, pack, notebook)
        if token.type == "code_inline" and token.content in shows:
            opening = Token("link_open", "a", 1, attrs={"href": f"#/{shows[token.content]}"})
            yield from (opening, token, Token("link_close", "a", -1))
        else:
            yield token


def _redirect(link: Token, pack: Pack, notebook: str | None) -> None:
    if str(link.attrs["href"]).startswith("#/"):
        return  # It is one of the site's own addresses.
    address = urlsplit(str(link.attrs.pop("href")))
    if address.scheme:
        link.attrs |= {"href": address.geturl(), "target": "_blank", "rel": "noreferrer"}
        return
    path = PurePosixPath(address.path)
    lessons = {file.name: name for name, file in published_lessons(pack).items()}
    if lesson := lessons.get(path.name) if address.path else notebook:
        link.attrs["href"] = f"#/{lesson}/lesson/{address.fragment}".rstrip("/")
    elif path.name == "spec.md" and path.parent.name in pack.ids:
        link.attrs["href"] = f"#/{path.parent.name}"
    elif path.name == "index.ipynb":
        link.attrs["href"] = "#/"
    # Any other file is not part of the site, so its link stays plain text.

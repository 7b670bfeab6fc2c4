"""The pictures and reports that are made for Jupyter, fitted to a lesson on the site."""

import re
from base64 import b64decode

from markupsafe import Markup, escape

from ...render.svg import tree_description

_TREE_IMAGE = re.compile(r'<img alt="Search tree[^>]* src="data:image/svg\+xml;base64,([^"]*)">')
# What a tree needs as a file of its own: a text colour, and a background for each theme.
_OWN_COLOURS = re.compile(r' color="#\w+"(?=>)|<style>.*?</style>\s*<rect [^>]*>')
_LABEL = re.compile(r'aria-label="[^"]*"')
_TREE_AS_TEXT = re.compile(r"^( *)step 1: .*(?:\n\1(?:step | ).*)*", re.MULTILINE)


def for_the_site(html: str, text: str, lesson: str) -> Markup:
    """`html` is trusted. `text` is the same output as a terminal shows it."""
    descriptions = (
        tree_description(found[0].splitlines()) for found in _TREE_AS_TEXT.finditer(text)
    )

    def inline(image: re.Match[str]) -> str:
        svg = _OWN_COLOURS.sub("", b64decode(image[1]).decode())
        if description := next(descriptions, None):
            svg = _LABEL.sub(lambda _: f'aria-label="{escape(description)}"', svg, count=1)
        return svg

    html = html.replace('<a href="#', f'<a href="#/{escape(lesson)}/lesson/')
    html = html.replace("” in the notebook.", "” in the lesson.")
    return Markup(_TREE_IMAGE.sub(inline, html))

"""A report as a piece of HTML that takes its text colour and background from the page."""

import re
from base64 import b64encode

from markupsafe import Markup, escape

from ..grid import Grid
from ..judging.report import Report
from ..tree import Tree
from . import words
from .svg import tree_svg
from .templating import TEMPLATES


def report_html(report: Report, in_notebook: bool = False, on_site: bool = False) -> str:
    """Self-contained, with no script. It never shows the seed."""
    picture = tree_image if in_notebook else lambda tree: Markup(tree_svg(tree))
    return TEMPLATES.get_template("report.html").render(
        report=report,
        words=words,
        prose=prose,
        picture=picture,
        in_notebook=in_notebook,
        on_site=on_site,
    )


def tree_image(tree: Tree) -> Markup:
    """An <img>, since Jupyter shows no other kind of SVG in a notebook that has not been run."""
    data = b64encode(tree_svg(tree, standalone=True).encode()).decode()
    return Markup(
        '<img alt="Search tree, a column for each step" style="max-width:none;margin:0" '
        f'src="data:image/svg+xml;base64,{data}">'
    )


def grid_html(grid: Grid) -> str:
    return TEMPLATES.get_template("grid.html").render(grid=grid)


def prose(text: str) -> Markup:
    """Escaped, with `code` set as code."""
    escaped = str(escape(words.printable(text)))
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escaped))

"""The explorer as HTML: its form, and a frame for each step of a search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ...inputs import Width
from ...render.svg import MOST_STEPS, tree_svg
from ...render.templating import environment
from .controls import LONGEST_FIELD, Field, fields, is_formula
from .explorer import Explorer, Search

_TEMPLATES = environment("beamjudge.web.browser")


def form_html(explorer: Explorer, preset: int) -> str:
    args = explorer.presets[preset].args
    shown = fields(explorer.kinds, args)
    width = next((field for field in shown if isinstance(field.kind, Width)), None)
    return _TEMPLATES.get_template("form.html").render(
        presets=explorer.presets,
        preset=preset,
        width=width,
        singles=[field for field in shown if not field.in_table and field is not width],
        formulas=[
            value.source(name) for name, value in zip(explorer.kinds, args) if is_formula(value)
        ],
        tables=_tables([field for field in shown if field.in_table]),
        longest=LONGEST_FIELD,
    )


def search_frames(search: Search) -> list[str]:
    tree = search.tree
    steps = tree.steps()
    frames = []
    for number, step in enumerate(steps[:MOST_STEPS] or [[]], start=1):
        so_far = replace(tree, nodes=tuple(node for s in steps[:number] for node in s))
        frames.append(
            _TEMPLATES.get_template("frame.html").render(
                search=search,
                step=step,
                number=number,
                steps=len(steps),
                last=number >= min(len(steps), MOST_STEPS),
                picture=Markup(tree_svg(so_far)),
                lost=search.casualty and so_far.where_lost(search.casualty.path),
            )
        )
    return frames


def _tables(cells: Sequence[Field]) -> dict[str, dict[str, list[Field]]]:
    """By parameter, then by the label of the row."""
    tables: dict[str, dict[str, list[Field]]] = {}
    for cell in cells:
        parameter, *row, _ = cell.place
        tables.setdefault(parameter, {}).setdefault(_label(row), []).append(cell)
    return tables


def _label(row: list[Any]) -> str:
    """A row is known by its index, its prefix or its attribute: `0`, `[0, 1]`, `otherwise`."""
    return " ".join(str(list(key) if type(key) is tuple else key) for key in row)

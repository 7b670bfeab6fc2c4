"""The explorer as HTML: its form, and a frame for each step of a search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ...inputs import Width
from ...problem import Args
from ...render.svg import MOST_STEPS, tree_svg
from ...render.templating import environment
from ...tree import by_row, score_digits
from .controls import LONGEST_FIELD, Field, fields, is_formula
from .explorer import Explorer
from .search import Search, ending

_TEMPLATES = environment("beamjudge.web.browser")


def form_html(explorer: Explorer, preset: str) -> str:
    """An unknown preset, as in an address from another build, gives the first one."""
    preset = preset if preset in explorer.presets else next(iter(explorer.presets))
    args = explorer.presets[preset]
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


def search_frames(explorer: Explorer, args: Args) -> list[str]:
    searches, outcome = explorer.searches(args), explorer.outcome(args)
    steps = max(len(search.tree.steps()) for search in searches)
    numbers = range(1, min(max(steps, 1), MOST_STEPS) + 1)
    return [
        _TEMPLATES.get_template("frame.html").render(
            scenes=[_scene(search, number, number == numbers[-1]) for search in searches],
            outcome=outcome,
            number=number,
            steps=steps,
            last=number == numbers[-1],
        )
        for number in numbers
    ]


def _scene(search: Search, number: int, last: bool) -> dict[str, Any]:
    """One search, as far as a step. The last frame recalls the ties of every step."""
    tree = search.tree
    taken = tree.steps()[:number]
    so_far = replace(tree, nodes=tuple(node for step in taken for node in step))
    step = taken[-1] if len(taken) == number else []
    told = [(at, each) for at, each in enumerate(taken, start=1) if last or at == number]
    ties = [f"At step {at}, {tie}" for at, each in told for tie in search.ties(each)]
    is_lost = search.casualty and (last or search.casualty in so_far.nodes)
    return {
        "search": search,
        "step": step,
        "rows": by_row(step),
        "score_form": f"%.{score_digits(node.score for node in step)}g",
        "picture": Markup(tree_svg(so_far)),
        "lost": is_lost and search.why_lost(),
        "ties": ties,
        "found": ending(tree),
        "wider": search.wide and ending(search.wide),
    }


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

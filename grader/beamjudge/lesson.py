"""For notebooks: draw a search, and run the reference or a known mistake without reading it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from inspect import signature
from typing import Any

from .errors import CannotJudge
from .grid import Grid
from .judging.judge import judge
from .judging.suite import Suite
from .pack import open_pack
from .practice.jupyter import PackPath, ShownReport, ShownText
from .practice.learners_names import keep_learners_names
from .problem import OTHER_MISTAKES
from .render.grid_text import grid_text
from .render.html import grid_html, tree_image
from .render.svg import tree_svg
from .render.tree_text import tree_text
from .runner.inline import InlineRunner
from .tree import Tree

# Every lesson imports this module in its first cell.
keep_learners_names()


class Picture:
    """A search tree that displays itself. `svg` is the picture as a file's text."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    @property
    def svg(self) -> str:
        return tree_svg(self.tree, standalone=True)

    def __repr__(self) -> str:
        return "\n".join(tree_text(self.tree))

    def _repr_html_(self) -> str:
        return f'<div style="overflow-x:auto">{tree_image(self.tree)}</div>'


class GridPicture:
    """A table that displays itself."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid.cut()

    def __repr__(self) -> str:
        return "\n".join([self.grid.title, *grid_text(self.grid)])

    def _repr_html_(self) -> str:
        return grid_html(self.grid)


def draw(
    problem: str,
    *args: Any,
    words: Sequence[str] | Mapping[int, str] | None = None,
    mark: Sequence[int] | None = None,
    label: str = "yours",
    pack: PackPath = None,
) -> Picture | GridPicture:
    """Draws the right search on your arguments. `words` names tokens; `mark` traces a path."""
    entry = open_pack(pack)[problem]
    if (trace := entry.problem.trace or entry.problem.grid) is None:
        raise CannotJudge(f"{entry.id} has no search to draw.")
    try:
        signature(trace).bind(*args)
    except TypeError:
        wanted = ", ".join(entry.parameters)
        raise CannotJudge(f"After the name, draw takes what {entry.id} does: {wanted}.") from None
    tree = trace(*args)
    if isinstance(tree, Grid):
        return GridPicture(tree)
    if mark is not None:
        tree = replace(tree, marked=tuple(mark), marked_label=label)
    return Picture(tree if words is None else replace(tree, words=words))


def reference(problem: str, *, pack: PackPath = None) -> Callable[..., Any]:
    """The reference solution, to call."""
    return open_pack(pack)[problem].reference


def mistaken(
    problem: str, mistake: str, variant: int = 0, *, pack: PackPath = None
) -> Callable[..., Any]:
    """A solution that makes a known mistake, to call."""
    entry = open_pack(pack)[problem]
    known = {known.id: known for known in entry.mistakes}
    if mistake not in known:
        raise CannotJudge(f"{entry.id} has no mistake {mistake!r}. It has: {', '.join(known)}.")
    variants = known[mistake].variants
    if variant >= len(variants):
        raise CannotJudge(f"{mistake} has no variant {variant}. Its last is {len(variants) - 1}.")
    return entry.wrong_solution(variants[variant])


def pitfall(problem: str, mistake: str, variant: int = 0, *, pack: PackPath = None) -> ShownReport:
    """The judge's report on a known mistake. It leaves your progress alone."""
    runner = InlineRunner(mistaken(problem, mistake, variant, pack=pack))
    return ShownReport(**vars(judge(Suite(open_pack(pack)[problem]), runner)))


def other_mistakes(problem: str, *, pack: PackPath = None) -> ShownText:
    """Lists the known mistakes that the lesson does not teach, by name, with their explanations."""
    listed = (m for m in open_pack(pack)[problem].mistakes if m.section == OTHER_MISTAKES)
    explained = sorted((mistake.id, mistake.explanation) for mistake in listed)
    return ShownText("\n".join(f"- **{id}**: {explanation}" for id, explanation in explained))

"""Small edits to Python source. They break right code to test cases, and repair wrong code."""

import ast
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from .calls import call_edits
from .expressions import expression_edits
from .omissions import omission_edits
from .statements import indented_less, statement_edits
from .syntax import POSSIBLE, Kinds, Place, Source, code, helpers, is_atom

_NOT_EDITED = (ast.Import, ast.ImportFrom, ast.Raise, ast.Assert, ast.Global, ast.Nonlocal)
_SKIPPED_FIELDS = ("annotation", "returns", "decorator_list", "bases", "type_params", "pattern")
# What an edit calls a module that the source may not have imported.
_MODULE = re.compile(r"\$(\w+)")


class Edit(NamedTuple):
    """Puts `text` in place of `source[start:end]`."""

    # Lower is likelier to be a slip that someone makes.
    rank: int
    line: int
    start: int
    end: int
    text: str
    # What to do, such as "change `<` to `<=`".
    words: str

    def applied(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]


def small_edits(
    text: str, kinds: Kinds, ran: Container[int] | None = None, last_rank: int = POSSIBLE
) -> list[Edit]:
    """The edits of a module, likeliest first and then from the top. A few may not compile.

    `kinds` gives the types that each variable was seen to hold, and `ran` limits the edits to the
    statements on those lines.
    """
    source = Source(text)
    edits: dict[tuple[int, int, str], Edit] = {}
    tree = ast.parse(text)
    kinds = {**kinds, **dict.fromkeys(helpers(tree), ("helper",))}
    top = Place(tree, None, "", (), kinds, frozenset(), last_rank)
    for edit in sorted(_edits_below(top, source, ran), key=lambda edit: edit[:2]):
        if edit.rank <= last_rank:
            edits.setdefault((edit.start, edit.end, edit.text), edit)
    return list(edits.values())


def _edits_below(parent: Place, source: Source, ran: Container[int] | None) -> Iterator[Edit]:
    for place in parent.children():
        node = place.node
        if place.field in _SKIPPED_FIELDS or _only_talks(node):
            continue
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from _edits_below(place, source, ran)
            continue
        if isinstance(node, ast.stmt):
            has_run = ran is None or any(line in ran for line in source.lines_of(node))
            # A statement that did not run is at fault only if it stands in the wrong block.
            edits = statement_edits if has_run else indented_less
            for rank, (start, end), text, words in edits(place, node, source):
                yield Edit(rank, node.lineno, start, end, text, words)
            if not has_run:
                continue
        elif isinstance(node, ast.expr):
            yield from _replacements(place, node, source)
        yield from _edits_below(place, source, ran)


def _only_talks(node: ast.AST) -> bool:
    """Whether this is a docstring, a message or the like, which computes no part of an answer."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))) | ast.JoinedStr():
            return True
    return isinstance(node, _NOT_EDITED)


def _replacements(place: Place, node: ast.expr, source: Source) -> Iterator[Edit]:
    found = [*expression_edits(place, node), *omission_edits(place, node)]
    if isinstance(node, ast.Call):
        found += call_edits(place, node)
    if not found:
        return
    before, (start, end) = code(node), source.span(node)
    # A slice, or an index that holds one, cannot stand in brackets.
    is_bare = isinstance(node, ast.Slice) or (
        isinstance(node, ast.Tuple) and place.field == "slice"
    )
    if is_bare and isinstance(node, ast.Tuple):
        before = before[1:-1]
    for rank, after in found:
        if after != before and rank <= place.last_rank:
            text = after if is_bare or (is_atom(node) and after.isidentifier()) else f"({after})"
            shown = after
            if "$" not in before:
                text, shown = _MODULE.sub(r"__import__('\1')", text), _MODULE.sub(r"\1", after)
            yield Edit(rank, node.lineno, start, end, text, f"change `{before}` to `{shown}`")

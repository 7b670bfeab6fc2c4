"""Edits of whole statements: what they do, and where they stand."""

import ast
import re
from collections.abc import Iterator

from .expressions import ARITHMETIC
from .syntax import COMMON, LIKELY, POSSIBLE, RARE, Place, Source, called, code, operand

# A rank, the span to replace, its new text, and the edit in words.
Splice = tuple[int, tuple[int, int], str, str]

_LOOPS = (ast.For, ast.While)


def statement_edits(place: Place, node: ast.stmt, source: Source) -> Iterator[Splice]:
    span = source.span(node)
    for rank, text in _rewritten(node):
        yield rank, span, text, f"change `{code(node)}` to `{text}`"
    if source.text.startswith("elif", span[0]):
        yield LIKELY, (span[0], span[0] + len("el")), "", "change `elif` to `if`"
        return
    if not place.names:
        return  # At the top level, only a value can be wrong.
    if not isinstance(node, ast.Return | ast.Pass):
        yield LIKELY, span, "pass", "delete this statement"
    if isinstance(node, ast.Break) and isinstance(last := _end_of_function(place), ast.Return):
        # It leaves only the inner loop, where the whole search should end.
        yield POSSIBLE, span, code(last), f"change `break` to `{code(last)}`"
    if source.indent(node) is not None:
        yield from _moved(place, node, source)
        yield from indented_less(place, node, source)
        if isinstance(node, ast.If):
            yield from _branches(place, node, source)


def _rewritten(node: ast.stmt) -> Iterator[tuple[int, str]]:
    match node:
        case ast.Break():
            yield COMMON, "continue"
        case ast.Continue():
            yield COMMON, "break"
        case ast.AugAssign(target, op, value) if type(op) in ARITHMETIC:
            symbol, *others = ARITHMETIC[type(op)]
            name = code(target)
            yield LIKELY, f"{name} = {code(value)}"
            # This makes a new list or array, where += changes the old one.
            yield LIKELY, f"{name} = {name} {symbol} {operand(value)}"
            yield from ((LIKELY, f"{name} {other}= {code(value)}") for other in others)
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            name = code(target)
            yield LIKELY, f"{name} += {code(value)}"
            if isinstance(target, ast.Subscript):
                before = f"{operand(target.value)}.get({code(target.slice)}, 0)"
                yield POSSIBLE, f"{name} = {before} + {operand(value)}"
            else:
                yield RARE, f"{name} = {name} or {operand(value)}"
            yield from (
                (RARE, f"{name} = {best}({name}, {code(value)})") for best in ("max", "min")
            )
        case ast.Expr(ast.Call(func, args) as call):
            if called(call) == "append" and isinstance(func, ast.Attribute) and len(args) == 1:
                yield POSSIBLE, f"{code(func.value)} = {code(func.value)} + [{code(args[0])}]"
            elif args and isinstance(args[0], ast.Name):
                yield POSSIBLE, f"{args[0].id} = {code(call)}"
            yield POSSIBLE, f"return {code(call)}"
        case ast.Expr(value):
            yield LIKELY, f"return {code(value)}"


def indented_less(place: Place, node: ast.stmt, source: Source) -> Iterator[Splice]:
    """Takes the last statement of a block out of it."""
    block: list[ast.stmt] = getattr(place.owner, place.field)
    owner, ends_a_block = place.owner, len(block) > 1 and node is block[-1]
    if ends_a_block and isinstance(owner, (*_LOOPS, ast.If)) and (outer := source.indent(owner)):
        span = source.offset(node.lineno), source.span(node)[1]
        yield LIKELY, span, _indented(node, source, outer), "indent this statement less"


def _indented(node: ast.stmt, source: Source, indent: str) -> str:
    lines = source.text[source.offset(node.lineno) : source.span(node)[1]]
    return re.sub(f"(?m)^{source.indent(node)}", indent, lines)


def _moved(place: Place, node: ast.stmt, source: Source) -> Iterator[Splice]:
    block: list[ast.stmt] = getattr(place.owner, place.field)
    at = block.index(node)
    start, end = source.span(node)
    line_start = source.offset(node.lineno)

    above = block[at - 1] if at else None
    if isinstance(above, (*_LOOPS, ast.If)) and (inner := source.indent(above.body[-1])):
        yield LIKELY, (line_start, end), _indented(node, source, inner), "indent this statement"
    owner = place.owner
    if (
        isinstance(node, ast.Assign)
        and isinstance(owner, _LOOPS)
        and (outer := source.indent(owner))
    ):
        first = source.offset(owner.lineno)
        text = f"{_indented(node, source, outer)}\n{source.text[first:start]}pass"
        yield POSSIBLE, (first, end), text, "move this statement above its loop"
    for later in block[at + 1 :] if isinstance(node, ast.Assign) else ():
        if isinstance(later, _LOOPS) and (inner := source.indent(later.body[0])):
            body = source.offset(later.body[0].lineno)
            text = f"pass{source.text[end:body]}{_indented(node, source, inner)}\n"
            yield POSSIBLE, (start, body), text, "move this statement into the loop below"
            break
    if node is not block[-1]:
        below_start, below_end = source.span(below := block[at + 1])
        text = source.segment(below) + source.text[end:below_start] + source.segment(node)
        yield POSSIBLE, (start, below_end), text, "move this statement below the next one"


def _branches(place: Place, node: ast.If, source: Source) -> Iterator[Splice]:
    block: list[ast.stmt] = getattr(place.owner, place.field)
    at, start = block.index(node), source.span(node)[0]
    if at and isinstance(block[at - 1], ast.If):
        yield POSSIBLE, (start, start), "el", "change `if` to `elif`"
    if not node.orelse:
        yield POSSIBLE, (start, start + len("if")), "while", "change `if` to `while`"
    last = node.body[-1]
    leaves = isinstance(last, ast.Break | ast.Continue | ast.Return)
    if _is_in_a_loop(place) and not leaves and (inner := source.indent(last)):
        end = source.span(last)[1]
        for word in ("continue", "break"):
            yield POSSIBLE, (end, end), f"\n{inner}{word}", f"end this `if` with `{word}`"


def _end_of_function(place: Place | None) -> ast.stmt | None:
    while place:
        if isinstance(place.node, ast.FunctionDef):
            return place.node.body[-1]
        place = place.parent
    return None


def _is_in_a_loop(place: Place | None) -> bool:
    while place and not isinstance(place.node, (*_LOOPS, ast.FunctionDef)):
        place = place.parent
    return place is not None and isinstance(place.node, _LOOPS)

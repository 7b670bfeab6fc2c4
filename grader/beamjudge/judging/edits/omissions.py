"""Edits that keep an expression, and add what may have been left out of it."""

import ast
from collections.abc import Iterator

from .syntax import FAR_FETCHED, LIKELY, POSSIBLE, RARE, Place, Replacement, called, code, operand

_TAKE_A_COUNT = ("range", "arange", "nlargest", "nsmallest", "topk", "min", "max", "islice")
_GIVE_A_COUNT = ("len", "index", "find", "rfind", "searchsorted", "sum", "argmax", "int")
_COPIES = {"list": "list({})", "dict": "dict({})", "array": "{}.copy()", "tensor": "{}.clone()"}
_MODULES = {"float": "$math", "array": "$numpy", "tensor": "$torch"}
_WALK_THROUGH = ("zip", "enumerate")
_NUMBERS = ("int", "float", "array", "tensor")
_ARRAYS = ("array", "tensor", "indices")
_SEQUENCES = ("list", "tuple", "str")
# How a variable joins an expression: its types, the expression's, and the forms, likeliest first.
_JOINS = [
    (("float", "array", "tensor"), ("float", "array", "tensor"),
     ["{name} + {it}", "{it} - {name}", "{it} * {name}", "{it} / {name}", "{name} - {it}"]),
    (("int",), ("int", "indices"),
     ["{name} + {it}", "{it} - {name}", "{it} * {name}", "{it} // {name}"]),
    (("int",), ("float", "array", "tensor"), ["{it} / {name}", "{it} * {name}"]),
    (("int",), (*_SEQUENCES, *_ARRAYS), ["{it}[:{name}]", "{it}[-{name}:]", "{it}[{name}:]"]),
    (("int",), ("list", "tuple"), ["[*{it}, {name}]"]),
    (("str",), ("str",), ["{name} + {it}", "{it} + {name}"]),
    (("list", "tuple"), ("list", "tuple"), ["[*{name}, *{it}]", "[*{it}, *{name}]"]),
    (("list", "tuple", "str"), ("int",), ["{it} - len({name})", "{it} + len({name})"]),
    (("list",), ("float",), ["{it} * {name}[-1]", "{it} / sum({name})", "{it} - max({name})"]),
    (("indices",), _ARRAYS, ["{it}[{name}]", "{it} + {name}"]),
]  # fmt: skip


def omission_edits(place: Place, node: ast.expr) -> Iterator[Replacement]:
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    is_partial = isinstance(node, ast.Slice | ast.Starred | ast.Lambda) or place.field == "func"
    if is_stored or is_partial or isinstance(place.owner, ast.Expr):
        return
    yield from _off_by_one(place, node)
    if place.field in ("test", "ifs"):
        yield from _conditions(place, node)
    elif place.field == "value" and isinstance(place.owner, ast.Attribute | ast.Subscript):
        if isinstance(getattr(place.owner, "slice", None), ast.Slice) and place.holds(node, "list"):
            # Such as a heap, which is not in order.
            yield POSSIBLE, f"sorted({code(node)})"
    else:
        yield from _signs_and_logs(place, node)
        yield from _copies_and_orders(place, node)
        if place.last_rank >= POSSIBLE:
            yield from _missing_terms(place, node)


def _off_by_one(place: Place, node: ast.expr) -> Iterator[Replacement]:
    owner = place.owner
    is_size = isinstance(owner, ast.Slice) or called(owner) in _TAKE_A_COUNT
    is_count = is_size or isinstance(owner, ast.Compare) or place.field == "slice"
    is_whole_number = place.holds(node, "int") or called(node) in _GIVE_A_COUNT
    if is_whole_number or (is_count and _may_hold(place, node, "int")):
        rank = LIKELY if is_whole_number and (is_count or called(node)) else POSSIBLE
        yield from ((rank, f"{operand(node)} {sign} 1") for sign in "-+")
        if is_size:
            yield RARE, f"2 * {operand(node)}"
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        yield POSSIBLE, f"max(0, {code(node)})"
        if _may_hold(place, node, "array"):
            yield RARE, f"{operand(node)}.clip(0)"


def _conditions(place: Place, node: ast.expr) -> Iterator[Replacement]:
    if not isinstance(place.owner, ast.While):
        yield from ((LIKELY, "True"), (POSSIBLE, "False"))
    if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute):
        yield LIKELY, f"not {code(node)}"
        for test in ("is not None", "is True", "> 0"):
            yield POSSIBLE, f"{code(node)} {test}"
    # A missing guard for something empty, or zero.
    for name in place.names_holding("int", "list"):
        yield FAR_FETCHED, f"{name} and {operand(node)}"
    for name in place.names_holding("int"):
        for other in place.names_holding("int"):
            if name < other:
                rank = RARE if {name, other} & place.unused else FAR_FETCHED + 1
                yield rank, f"{operand(node)} or {name} == {other}"
                yield rank, f"{operand(node)} and {name} != {other}"


def _signs_and_logs(place: Place, node: ast.expr) -> Iterator[Replacement]:
    if isinstance(place.owner, ast.UnaryOp) or not _may_hold(place, node, *_NUMBERS):
        return
    holder = place.parent if isinstance(place.owner, ast.Tuple) and place.parent else place
    if isinstance(holder.owner, ast.Lambda):
        yield LIKELY, f"-{operand(node)}"
    elif not place.holds(node, "int") and not _is_a_position(place):
        yield POSSIBLE, f"-{operand(node)}"
    if _is_a_position(place):
        return
    for kind, module in _MODULES.items():
        if place.holds(node, kind) or (kind == "float" and not isinstance(node, ast.Name)):
            yield POSSIBLE if place.holds(node, kind) else RARE, f"{module}.log({code(node)})"
            yield RARE if place.holds(node, kind) else FAR_FETCHED, f"{module}.exp({code(node)})"


def _copies_and_orders(place: Place, node: ast.expr) -> Iterator[Replacement]:
    owner, it = place.owner, code(node)
    if isinstance(owner, ast.Assign | ast.Tuple | ast.List) or called(owner) == "append":
        is_a_part = isinstance(node, ast.Subscript | ast.Attribute)
        for kind, copy in _COPIES.items():
            if place.holds(node, kind) or (is_a_part and kind == "list"):
                yield LIKELY, copy.format(it)
    if place.holds(node, "list") and (place.field == "iter" or called(owner) in _WALK_THROUGH):
        # The loop may remove items from it.
        yield POSSIBLE, f"list({it})"
    if place.holds(node, "array", "tensor") and isinstance(owner, ast.BinOp):
        yield POSSIBLE, f"{it}[:, None]"
    is_passed_on = isinstance(owner, ast.Assign | ast.Return) or place.field == "iter"
    is_ranked = called(node) in ("sorted", "argsort")
    if is_ranked or (is_passed_on and place.holds(node, "list")):
        yield POSSIBLE, f"{it}[::-1]"
        for name in place.names_holding("int"):
            yield POSSIBLE if is_ranked else RARE, f"{it}[:{name}]"
    if (
        isinstance(owner, ast.Assign | ast.Return)
        and not is_ranked
        and _may_hold(place, node, "list", "dict", "set")
    ):
        yield from ((RARE, f"sorted({it}{order})") for order in ("", ", reverse=True"))
        yield FAR_FETCHED, f"sorted({it}, key=lambda item: -item[1])"
    if place.holds(node, "array", "tensor"):
        yield RARE, f"{it} / {it}.sum()"
        yield RARE, f"{it} - {it}.max()"


def _missing_terms(place: Place, node: ast.expr) -> Iterator[Replacement]:
    """A variable that is never read is a sign of this, so it is tried first."""
    it = operand(node)
    is_whole = isinstance(place.owner, ast.Assign | ast.AugAssign | ast.Return)
    for name, kinds in place.kinds.items():
        if "helper" in kinds and is_whole:
            yield POSSIBLE if name in place.unused else RARE, f"{name}({code(node)})"
    for name_kinds, own_kinds, forms in _JOINS:
        if not _may_hold(place, node, *own_kinds):
            continue
        is_sure = place.holds(node, *own_kinds) or is_whole or called(node) == "log"
        for name in place.names_holding(*name_kinds):
            rank = (POSSIBLE if name in place.unused else FAR_FETCHED) + (not is_sure)
            if name != it and rank <= place.last_rank:
                for order, form in enumerate(forms):
                    yield rank + (order > 1), form.format(name=name, it=it)


def _may_hold(place: Place, node: ast.expr, *kinds: str) -> bool:
    """Only a variable's type is known. That of another expression is guessed from its form."""
    if isinstance(node, ast.Name):
        return place.holds(node, *kinds)
    if isinstance(node, ast.List | ast.ListComp) or called(node) in ("list", "sorted", "tuple"):
        return "list" in kinds
    if called(node) in ("range", "enumerate", "zip"):
        return False
    if called(node) == "len" or (isinstance(place.owner, ast.Slice) and not _is_literal(node)):
        return "int" in kinds
    if called(node) in ("log", "exp", "float"):
        return "float" in kinds
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        return _may_hold(place, node.value, *(k for k in kinds if k not in ("int", "float")))
    if isinstance(node, ast.BinOp):
        return any(_may_hold(place, side, *kinds) for side in (node.left, node.right))
    if isinstance(node, ast.UnaryOp):
        return not isinstance(node.op, ast.Not) and _may_hold(place, node.operand, *kinds)
    is_unknown = isinstance(node, ast.Subscript | ast.Attribute | ast.Call)
    return is_unknown and not _is_literal(node)


def _is_literal(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) or getattr(node, "attr", "") in ("inf", "float64")


def _is_a_position(place: Place) -> bool:
    return place.field == "slice" or isinstance(place.owner, ast.Slice)

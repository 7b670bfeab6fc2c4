"""Edits of operators, numbers, names, indices and slices."""

import ast
from collections.abc import Iterator

from .syntax import (
    COMMON,
    LIKELY,
    POSSIBLE,
    RARE,
    Place,
    Replacement,
    called,
    code,
    omissions,
    operand,
    swaps,
)

# Each operator, then what is written in its place, likeliest first.
ARITHMETIC: dict[type, list[str]] = {
    ast.Add: ["+", "-", "*"], ast.Sub: ["-", "+", "/"], ast.Mult: ["*", "+", "/"],
    ast.Div: ["/", "*", "//", "-"], ast.FloorDiv: ["//", "%", "/"], ast.Mod: ["%", "//"],
    ast.Pow: ["**", "*"], ast.BitAnd: ["&", "|"], ast.BitOr: ["|", "&"],
}  # fmt: skip
_COMPARISONS: dict[type, list[str]] = {
    ast.Lt: ["<", "<=", ">", ">="], ast.LtE: ["<=", "<", ">=", ">", "=="],
    ast.Gt: [">", ">=", "<", "<="], ast.GtE: [">=", ">", "<=", "<", "=="],
    ast.Eq: ["==", "!=", ">=", "<="], ast.NotEq: ["!=", "==", ">", "<"],
    ast.In: ["in", "not in"], ast.NotIn: ["not in", "in"],
    ast.Is: ["is", "is not", "=="], ast.IsNot: ["is not", "is", "!="],
}  # fmt: skip
_CONFUSED = [
    ("min", "max"), ("minimum", "maximum"), ("argmin", "argmax"), ("nsmallest", "nlargest"),
    ("any", "all"), ("log", "exp"), ("log", "log2"), ("log", "log10"), ("log", "log1p"),
    ("softmax", "log_softmax"), ("sum", "max"), ("sum", "mean"), ("sum", "prod"),
    ("logaddexp", "maximum"), ("floor", "ceil"), ("zeros", "ones"), ("repeat", "tile"),
    ("repeat", "repeat_interleave"), ("append", "extend"), ("startswith", "endswith"),
    ("find", "rfind"), ("index", "rindex"), ("partition", "rpartition"), ("split", "rsplit"),
    ("strip", "lstrip"), ("strip", "rstrip"), ("isalpha", "isalnum"), ("match", "search"),
    ("bisect_left", "bisect_right"), ("heappushpop", "heapreplace"), ("left", "right"),
    ("float32", "float64"), ("float", "double"), ("int", "float"), ("int32", "int64"),
    ("int16", "int64"), ("sorted", "list"), ("set", "list"), ("copy", "deepcopy"),
]  # fmt: skip
_OTHER_WORDS: dict[str, list[str]] = {}
for _one, _other in _CONFUSED:
    _OTHER_WORDS.setdefault(_one, []).append(_other)
    _OTHER_WORDS.setdefault(_other, []).append(_one)

_TAKE_A_COUNT = ("range", "arange", "nlargest", "nsmallest", "topk", "min", "max", "islice")
_GIVE_A_COUNT = ("len", "index", "find", "rfind", "searchsorted", "sum", "argmax", "int")
_COPIES = {"list": "list({})", "dict": "dict({})", "ndarray": "{}.copy()", "Tensor": "{}.clone()"}
_MODULES = {"float": "$math", "ndarray": "$numpy", "Tensor": "$torch"}
# Numbers beyond this stand in for infinity, and those below its inverse for zero.
_HUGE = 1000


def expression_edits(place: Place, node: ast.expr) -> Iterator[Replacement]:
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        if isinstance(node, ast.Tuple):
            yield from ((LIKELY, ", ".join(each)) for each in swaps([*map(code, node.elts)]))
        elif isinstance(node, ast.Subscript):
            yield from _swapped_indices(node)
        return
    yield from _changed(place, node)
    if place.field != "func" and not isinstance(node, ast.Slice | ast.Starred):
        yield from _added_to(place, node)


def _changed(place: Place, node: ast.expr) -> Iterator[Replacement]:
    match node:
        case ast.Compare():
            yield from _comparisons(node)
        case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
            symbol, *others = ARITHMETIC[type(op)]
            first, second = operand(left), operand(right)
            yield COMMON if isinstance(right, ast.Constant) else LIKELY, code(left)
            yield COMMON if isinstance(left, ast.Constant) else LIKELY, code(right)
            yield from ((LIKELY, f"{first} {other} {second}") for other in others)
            if symbol != "*":
                yield LIKELY, f"{second} {symbol} {first}"
        case ast.BoolOp(op, values):
            word, other = (" and ", " or ") if isinstance(op, ast.And) else (" or ", " and ")
            parts = [*map(operand, values)]
            yield COMMON, other.join(parts)
            yield from ((LIKELY, word.join(rest)) for rest in omissions(parts))
            if word == " or ":
                yield from ((POSSIBLE, word.join(each)) for each in swaps(parts))
                yield POSSIBLE, " + ".join(parts)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            yield from _numbers(-number)
        case ast.UnaryOp(op, inner):
            yield COMMON, code(inner)
            if isinstance(op, ast.Not):
                yield POSSIBLE, f"{operand(inner)} is None"
        case ast.IfExp(test, body, orelse):
            yield from ((LIKELY, code(body)), (LIKELY, code(orelse)))
            yield LIKELY, f"{operand(orelse)} if {operand(test)} else {operand(body)}"
        case ast.Constant(bool(truth)):
            yield COMMON, str(not truth)
        case ast.Constant(int(number) | float(number)):
            if not isinstance(place.owner, ast.UnaryOp):
                yield from _numbers(number)
        case ast.Constant(str(word)):
            yield from ((COMMON, repr(other)) for other in _OTHER_WORDS.get(word, ()))
        case ast.Attribute(value, word):
            others = _OTHER_WORDS.get(word, [])
            yield from ((COMMON, f"{operand(value)}.{other}") for other in others)
            if word == "inf":
                yield from ((LIKELY, f"-{code(node)}"), (POSSIBLE, "0.0"))
            elif word == "T":
                yield LIKELY, code(value)
        case ast.Name(name) if name in place.names:
            yield from _other_names(place, name)
        case ast.Name(name):
            yield from ((COMMON, other) for other in _OTHER_WORDS.get(name, ()))
        case ast.Subscript(value, index):
            yield from _swapped_indices(node)
            yield LIKELY if isinstance(index, ast.Slice) else POSSIBLE, code(value)
        case ast.Slice():
            yield from _slices(node)
        case ast.Tuple(items) | ast.List(items) if len(items) > 1:
            yield from _rearranged(node, [*map(code, items)])
        case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]) if loop.ifs:
            yield LIKELY, f"[{code(item)} for {code(loop.target)} in {operand(loop.iter)}]"


def _comparisons(node: ast.Compare) -> Iterator[Replacement]:
    parts = [operand(node.left)]
    for op, right in zip(node.ops, node.comparators):
        parts += [_COMPARISONS[type(op)][0], operand(right)]
    for number, op in enumerate(node.ops):
        at = 2 * number + 1
        for order, other in enumerate(_COMPARISONS[type(op)][1:]):
            yield LIKELY if order else COMMON, " ".join([*parts[:at], other, *parts[at + 1 :]])
    if isinstance(node.ops[0], ast.IsNot):
        yield POSSIBLE, parts[0]


def _numbers(number: float) -> Iterator[Replacement]:
    if abs(number) >= _HUGE:
        yield COMMON, "-$math.inf" if number < 0 else "$math.inf"
    elif 0 < abs(number) <= 1 / _HUGE:
        yield COMMON, "0.0"
    else:
        yield from ((COMMON, repr(other)) for other in (number - 1, number + 1))
        yield LIKELY, repr(-number) if number else "-$math.inf"
        yield POSSIBLE, "0" if number else "$math.inf"


def _other_names(place: Place, name: str) -> Iterator[Replacement]:
    for other in place.names_holding(*place.kinds.get(name, ())):
        # Such as `beam` and `new_beam`.
        are_alike = name in other.split("_") or other in name.split("_")
        yield LIKELY if are_alike else POSSIBLE, other


def _swapped_indices(node: ast.Subscript) -> Iterator[Replacement]:
    if isinstance(row := node.value, ast.Subscript):
        yield LIKELY, f"{operand(row.value)}[{code(node.slice)}][{code(row.slice)}]"


def _slices(node: ast.Slice) -> Iterator[Replacement]:
    if node.step:
        return
    if node.lower and node.upper:
        yield from ((LIKELY, f"{code(node.lower)}:"), (LIKELY, f":{code(node.upper)}"))
    elif node.upper:
        yield from ((LIKELY, f"-{operand(node.upper)}:"), (LIKELY, f"{code(node.upper)}:"))
    elif node.lower:
        yield from ((LIKELY, f":-{operand(node.lower)}"), (LIKELY, f":{code(node.lower)}"))


def _rearranged(node: ast.expr, items: list[str]) -> Iterator[Replacement]:
    shape = "[{}]" if isinstance(node, ast.List) else "{}"
    yield from ((LIKELY, shape.format(", ".join(each))) for each in swaps(items))
    yield from ((POSSIBLE, shape.format(", ".join(each))) for each in omissions(items))


def _added_to(place: Place, node: ast.expr) -> Iterator[Replacement]:
    """Edits that keep the expression, and add what may have been left out."""
    owner = place.owner
    is_lookup = isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice)
    is_whole_number = place.holds(node, "int") or called(node) in _GIVE_A_COUNT
    is_count = (
        isinstance(owner, ast.Slice | ast.Compare)
        or place.field == "slice"
        or called(owner) in _TAKE_A_COUNT
    )
    if is_whole_number or (is_count and (is_lookup or isinstance(node, ast.BinOp))):
        rank = LIKELY if is_count or called(node) else POSSIBLE
        yield from ((rank, f"{operand(node)} {sign} 1") for sign in "-+")
        if called(owner) in _TAKE_A_COUNT or isinstance(owner, ast.Slice):
            yield RARE, f"2 * {operand(node)}"
    if place.field == "test" and isinstance(node, ast.Name | ast.Call | ast.Subscript):
        yield from ((LIKELY, f"not {code(node)}"), (POSSIBLE, f"{code(node)} is not None"))
    if place.field in ("test", "ifs") and isinstance(owner, ast.If | ast.comprehension):
        yield from ((POSSIBLE, "True"), (POSSIBLE, "False"))
    if isinstance(owner, ast.Attribute | ast.Subscript | ast.Expr | ast.UnaryOp):
        return
    is_key = isinstance(owner, ast.Lambda) or (
        isinstance(owner, ast.Tuple) and place.parent and isinstance(place.parent.owner, ast.Lambda)
    )
    is_number = is_lookup or place.holds(node, *_MODULES) or called(node) == "log"
    if is_key and not isinstance(node, ast.Tuple):
        yield LIKELY, f"-{operand(node)}"
    elif is_number:
        yield POSSIBLE, f"-{operand(node)}"
    for kind, module in _MODULES.items():
        if place.holds(node, kind) or (is_lookup and kind == "float"):
            yield POSSIBLE, f"{module}.log({code(node)})"
            yield RARE, f"{module}.exp({code(node)})"
    if isinstance(owner, ast.Assign | ast.Tuple | ast.List) or called(owner) == "append":
        for kind, copy in _COPIES.items():
            if place.holds(node, kind) or (is_lookup and kind == "list"):
                yield LIKELY, copy.format(code(node))
        if is_number or isinstance(node, ast.BinOp):
            for name in place.names_holding("float"):
                yield RARE, f"{name} + {operand(node)}"
    is_ranked = called(node) in ("sorted", "argsort")
    if is_ranked or (isinstance(owner, ast.Assign | ast.Return) and place.holds(node, "list")):
        yield POSSIBLE, f"{code(node)}[::-1]"
        for name in place.names_holding("int"):
            yield POSSIBLE if is_ranked else RARE, f"{code(node)}[:{name}]"

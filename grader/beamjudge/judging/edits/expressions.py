"""Edits of operators, numbers, names, indices and slices."""

import ast
from collections.abc import Iterator

from .syntax import (
    COMMON,
    FAR_FETCHED,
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
    ("start", "end"), ("keys", "values"), ("cumsum", "cumprod"),
]  # fmt: skip
_OTHER_WORDS: dict[str, list[str]] = {}
for _one, _other in _CONFUSED:
    _OTHER_WORDS.setdefault(_one, []).append(_other)
    _OTHER_WORDS.setdefault(_other, []).append(_one)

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


def _changed(place: Place, node: ast.expr) -> Iterator[Replacement]:
    match node:
        case ast.Compare():
            yield from _comparisons(node)
        case ast.BinOp(ast.List([ast.List() | ast.Dict() | ast.BinOp() as row]), ast.Mult(), count):
            # `[[]] * 3` holds one list three times.
            yield COMMON, f"[{code(row)} for _ in range({code(count)})]"
        case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
            symbol, *others = ARITHMETIC[type(op)]
            first, second = operand(left), operand(right)
            yield COMMON if isinstance(right, ast.Constant) else LIKELY, code(left)
            yield COMMON if isinstance(left, ast.Constant) else LIKELY, code(right)
            yield from ((LIKELY, f"{first} {other} {second}") for other in others)
            if symbol != "*":
                yield LIKELY, f"{second} {symbol} {first}"
            else:
                yield POSSIBLE, f"{code(left)} ** {second}"
            yield from _regrouped(left, symbol, right)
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
                # A counter's first value can make up for a slip in its test, which is likelier.
                is_first_value = isinstance(place.owner, ast.Assign | ast.Tuple) and number in (
                    0,
                    1,
                )
                yield from ((rank + is_first_value, text) for rank, text in _numbers(number))
                for name in place.names_holding(type(number).__name__):
                    yield POSSIBLE if name in place.unused else FAR_FETCHED, name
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
            if called(value) == "argsort" and isinstance(value, ast.Call):
                yield from _stably_descending(value, code(index))
        case ast.Slice():
            yield from _slices(node, place.owner)
        case ast.Tuple(items) | ast.List(items) if len(items) > 1:
            yield from _rearranged(node, [*map(code, items)])
        case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]) if loop.ifs:
            yield LIKELY, f"[{code(item)} for {code(loop.target)} in {operand(loop.iter)}]"


def _regrouped(left: ast.expr, symbol: str, right: ast.expr) -> Iterator[Replacement]:
    """The same terms, with the brackets in the other place."""
    if isinstance(left, ast.BinOp) and type(left.op) in ARITHMETIC:
        inner = f"({operand(left.right)} {symbol} {operand(right)})"
        yield POSSIBLE, f"{operand(left.left)} {ARITHMETIC[type(left.op)][0]} {inner}"
    if isinstance(right, ast.BinOp) and type(right.op) in ARITHMETIC:
        inner = f"({operand(left)} {symbol} {operand(right.left)})"
        yield POSSIBLE, f"{inner} {ARITHMETIC[type(right.op)][0]} {operand(right.right)}"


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
        yield (LIKELY, repr(-number)) if number else (POSSIBLE, "-$math.inf")
        yield POSSIBLE, "0" if number else "$math.inf"


def _other_names(place: Place, name: str) -> Iterator[Replacement]:
    for other in place.names_holding(*place.kinds.get(name, ())):
        # Such as `beam` and `new_beam`.
        are_alike = name in other.split("_") or other in name.split("_")
        yield LIKELY if are_alike or other in place.unused else POSSIBLE, other
    if place.holds(ast.Name(name), "int") and isinstance(place.owner, ast.Compare):
        # An index, where its item was meant.
        yield from ((RARE, f"{other}[{name}]") for other in place.names_holding("list", "array"))


def _swapped_indices(node: ast.Subscript) -> Iterator[Replacement]:
    if isinstance(row := node.value, ast.Subscript):
        yield LIKELY, f"{operand(row.value)}[{code(node.slice)}][{code(row.slice)}]"


def _stably_descending(argsort: ast.Call, index: str) -> Iterator[Replacement]:
    """Reading an ascending order from its end puts ties the wrong way round."""
    if argsort.args and index in ("::-1", "-1"):
        order = f"{code(argsort.func)}(-{operand(argsort.args[0])}, stable=True)"
        yield LIKELY, order if index == "::-1" else f"{order}[0]"


def _slices(node: ast.Slice, owner: ast.AST | None) -> Iterator[Replacement]:
    if node.step:
        return
    lower, upper = (code(end) if end else "" for end in (node.lower, node.upper))
    # Both ends at once.
    yield POSSIBLE, f"{lower + ' - 1' if lower else ''}:{upper + ' - 1' if upper else -1}"
    yield POSSIBLE, f"{lower + ' + 1' if lower else 1}:{upper + ' + 1' if upper else ''}"
    if isinstance(owner, ast.Subscript):
        # Counting from the end goes wrong at 0, since -0 is the start.
        length = f"len({code(owner.value)})"
        if upper.startswith("-"):
            yield POSSIBLE, f"{lower}:{length} {upper}"
        if lower.startswith("-"):
            yield POSSIBLE, f"max(0, {length} {lower}):{upper}"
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

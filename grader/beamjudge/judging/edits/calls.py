"""Edits of calls: their arguments, their options, and how they sort."""

import ast
from collections.abc import Iterator, Sequence

from .syntax import COMMON, LIKELY, POSSIBLE, Place, Replacement, called, code, operand, swaps

_TAKE_A_KEY = ("sorted", "sort", "min", "max", "nlargest", "nsmallest")
_KEYS = ["item[0]", "item[1]", "-item[0]", "-item[1]", "(-item[0], item[1])", "(-item[1], item[0])"]
# Options that people leave out, by function.
_OPTIONS: dict[str, Sequence[str]] = {
    "sorted": ["reverse=True"],
    "sort": ["reverse=True", "descending=True", "stable=True"],
    "argsort": ["kind='stable'", "descending=True", "stable=True"],
    "searchsorted": ["side='right'"],
    "enumerate": ["start=1"],
    **{name: ["axis=-1", "keepdims=True", "axis=-1, keepdims=True"] for name in ("sum", "max")},
    **dict.fromkeys(("tensor", "as_tensor", "array", "zeros", "full"), ("dtype=float",)),
}


def call_edits(place: Place, node: ast.Call) -> Iterator[Replacement]:
    name, function = called(node), operand(node.func)
    args = [*map(code, node.args)]
    options = {keyword.arg: code(keyword) for keyword in node.keywords}

    def call(args: list[str], *added: str, without: str | None = "") -> str:
        kept = [text for option, text in options.items() if option != without]
        return f"{function}({', '.join([*args, *kept, *added])})"

    if not isinstance(place.owner, ast.Expr):
        # The call was one too many: a second log, a copy, a rounding, a cap.
        yield from ((LIKELY, arg) for arg in args[:2] if not arg.startswith("*"))
        if isinstance(node.func, ast.Attribute) and code(node.func.value) not in ("np", "math"):
            yield LIKELY, code(node.func.value)
    yield from ((LIKELY, call(each)) for each in swaps(args))
    if args and (len(args) > 1 or name == "pop"):
        yield LIKELY, call(args[:-1])
    yield from ((COMMON, call(args, without=option)) for option in options)
    for option in _OPTIONS.get(name, ()):
        is_builtin_total = name in ("sum", "max") and isinstance(node.func, ast.Name)
        if option.partition("=")[0] not in options and not is_builtin_total:
            yield LIKELY, call(args, option)
    match name, args:
        case "pop", []:
            yield LIKELY, call(["0"])
        case "range", [_]:
            yield LIKELY, call(["1", *args])
        case "range", [_, _]:
            yield LIKELY, call(args[1:])
        case "log", [number]:
            yield POSSIBLE, f"{code(node)} if {number} else -$math.inf"
        case "float", ["'inf'" | "'-inf'"]:
            yield from ((LIKELY, f"-{code(node)}"), (POSSIBLE, "0.0"))
    if name in _TAKE_A_KEY and (len(args) < 2 or name.startswith("n")):
        for key in _other_keys(node):
            yield POSSIBLE, call(args, f"key={key}", without="key")
        if "reverse" in options:
            del options["reverse"]
            for key in _KEYS[-2:]:
                yield POSSIBLE, call(args, f"key=lambda item: {key}", without="key")


def _other_keys(node: ast.Call) -> Iterator[str]:
    for keyword in node.keywords:
        match keyword:
            case ast.keyword("key", ast.Lambda(ast.arguments(args=[ast.arg(item)]), body)):
                for tie_break in (item, f"-{item}", f"{item}[0]", f"{item}[1]"):
                    yield f"lambda {item}: ({code(body)}, {tie_break})"
    yield from (f"lambda item: {key}" for key in _KEYS)

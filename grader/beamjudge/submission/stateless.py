"""Telling that a live function keeps nothing from one call to the next."""

from collections.abc import Iterator
from opcode import opmap
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

_CONSTANTS = (type(None), bool, int, float, str, bytes)
# Libraries whose functions give the same answer whatever was called before.
_PLAIN_LIBRARIES = {
    *("builtins", "math", "heapq", "_heapq", "bisect", "_bisect", "itertools", "functools"),
    *("_functools", "operator", "_operator", "collections", "typing", "re", "codecs", "numpy"),
}
# Instructions and names with which code can change what outlives its call.
_CHANGING = {
    opmap[name]
    for name in ("STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR", "IMPORT_NAME")
}
_WAYS_OUT = {"globals", "vars", "getattr", "setattr", "exec", "eval", "open", "random", "seterr"}


def is_stateless(function: Any) -> bool:
    """True only if all that it can reach is constant. A cache, a class or any doubt gives False."""
    pending, seen = [function], set()
    while pending:
        value = pending.pop()
        if id(value) in seen or type(value) in _CONSTANTS or _is_from_a_plain_library(value):
            continue
        seen.add(id(value))
        if type(value) in (tuple, frozenset):
            pending += value
        elif type(value) is FunctionType and not (value.__closure__ or vars(value)):
            codes = list(_with_inner(value.__code__))
            if any(map(_may_change_something, codes)):
                return False
            names = {name for code in codes for name in code.co_names}
            pending += [value.__globals__[name] for name in names if name in value.__globals__]
            pending += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        else:
            return False
    return True


def _is_from_a_plain_library(value: Any) -> bool:
    if type(value) is ModuleType:
        return value.__name__ in _PLAIN_LIBRARIES
    if type(value) is FunctionType:
        # Not `__module__`, which a decorator copies from the function that it wraps.
        return value.__globals__.get("__name__") in _PLAIN_LIBRARIES and not value.__closure__
    if type(value) in (BuiltinFunctionType, type):
        # A method, such as a dict's `get`, has no module.
        return value.__module__ in _PLAIN_LIBRARIES and value.__name__ not in _WAYS_OUT
    return False


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from _with_inner(constant)


def _may_change_something(code: CodeType) -> bool:
    has_a_way_out = any(name in _WAYS_OUT or name.startswith("__") for name in code.co_names)
    # Each instruction is two bytes, and the first says which it is.
    return has_a_way_out or not _CHANGING.isdisjoint(code.co_code[::2])

"""The tolerance, and comparing results once they are plain lists, dicts, numbers and strings."""

import math
import reprlib
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from itertools import chain
from operator import eq
from types import UnionType
from typing import Any, get_args, get_origin

TOLERANCE = 1e-12
# An instructor may loosen it for an assignment.
_tolerance = ContextVar("tolerance", default=TOLERANCE)

_NUMBERS = (int, float)
_KINDS = {
    int: "a whole number",
    float: "a number",
    str: "a string",
    bool: "True or False",
    dict: "a dict",
}


class tolerance_of:
    """Within the block, `close` uses this tolerance. A class, since it runs for every case."""

    def __init__(self, tolerance: float) -> None:
        self._token = _tolerance.set(tolerance)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        _tolerance.reset(self._token)


def close(got: float, want: float) -> bool:
    """The one tolerance: relative, with no floor. NaN fails; an infinity needs its like."""
    try:
        return math.isclose(got, want, rel_tol=_tolerance.get())
    except OverflowError:
        return False


def brief(value: object, width: int = 120, items: int = 10) -> str:
    """A repr that fits in a message, however long or deep the value."""
    short = reprlib.Repr()
    short.maxlist = short.maxtuple = items
    short.maxstring = short.maxother = width
    short.maxlevel = 4
    text = short.repr(value)
    return text if len(text) <= width else text[: width - 3] + "..."


def agree(got: Any, want: Any) -> bool:
    """Whether two plain values match: floats to the tolerance, and all else exactly."""
    kind = type(want)
    if kind is list:
        # The judge passes the expected list itself in place of a result that equals it.
        if got is want:
            return True
        if type(got) is not list or len(got) != len(want):
            return False
        flat = {*map(type, got), *map(type, want)}.isdisjoint((bool, list))
        if flat and all(map(eq, got, want)):
            return True
        return all(map(agree, got, want))
    if kind is dict:
        has_its_keys = type(got) is dict and got.keys() == want.keys()
        return has_its_keys and all(agree(got[key], item) for key, item in want.items())
    if kind in _NUMBERS:
        return type(got) in _NUMBERS and (close(got, want) if kind is float else got == want)
    return type(got) is kind and bool(got == want)


def difference(got: Any, want: Any, where: str = "result") -> str | None:
    """The first place at which two plain values disagree, in words, or None."""
    if agree(got, want):
        return None
    if type(got) is list and type(want) is list:
        if len(got) != len(want):
            return f"{where} has length {len(got)}, but should have length {len(want)}."
        for index, pair in enumerate(zip(got, want)):
            if found := difference(*pair, where=f"{where}[{index}]"):
                return found
    if type(got) is dict and type(want) is dict:
        for key in [*want, *got]:
            if key not in got or key not in want:
                return (
                    f"{where} {'lacks' if key in want else 'should not have'} the key {brief(key)}."
                )
            if found := difference(got[key], want[key], f"{where}[{brief(key)}]"):
                return found
    return f"{where} is {brief(got)}, but should be {brief(want)}."


def misfit(value: Any, form: Any, where: str = "result") -> str | None:
    """Why a plain value lacks a form such as `tuple[list[int], float]`, or None if it has it."""
    if type(value) is form:
        return None
    if isinstance(form, UnionType):
        options = get_args(form)
        if type(value) in options:
            return None
        faults = [misfit(value, option, where) for option in options]
        return faults[0] if all(faults) else None
    origin, parts = _taken_apart(form)
    if origin is None:
        if form is float and type(value) is int and abs(value) < 1e308:
            return None
        if form is int and type(value) is float and value.is_integer():
            return None
        return f"{where} is {brief(value)}, but should be {_KINDS.get(form, 'None')}."
    if origin is dict and type(value) is dict:
        for key, item in value.items():
            fault = misfit(_as_lists(key), parts[0], f"a key of {where}")
            if fault := fault or misfit(item, parts[1], f"{where}[{brief(key)}]"):
                return fault
        return None
    if origin is dict or type(value) is not list or (origin is tuple and len(value) != len(parts)):
        return f"{where} is {brief(value)}, but should have the form {form}."
    if origin is list:
        if _is_uniform(value, parts[0]):
            return None
        parts *= len(value)
    for index, (item, part) in enumerate(zip(value, parts)):
        if fault := misfit(item, part, f"{where}[{index}]"):
            return fault
    return None


@cache
def _taken_apart(form: Any) -> tuple[Any, tuple[Any, ...]]:
    """`list[int]` and `tuple[int, ...]` are both `(list, (int,))`, and `int` is `(None, ())`."""
    origin, parts = get_origin(form), get_args(form)
    return (list, parts[:1]) if parts[1:] == (...,) else (origin, parts)


def _as_lists(key: Any) -> Any:
    return list(map(_as_lists, key)) if type(key) is tuple else key


def _is_uniform(items: Iterable[Any], form: Any) -> bool:
    """Whether every item has exactly this form, checked without a Python call for each."""
    while (taken := _taken_apart(form))[0] is list:
        items = list(items)
        if not {*map(type, items)} <= {list}:
            return False
        items, form = chain.from_iterable(items), taken[1][0]
    return {*map(type, items)} <= {form}


def with_tuples(value: Any, form: Any) -> Any:
    """For showing a plain value as the spec does: with a tuple wherever the form has one."""
    origin, parts = _taken_apart(form)
    if type(value) is not list:
        return value
    if origin is tuple and len(value) == len(parts):
        return tuple(map(with_tuples, value, parts))
    return [with_tuples(item, parts[0]) for item in value] if origin is list else value


def conform(value: Any, form: Any) -> Any:
    """A value that has the form, with 1.0 as 1 where a token belongs, so that it can index."""
    if form is int:
        return int(value)
    origin, parts = _taken_apart(form)
    if origin is dict:
        return {key: conform(item, parts[1]) for key, item in value.items()}
    if origin is tuple:
        return list(map(conform, value, parts))
    if origin is list and not _is_uniform(value, parts[0]):
        return [conform(item, parts[0]) for item in value]
    return value

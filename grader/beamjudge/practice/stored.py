"""Turning saved JSON back into dataclasses, keeping every part of it that is not damaged."""

from dataclasses import MISSING, fields, is_dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
_LARGEST_NUMBER = 10**12


class Damaged(ValueError):
    """Nothing of a value can be used."""


class FromALaterVersion(ValueError):
    pass


def format_of(data: Any, latest: int) -> int:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise Damaged("it has no format number")
    if version > latest:
        raise FromALaterVersion
    return version


def restored(kind: type[T], data: Any) -> tuple[T, list[str]]:
    """The value, and the names of the fields that were damaged and have their defaults again."""
    damaged: list[str] = []
    return _value(kind, data, damaged), sorted(set(damaged))


def _value(kind: Any, data: Any, damaged: list[str]) -> Any:
    origin, choices = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return _instance(kind, data if isinstance(data, dict) else {}, damaged)
    if origin is list:
        if isinstance(data, list):
            return [_value(choices[0], item, damaged) for item in data]
    elif origin is Literal:
        if data in choices:
            return data
    elif type(None) in choices:
        return None if data is None else _value(choices[0], data, damaged)
    elif kind in (int, float):
        if type(data) in (int, kind) and 0 <= data < _LARGEST_NUMBER:
            return data
    elif type(data) is kind:
        return data
    raise Damaged("it has the wrong form")


def _instance(kind: Any, data: dict[str, Any], damaged: list[str]) -> Any:
    values, hints = {}, get_type_hints(kind)
    for field in fields(kind):
        try:
            values[field.name] = _value(hints[field.name], data[field.name], damaged)
        except (KeyError, Damaged):
            if field.default is MISSING and field.default_factory is MISSING:
                raise Damaged(f"it has no usable {field.name}") from None
            damaged.append(field.name)
    return kind(**values)

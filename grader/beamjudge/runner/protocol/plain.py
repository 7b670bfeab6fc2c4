"""Results of any form as plain data: lists, tuples, arrays and NumPy scalars all come out alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Complex, Number, Real
from typing import Any

# Python refuses to print a whole number of over 4,300 digits.
MAX_INTEGER_BITS = 14_000


@dataclass(frozen=True, repr=False)
class Opaque:
    """Stands for a value that is not plain data, and agrees with nothing."""

    what: str

    def __repr__(self) -> str:
        return f"<{self.what}>"


TOO_LARGE = Opaque("a value that contains itself, or is too deep or too large")

_ATOMS = frozenset({type(None), bool, int, float, str, bytes, Opaque})


def plain(value: Any) -> Any:
    """A copy made of lists, dicts, numbers, strings and None alone."""
    if type(value) is not list and type(value) is not tuple:
        value = simplified(value)
        if type(value) is dict:
            return plain_dict((plain(key), plain(item)) for key, item in value.items())
        if type(value) is not list:
            return value
    if _ATOMS.issuperset(map(type, value)):
        return list(value)
    return [item if type(item) in _ATOMS else plain(item) for item in value]


def plain_dict(pairs: Iterable[Sequence[Any]]) -> dict[Any, Any] | Opaque:
    """From plain keys and values. A key that is a list becomes a tuple again."""
    try:
        items = [(_as_key(key), value) for key, value in pairs]
        # Thousands of keys made to share a hash would take the judge hours to store.
        if len({hash(key) for key, _ in items}) < len(items) // 8:
            return TOO_LARGE
    except (TypeError, RecursionError):
        return TOO_LARGE
    return dict(items)


def _as_key(value: Any) -> Any:
    return tuple(map(_as_key, value)) if type(value) is list else value


def simplified(value: Any) -> Any:
    """The plain form of the value itself. What it contains is left as it is."""
    if type(value) in _ATOMS or type(value) is list:
        return value
    # A long double's `tolist` gives itself back.
    if hasattr(value, "tolist") and type(listed := value.tolist()) is not type(value):
        return simplified(listed)
    if isinstance(value, Real) or (isinstance(value, Number) and not isinstance(value, Complex)):
        return int(value) if hasattr(value, "__index__") else float(value)  # type: ignore
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, bytearray):
        return bytes(value)
    if isinstance(value, Sequence | Iterator):
        return list(value)
    if isinstance(value, Mapping):
        return dict(value)
    return Opaque(f"a {type(value).__name__} object")

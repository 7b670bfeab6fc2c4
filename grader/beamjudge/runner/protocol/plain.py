"""Results of any form as plain data: lists, tuples, arrays and NumPy scalars all come out alike."""

from collections.abc import Iterator, Sequence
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
    """A copy made of lists, numbers, strings and None alone."""
    if type(value) is not list and type(value) is not tuple:
        value = simplified(value)
        if type(value) is not list:
            return value
    if _ATOMS.issuperset(map(type, value)):
        return list(value)
    return [item if type(item) in _ATOMS else plain(item) for item in value]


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
    return Opaque("a dict" if isinstance(value, dict) else f"a {type(value).__name__} object")

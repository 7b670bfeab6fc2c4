"""A problem's arguments as form fields, by their declared kinds, and edited fields as arguments."""

import ast
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from ...inputs import Array, Choice, DictOf, Kind, ListOf, Number, Token, Whole
from ...inputs.dicts import Key
from ...inputs.kind import BrokenRule, Place, place_name
from ...models import Model
from ...problem import Args

LONGEST_FIELD = 2000

# By parameter, in order. An argument that is not declared has the bare `Kind`.
Kinds = Mapping[str, Kind]

_TABLE_ENTRY = Number(-math.inf, math.inf)


class BadEdit(Exception):
    """Says, for the visitor, why their values cannot be used, and which fields are at fault."""

    def __init__(self, message: str, names: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.names = names


class Field(NamedTuple):
    place: Place
    kind: Kind
    value: Any

    @property
    def name(self) -> str:
        return place_name(self.place)

    @property
    def text(self) -> str:
        return repr(self.value)

    @property
    def in_table(self) -> bool:
        return len(self.place) > 1

    @property
    def key(self) -> str:
        """Its key, if it is in a dictionary."""
        return self.place[-1] if isinstance(self.place[-1], Key) else ""

    @property
    def is_whole(self) -> bool:
        return isinstance(self.kind, Whole | Token)

    @property
    def options(self) -> list[str]:
        return list(map(repr, self.kind.options)) if isinstance(self.kind, Choice) else []


def fields(kinds: Kinds, args: Args) -> list[Field]:
    found: list[Field] = []

    def note(field: Field) -> Any:
        found.append(field)
        return field.value

    _with_fields(kinds, args, note)
    return found


def changed_fields(kinds: Kinds, args: Args, texts: Mapping[str, str]) -> list[Field]:
    return [
        field for field in fields(kinds, args) if texts.get(field.name, field.text) != field.text
    ]


def is_formula(value: Any) -> bool:
    """A model that is no table has no fields."""
    return isinstance(value, Model) and not hasattr(value, "rows")


def edited(kinds: Kinds, args: Args, texts: Mapping[str, str]) -> Args:
    """`texts` is by field name. Raises BadEdit for one that does not read as its kind of value."""

    def read(field: Field) -> Any:
        text = texts.get(field.name, field.text)
        return field.value if text == field.text else _parsed(field, text)

    return _with_fields(kinds, args, read)


def refusal(broken: BrokenRule, shown: Sequence[Field]) -> BadEdit:
    """A rule may be about a whole row of fields, or about one item inside a field."""
    names = [f.name for f in shown if all(a == b for a, b in zip(f.place, broken.place))]
    return BadEdit(broken.message, names)


def shuffled(kinds: Kinds, args: Args, rng: Random) -> Args:
    """With the numbers of each table row in another order, which keeps the row's sum."""
    cells = [field for field in fields(kinds, args) if field.in_table]
    texts: dict[str, str] = {}
    for _, members in groupby(cells, key=lambda field: field.place[:-1]):
        row = list(members)
        texts |= {to.name: source.text for to, source in zip(row, rng.sample(row, len(row)))}
    return edited(kinds, args, texts)


def _with_fields(kinds: Kinds, args: Args, visit: Callable[[Field], Any]) -> Args:
    """A copy with each field replaced. Tables of numbers open up; other lists are one field."""

    def rebuilt(place: Place, kind: Kind, value: Any) -> Any:
        if isinstance(value, Model):
            return value if is_formula(value) else table(place, value)
        if hasattr(value, "dtype"):
            lists = rebuilt(place, kind.lists if isinstance(kind, Array) else kind, value.tolist())
            return _as_array(lists, value.dtype, place)
        if isinstance(kind, ListOf) and any(isinstance(part, Number) for part in kind.parts()):
            return [rebuilt((*place, at), kind.item, item) for at, item in enumerate(value)]
        if isinstance(kind, DictOf):
            return {key: rebuilt((*place, Key(key)), kind.item, value[key]) for key in value}
        return visit(Field(place, kind, value))

    def row(place: Place, entries: Sequence[float]) -> list[float]:
        return [visit(Field((*place, at), _TABLE_ENTRY, entry)) for at, entry in enumerate(entries)]

    def table(place: Place, model: Any) -> Any:
        rows = {prefix: row((*place, prefix), entries) for prefix, entries in model.rows.items()}
        return replace(model, rows=rows, otherwise=row((*place, "otherwise"), model.otherwise))

    return tuple(rebuilt((name,), kinds[name], value) for name, value in zip(kinds, args))


def _as_array(lists: Any, dtype: Any, place: Place) -> Any:
    import numpy

    try:
        array = numpy.array(lists, dtype)
        if array.tolist() == lists:
            return array
    except (ValueError, TypeError, OverflowError):
        pass
    name = place_name(place)
    raise BadEdit(f"{name} must be an array of {dtype}, whose rows have one length.", [name])


def _parsed(field: Field, text: str) -> Any:
    read: Callable[[str], Any] = ast.literal_eval
    wanted = "a Python value"
    if field.is_whole:
        read, wanted = int, "a whole number"
    elif isinstance(field.kind, Number):
        read, wanted = float, "a number"
    try:
        if len(text) > LONGEST_FIELD:
            raise ValueError
        # The pictures write a true minus sign, and people copy from them.
        value = read(text.strip().replace("−", "-"))
        if read is float and math.isnan(value):
            raise ValueError
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        message = f"{field.name} must be {wanted}, such as {field.text}."
        raise BadEdit(message, [field.name]) from None
    return value

"""Two results that are too long to show whole, cut down to where they first differ."""

from itertools import takewhile
from operator import eq
from typing import Any

from ..compare import agree, brief, with_tuples

_LONGEST_VALUE = 260
_MOST_ITEMS = 40
# What is kept on each side of the difference.
_NEAR_ITEMS, _NEAR_CHARACTERS = 2, 30


def shortened(value: object, form: Any = None) -> str:
    return brief(with_tuples(value, form), _LONGEST_VALUE, _MOST_ITEMS)


def side_by_side(expected: Any, got: Any, form: Any) -> tuple[str, str]:
    """Both as text: whole if they fit, and else with the same stretch of each."""
    texts = shortened(expected, form), shortened(got, form)
    if not any("..." in text for text in texts) or agree(got, expected):
        return texts
    return _excerpts(expected, got)


def _excerpts(expected: Any, got: Any) -> tuple[str, str]:
    if type(expected) is type(got) is str:
        at = sum(takewhile(bool, map(eq, expected, got)))
        return _text_around(expected, at), _text_around(got, at)
    if not type(expected) is type(got) is list:
        return brief(expected), brief(got)
    for at, (wanted, given) in enumerate(zip(expected, got)):
        if not agree(given, wanted):
            wanted, given = _excerpts(wanted, given)
            return _list_around(expected, at, wanted), _list_around(got, at, given)
    at = min(len(expected), len(got))
    return _list_around(expected, at), _list_around(got, at)


def _text_around(text: str, at: int) -> str:
    first, last = max(at - _NEAR_CHARACTERS, 0), at + _NEAR_CHARACTERS
    kept = [*_left_out(first, "character"), repr(text[first:last])]
    return " ".join(kept + _left_out(len(text) - last, "character"))


def _list_around(items: list[Any], at: int, item: str | None = None) -> str:
    """`item`, if given, is the text of `items[at]`."""
    first, last = max(at - _NEAR_ITEMS, 0), at + _NEAR_ITEMS + 1
    kept = [brief(near, _NEAR_CHARACTERS) for near in items[first:last]]
    if item is not None:
        kept[at - first] = item
    return f"[{', '.join(_left_out(first, 'item') + kept + _left_out(len(items) - last, 'item'))}]"


def _left_out(count: int, noun: str) -> list[str]:
    return [f"<{count} {noun}{'s' * (count > 1)}>"] if count > 0 else []

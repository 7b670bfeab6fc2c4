"""Arguments that are dictionaries."""

from collections.abc import Iterator
from random import Random
from typing import Any

from .kind import BrokenRule, Complexity, Kind, Place, Size, Sizes, parts_to_keep, total
from .lists import ListOf


class Key(str):
    """In a `Place`: a dictionary's key, where a plain string would name an attribute."""


class DictOf(Kind):
    """From strings of the kind `key` to `item`s. `length` is a (least, most) pair."""

    def __init__(self, key: Kind, item: Kind, length: tuple[int, int]) -> None:
        self.key, self.item, self.length = key, item, Size("", *length)
        # The values are drawn and simplified as a list of them would be.
        self._values = ListOf(item, length)

    def parts(self) -> Iterator[Kind]:
        yield self
        yield from self.key.parts()
        yield from self._values.parts()

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if type(value) is not dict:
            return BrokenRule(place, "must be a dictionary")
        if not self.length.least <= len(value) <= self.length.most:
            return BrokenRule(place, f"must have {self.length.least} to {self.length.most:,} keys")
        for key, item in value.items():
            if broken := self.key.broken(key, sizes, place):
                return BrokenRule(place, f"has the key {key!r}, which {broken.rule}")
            if broken := self.item.broken(item, sizes, (*place, Key(key))):
                return broken
        return None

    def count(self, value: Any) -> int:
        return sum(1 + self.item.count(item) for item in value.values())

    def _draw(self, rng: Random, sizes: Sizes) -> dict[str, Any]:
        return {self.key.draw(rng, sizes): item for item in self._values.draw(rng, sizes)}

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Any]:
        for items in self._values.edges(rng, sizes):
            yield {self.key.draw(rng, sizes): item for item in items}

    def is_corner(self, value: Any) -> bool:
        return len(value) < self.length.simplest

    def complexity(self, value: Any) -> Complexity:
        return total([*map(self.key.complexity, value), self._values.complexity([*value.values()])])

    def smaller(self, value: Any) -> Iterator[Any]:
        pairs = list(value.items())
        for kept in parts_to_keep(len(pairs), self.length.simplest):
            yield dict(pairs[at] for at in kept)
        for key, item in pairs:
            yield from ({**value, key: other} for other in self.item.smaller(item))

    def rounded(self, value: Any, level: int) -> Any:
        return dict(zip(value, self._values.rounded([*value.values()], level)))

    def plainer(self, value: Any) -> Iterator[Any]:
        return (dict(zip(value, items)) for items in self._values.plainer([*value.values()]))

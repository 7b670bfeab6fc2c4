"""Arguments that hold many things: lists, tables, distributions, arrays and text."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from .kind import (
    BrokenRule,
    Complexity,
    Kind,
    Longer,
    Place,
    Size,
    Sizes,
    parts_to_keep,
    total,
)
from .scalars import Number, Token

# Longer lists are shortened before their items are worked on one by one.
_MOST_ITEMS_SIMPLIFIED = 30


class ListOf(Kind):
    """`length` is a shared size, a (least, most) pair, or a number."""

    def __init__(
        self, item: Kind, length: Size | Longer | tuple[int, int] | int, simplest: int | None = None
    ) -> None:
        self.item = item
        self.is_shared = isinstance(length, Size | Longer)
        self.extra = 0
        if isinstance(length, Longer):
            self.length, self.extra = length
        elif isinstance(length, Size):
            self.length = length
        else:
            least, most = (length, length) if isinstance(length, int) else length
            self.length = Size("", least, most, simplest)
        self._is_nested = isinstance(item, ListOf | Text)

    def parts(self) -> Iterator[Kind]:
        yield self
        yield from self.item.parts()

    def shared_sizes(self) -> Iterable[Size]:
        return [self.length] if self.is_shared else []

    def measure(self, value: Any, sizes: Sizes) -> None:
        if isinstance(value, list | tuple):
            if self.is_shared:
                sizes.setdefault(self.length, len(value) - self.extra)
            if value:
                self.item.measure(value[0], sizes)

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if not isinstance(value, list | tuple):
            return BrokenRule(place, "must be a list")
        least, most = self.length.least + self.extra, self.length.most + self.extra
        if self.is_shared and self.length.least <= sizes[self.length] <= self.length.most:
            least = most = sizes[self.length] + self.extra
        if not least <= len(value) <= most:
            count = f"{least:,}" if least == most else f"{least:,} to {most:,}"
            return BrokenRule(place, f"must have a length of {count}")
        for at, item in enumerate(value):
            if broken := self.item.broken(item, sizes, ()):
                return broken._replace(place=(*place, at, *broken.place))
        return None

    def count(self, value: Any) -> int:
        return sum(map(self.item.count, value)) if self._is_nested else len(value)

    def _draw(self, rng: Random, sizes: Sizes) -> list[Any]:
        length = sizes[self.length] + self.extra if self.is_shared else self.length.draw(rng)
        return [self.item.draw(rng, sizes) for _ in range(length)]

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Any]:
        if not self.is_shared:
            for length in (self.length.least, self.length.most):
                yield [self.item.draw(rng, sizes) for _ in range(length)]
        for edge in self.item.edges(rng, sizes):
            if value := self.draw(rng, sizes):
                yield _with(value, rng.randrange(len(value)), edge)
                yield [edge] * len(value)

    def is_corner(self, value: Any) -> bool:
        has_short_rows = isinstance(self.item, ListOf) and any(map(self.item.is_corner, value))
        return has_short_rows or len(value) - self.extra < self.length.simplest

    def complexity(self, value: Any) -> Complexity:
        return total([Complexity(items=len(value)), *map(self.item.complexity, value)])

    def smaller(self, value: Any) -> Iterator[Any]:
        if not self.is_shared:
            for kept in parts_to_keep(len(value), self.length.simplest):
                yield [value[at] for at in kept]
        if len(value) <= _MOST_ITEMS_SIMPLIFIED:
            for at, item in enumerate(value):
                yield from (_with(value, at, other) for other in self.item.smaller(item))

    def rounded(self, value: Any, level: int) -> Any:
        return self._unless_tied([self.item.rounded(item, level) for item in value], value)

    def _unless_tied(self, row: Any, before: Any) -> Any:
        """Rounding must not make a tie for first place: the fault would seem to be about ties."""
        if isinstance(self.item, Number) and row:
            return before if row.count(max(row)) > before.count(max(before)) else row
        return row

    def plainer(self, value: Any) -> Iterator[Any]:
        yield from super().plainer(value)
        if isinstance(self.item, Token):
            yield [0] * len(value)
        elif len(value) <= _MOST_ITEMS_SIMPLIFIED:
            for at, item in enumerate(value):
                others = (other for other in self.item.plainer(item) if other != item)
                yield from (self._unless_tied(_with(value, at, new), value) for new in others)

    def keeping(self, value: Any, size: Size, kept: Sequence[int]) -> Any:
        if size is self.length:
            # The extra items are those that follow the last one kept.
            after = kept[-1] + 1 if kept else 0
            value = [value[at] for at in (*kept, *range(after, after + self.extra))]
        return [self.item.keeping(item, size, kept) for item in value]


def _with(items: Sequence[Any], at: int, item: Any) -> list[Any]:
    return [*items[:at], item, *items[at + 1 :]]


class Distribution(ListOf):
    """A probability for each token. Each is 0, or at least `smallest`."""

    def __init__(self, vocabulary: Size, smallest: float = 0.0) -> None:
        super().__init__(Number(smallest, 1, also=[0] if smallest else []), vocabulary)
        self.smallest = smallest

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if broken := super().broken(value, sizes, place):
            return broken
        # As much as adding the probabilities from left to right can be out by.
        if abs(math.fsum(value) - 1) > max(1e-14, len(value) * 2**-53):
            return BrokenRule(place, f"must sum to 1, not {math.fsum(value):.15g}")
        return None

    def _draw(self, rng: Random, sizes: Sizes) -> list[float]:
        count = sizes[self.length]
        if count <= 10 and rng.random() < 0.5:
            parts = rng.choice([10, 20, 100])
            cuts = sorted(rng.choices(range(parts + 1), k=count - 1))
            return [(high - low) / parts for low, high in pairwise([0, *cuts, parts])]
        weights = [0.01 + rng.random() ** 3 for _ in range(count)]
        weight = math.fsum(weights)
        return [each / weight for each in weights]

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Any]:
        count = sizes[self.length]
        yield rng.sample([1.0] + [0.0] * (count - 1), count)
        if count > 2:
            for tiny in (0.0, max(self.smallest, 1e-300)):
                yield rng.sample([0.7, 0.3] + [tiny] * (count - 2), count)

    def rounded(self, value: Any, level: int) -> Any:
        """Zeros stay, and nothing else becomes one."""
        parts = (10, 20, 100, 1000)[level]
        counts = [max(round(prob * parts), 1) if prob else 0 for prob in value]
        counts[counts.index(max(counts))] += parts - sum(counts)
        row = [count / parts for count in counts]
        return self._unless_tied(row, value) if min(row) >= 0 else value

    def plainer(self, value: Any) -> Iterator[Any]:
        return Kind.plainer(self, value)

    def keeping(self, value: Any, size: Size, kept: Sequence[int]) -> Any:
        if size is not self.length:
            return value
        # The likeliest token takes over the lost probability, so round numbers stay round.
        row = [value[token] for token in kept]
        heir = row.index(max(row))
        row[heir] = round(1 - math.fsum(_with(row, heir, 0.0)), 15)
        return row


class Text(Kind):
    """A string of `least` to `most` characters. The `alphabet` is only for drawing one."""

    def __init__(
        self, least: int, most: int, alphabet: Sequence[str] = "ab ", simplest: int | None = None
    ) -> None:
        self.length = Size("", least, most, simplest)
        self.alphabet = alphabet

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        least, most = self.length.least, self.length.most
        if type(value) is str and least <= len(value) <= most:
            return None
        return BrokenRule(place, f"must be a string of {least:,} to {most:,} characters")

    def count(self, value: str) -> int:
        return len(value) + 1

    def _draw(self, rng: Random, sizes: Sizes) -> str:
        return "".join(rng.choices(self.alphabet, k=self.length.draw(rng)))

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[str]:
        for length in (self.length.least, self.length.most):
            yield "".join(rng.choices(self.alphabet, k=length))[:length]

    def is_corner(self, value: str) -> bool:
        return len(value) < self.length.simplest

    def complexity(self, value: str) -> Complexity:
        return Complexity(items=len(value))

    def smaller(self, value: str) -> Iterator[str]:
        for kept in parts_to_keep(len(value), self.length.simplest):
            yield "".join(value[at] for at in kept)


class Bytes(Text):
    """`least` to `most` bytes. It is drawn and shrunk as a text with a character for each byte."""

    def __init__(
        self, least: int, most: int, alphabet: bytes = b"ab\xc3\xa9", simplest: int | None = None
    ) -> None:
        super().__init__(least, most, alphabet.decode("latin-1"), simplest)

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        least, most = self.length.least, self.length.most
        if type(value) is bytes and least <= len(value) <= most:
            return None
        return BrokenRule(place, f"must be {least:,} to {most:,} bytes")

    def _draw(self, rng: Random, sizes: Sizes) -> Any:
        return super()._draw(rng, sizes).encode("latin-1")

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Any]:
        return (text.encode("latin-1") for text in super().edges(rng, sizes))

    def smaller(self, value: Any) -> Iterator[Any]:
        return (text.encode("latin-1") for text in super().smaller(value.decode("latin-1")))


class Array(Kind):
    """A list, or a list of lists, that is passed as a NumPy array."""

    def __init__(self, lists: ListOf, dtype: str) -> None:
        self.lists, self.dtype = lists, dtype

    def array(self, lists: Any) -> Any:
        import numpy

        return numpy.array(lists, self.dtype)

    def _arrays(self, values: Iterable[Any]) -> Iterator[Any]:
        """Leaves out those whose rows differ in length."""
        for lists in values:
            if len({len(row) for row in lists if type(row) is list}) <= 1:
                yield self.array(lists)

    def parts(self) -> Iterator[Kind]:
        yield self
        yield from self.lists.parts()

    def measure(self, value: Any, sizes: Sizes) -> None:
        if hasattr(value, "dtype"):
            self.lists.measure(value.tolist(), sizes)

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if not hasattr(value, "dtype"):
            return BrokenRule(place, "must be a NumPy array")
        return self.lists.broken(value.tolist(), sizes, place)

    def count(self, value: Any) -> int:
        return int(value.size)

    def _draw(self, rng: Random, sizes: Sizes) -> Any:
        return next(self._arrays(iter(lambda: self.lists.draw(rng, sizes), None)))

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Any]:
        return self._arrays(self.lists.edges(rng, sizes))

    def complexity(self, value: Any) -> Complexity:
        return self.lists.complexity(value.tolist())

    def smaller(self, value: Any) -> Iterator[Any]:
        return self._arrays(self.lists.smaller(value.tolist()))

    def rounded(self, value: Any, level: int) -> Any:
        return self.array(self.lists.rounded(value.tolist(), level))

    def keeping(self, value: Any, size: Size, kept: Sequence[int]) -> Any:
        return self.array(self.lists.keeping(value.tolist(), size, kept))

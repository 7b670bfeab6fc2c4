"""Arguments that are one number, token or choice."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from ..models import renumbered
from .kind import BrokenRule, Complexity, Kind, Place, Size, Sizes


class Whole(Kind):
    """A whole number. Shrinking stops at `simplest`, which is 1 unless that is out of range."""

    def __init__(self, least: int, most: int, simplest: int | None = None) -> None:
        self.least, self.most = least, most
        self.simplest = min(max(least, 1), most) if simplest is None else simplest

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if type(value) is int and self.least <= value <= self.most:
            return None
        return BrokenRule(place, f"must be a whole number from {self.least:,} to {self.most:,}")

    def _draw(self, rng: Random, sizes: Sizes) -> int:
        return Size("", self.least, self.most, self.simplest).draw(rng)

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[int]:
        yield from (self.least, self.most)

    def is_corner(self, value: int) -> bool:
        return value < self.simplest

    def complexity(self, value: int) -> Complexity:
        return Complexity(whole_numbers=abs(value - self.simplest))

    def smaller(self, value: int) -> Iterator[int]:
        spare = max(value - self.simplest, 0)
        halfway = (value - (spare >> halvings) for halvings in range(spare.bit_length()))
        lowest = range(self.simplest, min(self.simplest + 3, value))
        yield from sorted({*lowest, *halfway})


class Width(Whole):
    """How many hypotheses a search keeps.

    The explorer compares a search with a much wider one, unless the width `changes_scores`.
    """

    def __init__(self, least: int, most: int, changes_scores: bool = False) -> None:
        super().__init__(least, most)
        self.changes_scores = changes_scores


class Steps(Whole):
    """How many steps a search takes, at most."""


class Token(Kind):
    def __init__(self, vocabulary: Size) -> None:
        self.vocabulary = vocabulary

    def shared_sizes(self) -> Iterable[Size]:
        return [self.vocabulary]

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        # An input may not show its vocabulary: an empty table has no row to measure.
        count = sizes.get(self.vocabulary, self.vocabulary.most)
        if type(value) is int and 0 <= value < count:
            return None
        return BrokenRule(place, f"must be a token from 0 to {count - 1:,}")

    def _draw(self, rng: Random, sizes: Sizes) -> int:
        return rng.randrange(sizes[self.vocabulary])

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[int]:
        yield from (0, sizes[self.vocabulary] - 1)

    def complexity(self, value: int) -> Complexity:
        return Complexity(tokens=value)

    def keeping(self, value: int, size: Size, kept: Sequence[int]) -> int:
        return renumbered(value, kept) if size is self.vocabulary else value


class Choice(Kind):
    """One of a few values, simplest first."""

    def __init__(self, *options: Any) -> None:
        self.options = options

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if any(type(value) is type(option) and value == option for option in self.options):
            return None
        return BrokenRule(place, f"must be one of {', '.join(map(repr, self.options))}")

    def _draw(self, rng: Random, sizes: Sizes) -> Any:
        return rng.choice(self.options)

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Any]:
        return iter(self.options)

    def complexity(self, value: Any) -> Complexity:
        return Complexity(whole_numbers=self.options.index(value))

    def smaller(self, value: Any) -> Iterator[Any]:
        return iter(self.options[: self.options.index(value)])


# The shrinker weighs the same few numbers many times over.
@lru_cache(maxsize=4096)
def _of_digits(number: float) -> Complexity:
    return Complexity(digits=digits(number))


@lru_cache(maxsize=4096)
def digits(number: float) -> int:
    """How much there is to read in it. A power of ten counts for more than its length."""
    text = repr(float(number)).removesuffix(".0").lstrip("-")
    return len(text) + 3 * ("e" in text)


class Number(Kind):
    """A float. `also` adds values outside the range, and `excluding` takes out its ends."""

    def __init__(
        self,
        least: float,
        most: float,
        also: Sequence[float] = (),
        excluding: Sequence[float] = (),
        simplest: float | None = None,
    ) -> None:
        self.least, self.most, self.simplest = least, most, simplest
        self.also, self.excluding = also, excluding
        self._rounded = lru_cache(maxsize=4096)(self._round)

    def holds(self, value: float) -> bool:
        in_range = self.least <= value <= self.most and value not in self.excluding
        return in_range or value in self.also

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if (isinstance(value, float) or type(value) is int) and self.holds(value):
            return None
        least, most = (repr(float(end)).removesuffix(".0") for end in (self.least, self.most))
        rule = f"must be a number from {least} to {most}"
        rule += "".join(f", but not {end:g}" for end in self.excluding)
        return BrokenRule(place, rule + "".join(f", or {other:g}" for other in self.also))

    def _draw(self, rng: Random, sizes: Sizes) -> float:
        special = [value for value in (*self.also, self.simplest) if value is not None]
        if special and rng.random() < 0.12:
            return float(rng.choice(special))
        return self._ordinary(rng)

    def _ordinary(self, rng: Random) -> float:
        centre = min(max(0, self.least), self.most)
        number = rng.uniform(max(self.least, centre - 4), min(self.most, centre + 4))
        short = round(number, rng.choice([1, 1, 2, 17])) + 0.0
        return short if self.holds(short) else number

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[float]:
        for end, inwards in [(self.least, math.inf), (self.most, -math.inf)]:
            is_open = end in self.excluding or math.isinf(end)
            yield math.nextafter(end, inwards) if is_open else float(end)
        yield from map(float, self.also)

    def complexity(self, value: float) -> Complexity:
        return Complexity() if value == self.simplest else _of_digits(value)

    def rounded(self, value: float, level: int) -> float:
        return self._rounded(value, level)

    def _round(self, value: float, level: int) -> float:
        if level == 0 and self.simplest is not None:
            return float(self.simplest)
        if math.isinf(value):
            return value
        # Adding 0.0 turns -0.0 into 0.0.
        short = self._on_grid(value, level) + 0.0
        is_ordinary = self.holds(short) and short not in (self.least, self.most)
        return short if is_ordinary and digits(short) < digits(value) else value

    def _on_grid(self, value: float, level: int) -> float:
        return float(round(value, level))

    def plainer(self, value: float) -> Iterator[float]:
        yield from super().plainer(value)
        # Where the fault needs a huge or a tiny number, it may not need all of its digits.
        yield from (float(f"{value:.{count}g}") for count in (1, 3))


class Logit(Number):
    """A token's score, before the softmax."""


class LogProb(Logit):
    """Drawn as binary fractions, and shrunk to them, so that sums are exact in any order."""

    def _ordinary(self, rng: Random) -> float:
        parts = rng.choice([2, 8, 8, 64])
        return min(max(-rng.randint(1, 4 * parts) / parts, self.least), self.most)

    def _on_grid(self, value: float, level: int) -> float:
        # -9 is as good as out of reach in a small example.
        parts = 1 << level
        return round(max(value, -9.0) * parts) / parts

    def plainer(self, value: float) -> Iterator[float]:
        yield from super().plainer(value)
        if math.isfinite(value):
            yield float(round(value))

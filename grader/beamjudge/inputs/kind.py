"""What every kind of argument can do, and the lengths that arguments share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from random import Random
from typing import Any, NamedTuple, Self


class Size:
    """A length that several arguments share. `size + 1` is a length that is one more."""

    # Random inputs stay small enough to follow by hand.
    most_drawn = 5

    def __init__(self, name: str, least: int, most: int, simplest: int | None = None) -> None:
        self.name, self.least, self.most = name, least, most
        self.simplest = max(least, 1) if simplest is None else simplest

    def __add__(self, extra: int) -> "Longer":
        return Longer(self, extra)

    def draw(self, rng: Random) -> int:
        if rng.random() < 0.05:
            return self.least
        most = self.most_drawn * rng.choice([1, 1, 1, 1, 3])
        return rng.randint(self.simplest, min(self.simplest + most - 1, self.most))


class Vocabulary(Size):
    """The number of tokens."""

    most_drawn = 4

    def __init__(self, least: int, most: int) -> None:
        super().__init__("V", least, most, simplest=min(max(least, 2), most))


class Longer(NamedTuple):
    size: Size
    extra: int


# The length of each shared size, in one input.
Sizes = dict[Size, int]
# A parameter, then the indices, prefixes and attribute names that lead to a part of its value.
Place = tuple[Any, ...]


class BrokenRule(NamedTuple):
    place: Place
    # Follows the field's name: "must be a whole number from 1 to 20".
    rule: str

    @property
    def field(self) -> str:
        return place_name(self.place)

    @property
    def message(self) -> str:
        return f"{self.field} {self.rule}."


def place_name(place: Place) -> str:
    """As Python would reach it: `trans[0][1]`, `model([0, 1])[2]`, `model.otherwise`."""
    name: str = place[0]
    for part in place[1:]:
        if type(part) is tuple:
            name += f"({list(part)})"
        else:
            name += f".{part}" if type(part) is str else f"[{part!r}]"
    return name


class Complexity(NamedTuple):
    """How hard a value is to follow. Compared in this order, and lowered by each shrinking step."""

    # Models that cannot be read as a table.
    formulas: int = 0
    items: int = 0
    whole_numbers: int = 0
    digits: int = 0
    tokens: int = 0


def total(parts: Iterable[Complexity]) -> Complexity:
    return Complexity(*map(sum, zip(*parts)))


# From coarse to fine. Each kind of number has its own idea of how round each level is.
ROUNDING_LEVELS = range(4)


class Kind:
    """One kind of argument. Its methods never change a value, and all but the first two may
    assume a valid one."""

    rules: Sequence[tuple[str, Callable[[Any], object]]] = ()
    _own_draw: Callable[[Random, Sizes], Any] | None = None

    def where(self, rule: str, holds: Callable[[Any], object]) -> Self:
        """With a further rule. `holds` gets all the arguments, by name."""
        kind = copy(self)
        kind.rules = (*self.rules, (rule, holds))
        return kind

    def drawn_by(self, draw: Callable[[Random, Sizes], Any]) -> Self:
        """With the problem's own way to draw a random value."""
        kind = copy(self)
        kind._own_draw = draw
        return kind

    def parts(self) -> Iterator["Kind"]:
        """This kind and those inside it."""
        yield self

    def shared_sizes(self) -> Iterable[Size]:
        return ()

    def measure(self, value: Any, sizes: Sizes) -> None:
        """Notes the shared sizes that the value shows, unless they are known already."""

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        return None

    def count(self, value: Any) -> int:
        """How many numbers or characters it holds."""
        return 1

    def draw(self, rng: Random, sizes: Sizes) -> Any:
        return (self._own_draw or self._draw)(rng, sizes)

    def _draw(self, rng: Random, sizes: Sizes) -> Any:
        raise NotImplementedError

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Any]:
        """Values at the ends of its range."""
        return iter(())

    def is_corner(self, value: Any) -> bool:
        """Whether it is too small to be an ordinary example, as 0 steps is."""
        return False

    def complexity(self, value: Any) -> Complexity:
        return Complexity()

    def smaller(self, value: Any) -> Iterator[Any]:
        """Values with less in them, boldest first."""
        return iter(())

    def rounded(self, value: Any, level: int) -> Any:
        """With all its numbers rounded."""
        return value

    def plainer(self, value: Any) -> Iterator[Any]:
        """With one part made plainer, for when rounding all of it hides the fault."""
        return (self.rounded(value, level) for level in ROUNDING_LEVELS)

    def keeping(self, value: Any, size: Size, kept: Sequence[int]) -> Any:
        """The value once only these tokens, or positions, of a shared size are left."""
        return value


def parts_to_keep(length: int, least: int) -> Iterator[list[int]]:
    """The indices left by each way to shorten a list: long cuts first, and the ends first."""
    indices = list(range(length))
    spare = length - least
    widths = [spare >> halvings for halvings in range(spare.bit_length())] if spare > 0 else []
    for width in widths:
        yield indices[:-width]
        yield indices[width:]
    for width in widths:
        for start in range(1, length - width, width):
            yield indices[:start] + indices[start + width :]

"""A problem's declared arguments taken together: their check, their size, and drawing them."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any, TypeVar

from ..inputs import Kind, Size, Steps, Vocabulary, Whole, Width
from ..inputs.kind import BrokenRule, Complexity, Sizes, total
from .steps import arguments_type

Args = tuple[Any, ...]
SomeKind = TypeVar("SomeKind", bound=Kind)

# Other arguments are drawn afresh this many times, to find an accepted input with a given edge.
_DRAWS_AN_EDGE = 12


class Declaration:
    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        self.kinds = kinds
        self.named = arguments_type(tuple(kinds))
        parts = [part for kind in kinds.values() for part in kind.parts()]
        self.shared = list(dict.fromkeys(size for part in parts for size in part.shared_sizes()))
        self.vocabulary = next((size for size in self.shared if type(size) is Vocabulary), None)

    def of_kind(self, wanted: type[SomeKind]) -> dict[str, SomeKind]:
        return {name: kind for name, kind in self.kinds.items() if isinstance(kind, wanted)}

    def paired(self, args: Args) -> Iterator[tuple[Kind, Any]]:
        return zip(self.kinds.values(), args, strict=True)

    def sizes(self, args: Args) -> Sizes:
        sizes: Sizes = {}
        for kind, value in self.paired(args):
            kind.measure(value, sizes)
        return sizes

    def broken_rule(self, args: Args) -> BrokenRule | None:
        sizes = self.sizes(args)
        for name, (kind, value) in zip(self.kinds, self.paired(args)):
            if broken := kind.broken(value, sizes, (name,)):
                return broken
        for name, kind in self.kinds.items():
            for rule, holds in kind.rules:
                if not holds(self.named(*args)):
                    return BrokenRule((name,), rule)
        return None

    def work(self, args: Args) -> float:
        """Roughly how much a solution has to do: read the input, and take each step."""
        items = width = 0
        steps: int | None = None
        for kind, value in self.paired(args):
            if isinstance(kind, Steps):
                steps = value
            elif isinstance(kind, Width):
                width = value
            else:
                items += kind.count(value)
        if not self.shared and all(isinstance(kind, Whole) for kind in self.kinds.values()):
            return float(sum(args))
        if steps is None or self.vocabulary is None:
            return items * (1 + width / 4)
        return items + self.sizes(args).get(self.vocabulary, 1) * steps * (1 + width / 4)

    def complexity(self, args: Args) -> Complexity:
        return total(kind.complexity(value) for kind, value in self.paired(args))

    def is_corner(self, args: Args) -> bool:
        return any(kind.is_corner(value) for kind, value in self.paired(args))

    def draw(self, rng: Random, sizes: Sizes | None = None) -> Any:
        """An input of the right kinds, which may yet break a `where` rule or be unfair."""
        sizes = self._drawn_sizes(rng) | (sizes or {})
        return self.named(*(kind.draw(rng, sizes) for kind in self.kinds.values()))

    def draw_extreme(self, rng: Random) -> Args:
        """Like `draw`, but about half of the arguments are at an end of their range."""
        sizes = self._drawn_sizes(rng)
        values = list(self.draw(rng, sizes))
        for position, kind in enumerate(self.kinds.values()):
            if rng.random() < 0.5 and (edges := list(kind.edges(rng, sizes))):
                values[position] = rng.choice(edges)
        return tuple(values)

    def edges(self, rng: Random) -> Iterator[Iterator[Args]]:
        """For each end of each range, some inputs that reach it and are otherwise small."""

        def with_size(size: Size, length: int) -> Iterator[Args]:
            return (self.draw(rng, {size: length}) for _ in range(_DRAWS_AN_EDGE))

        def with_edge(name: str, number: int) -> Iterator[Args]:
            for _ in range(_DRAWS_AN_EDGE):
                sizes = self._drawn_sizes(rng)
                for edge in islice(self.kinds[name].edges(rng, sizes), number, number + 1):
                    yield self.draw(rng, sizes)._replace(**{name: edge})

        for size in self.shared:
            yield from (with_size(size, length) for length in (size.least, size.most))
        roomy = {size: min(size.simplest + 2, size.most) for size in self.shared}
        for name, kind in self.kinds.items():
            yield from (with_edge(name, number) for number, _ in enumerate(kind.edges(rng, roomy)))

    def _drawn_sizes(self, rng: Random) -> Sizes:
        return {size: size.draw(rng) for size in self.shared}

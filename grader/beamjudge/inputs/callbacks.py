"""Arguments that a solution calls: a model of the whole prefix, or a problem's own kind."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from ..models import HashedLogProbs, HashedModel, Model, TableModel, renumbered
from .kind import BrokenRule, Complexity, Kind, Place, Size, Sizes, parts_to_keep, total
from .lists import Distribution, ListOf
from .scalars import digits


class PrefixModel(Kind):
    """A callback from all the tokens so far to a `row` with an entry for each next token.

    A `TableModel` is checked row by row. Any other `Model` is trusted to give such rows.
    """

    def __init__(self, row: ListOf) -> None:
        self.row = row
        self.vocabulary = row.length
        self.gives_probabilities = isinstance(row, Distribution)

    def parts(self) -> Iterator[Kind]:
        yield self
        yield from self.row.parts()

    def measure(self, value: Any, sizes: Sizes) -> None:
        if isinstance(value, Model):
            sizes.setdefault(self.vocabulary, self.count(value))

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if not isinstance(value, Model):
            return BrokenRule(place, "must be a model from beamjudge.models")
        if not isinstance(value, TableModel):
            return _wrong_vocabulary(self.count(value), self.vocabulary, sizes, place)
        for where, row in [*value.rows.items(), ("otherwise", value.otherwise)]:
            if broken := self.row.broken(row, sizes, (*place, where)):
                return broken
        return None

    def count(self, value: Any) -> int:
        return int(value.vocabulary) if hasattr(value, "vocabulary") else len(value([0]))

    def _draw(self, rng: Random, sizes: Sizes) -> Model:
        count, salt = sizes[self.vocabulary], rng.getrandbits(32)
        if rng.random() < 0.1:
            return TableModel({}, self.row.draw(rng, sizes))
        if not self.gives_probabilities:
            return HashedLogProbs(count, salt, levels=rng.choice([4, 256]))
        return HashedModel(count, salt, rng.choice([1.0, 3.0]), rng.choice([0.0, 0.0, 0.3]))

    def edges(self, rng: Random, sizes: Sizes) -> Iterator[Model]:
        return (TableModel({}, row) for row in self.row.edges(rng, sizes))

    def is_corner(self, value: Any) -> bool:
        return self.count(value) < self.vocabulary.simplest

    def complexity(self, value: Any) -> Complexity:
        if not isinstance(value, TableModel):
            return Complexity(formulas=1, items=self.count(value))
        rows = map(self.row.complexity, [*value.rows.values(), value.otherwise])
        return total([Complexity(items=sum(map(len, value.rows))), *rows])

    def smaller(self, value: Any) -> Iterator[Model]:
        if isinstance(value, TableModel) and value.rows:
            prefixes = sorted(value.rows, key=len)
            yield TableModel({}, value.rows[prefixes[0]])
            for kept in parts_to_keep(len(prefixes), 0):
                yield replace(value, rows={prefixes[at]: value.rows[prefixes[at]] for at in kept})

    def rounded(self, value: Any, level: int) -> Any:
        if not isinstance(value, TableModel):
            return value
        rows = {prefix: self.row.rounded(row, level) for prefix, row in value.rows.items()}
        return TableModel(rows, self.row.rounded(value.otherwise, level))

    def plainer(self, value: Any) -> Iterator[Model]:
        if isinstance(value, TableModel):
            yield from (replace(value, otherwise=row) for row in self.row.plainer(value.otherwise))
            for prefix, row in value.rows.items():
                for other in self.row.plainer(row):
                    yield replace(value, rows={**value.rows, prefix: other})

    def keeping(self, value: Any, size: Size, kept: Sequence[int]) -> Any:
        if size is not self.vocabulary:
            return value
        if not isinstance(value, TableModel):
            return value.keeping(kept)
        # A lost token that every prefix has is in the prompt. Other prefixes with one are gone.
        left = set(kept)
        lost = {prefix: sum(token not in left for token in prefix) for prefix in value.rows}
        fewest = min(lost.values(), default=0)
        rows = {
            tuple(renumbered(token, kept) for token in prefix): self.row.keeping(row, size, kept)
            for prefix, row in value.rows.items()
            if lost[prefix] == fewest
        }
        return TableModel(rows, self.row.keeping(value.otherwise, size, kept))


class Custom(Kind):
    """A value that no other kind describes. The problem's `smaller` offers simpler ones.

    With a `size`, the value is a `Model` whose `vocabulary` is that size.
    """

    def __init__(self, draw: Callable[[Random, Sizes], Any], size: Size | None = None) -> None:
        self._own_draw, self.size = draw, size

    def shared_sizes(self) -> Iterable[Size]:
        return [self.size] if self.size else []

    def measure(self, value: Any, sizes: Sizes) -> None:
        if self.size:
            sizes.setdefault(self.size, value.vocabulary)

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        return _wrong_vocabulary(value.vocabulary, self.size, sizes, place) if self.size else None

    def complexity(self, value: Any) -> Complexity:
        if isinstance(value, Model):
            is_formula = not hasattr(value, "rows")
            return total([Complexity(formulas=is_formula), self.complexity(value.describe())])
        if isinstance(value, Mapping):
            value = list(value.values())
        if isinstance(value, list | tuple):
            return total([Complexity(items=len(value)), *map(self.complexity, value)])
        if isinstance(value, float):
            return Complexity(digits=digits(value))
        if isinstance(value, int):
            return Complexity(whole_numbers=abs(value))
        return Complexity(items=len(repr(value)))

    def keeping(self, value: Any, size: Size, kept: Sequence[int]) -> Any:
        return value.keeping(kept) if size is self.size else value


def _wrong_vocabulary(count: int, size: Size, sizes: Sizes, place: Place) -> BrokenRule | None:
    if not size.least <= count <= size.most:
        return BrokenRule(place, f"must have {size.least:,} to {size.most:,} tokens")
    return None if count == sizes[size] else BrokenRule(place, f"must have {sizes[size]:,} tokens")

"""Callbacks described by plain data, so that they cross a pipe and can be shrunk and printed."""

import struct
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from inspect import signature
from typing import Any


@cache
def _shake() -> Any:
    # Loading OpenSSL takes 3 ms, and many problems have no hashed model.
    import hashlib

    return hashlib.shake_128


@dataclass(frozen=True)
class Model:
    """A callback argument. Subclass it as a frozen dataclass in a problem's `models.py`.

    Its answer must depend on its arguments alone, never on earlier calls, and be a fresh object.
    """

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        """The model as a table of plain values, for a report."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def source(self, name: str) -> str:
        """Lines that a learner can paste to get this callback under `name`."""
        raise NotImplementedError

    def keeping(self, kept: Sequence[int]) -> "Model":
        """For shrinking: a similar model of only these tokens, renumbered, if there is one."""
        return self


def parameters_of(model: Model) -> tuple[str, ...]:
    """The names under which a solution may pass it arguments."""
    return _parameters(type(model).__call__)


@cache
def _parameters(method: Any) -> tuple[str, ...]:
    return tuple(signature(method).parameters)[1:]


def renumbered(token: int, kept: Sequence[int]) -> int:
    """Its number among the `kept` tokens. One that is not kept becomes its neighbour."""
    return max(bisect_right(kept, token) - 1, 0)


def as_tokens(seq: Iterable[Any]) -> tuple[int, ...]:
    """A sequence given to a callback, whether list, tuple or array, as a tuple of ints."""
    try:
        return tuple(map(int, seq))
    except (TypeError, ValueError):
        raise TypeError(f"the model takes a flat sequence of tokens, not {seq!r:.80}") from None


@dataclass(frozen=True)
class TableModel(Model):
    """A row for each listed sequence, and one for all the others."""

    rows: Mapping[tuple[int, ...], Sequence[float]]
    otherwise: Sequence[float]

    @property
    def vocabulary(self) -> int:
        return len(self.otherwise)

    def __call__(self, seq: Iterable[int]) -> list[float]:
        return list(self.rows.get(as_tokens(seq), self.otherwise))

    def describe(self) -> dict[str, Any]:
        listed = {str(list(prefix)): list(row) for prefix, row in self.rows.items()}
        return {**listed, "otherwise": list(self.otherwise)}

    def source(self, name: str) -> str:
        if not self.rows:
            return f"def {name}(seq):\n    return {list(self.otherwise)}"
        rows = "".join(f"        {prefix}: {list(row)},\n" for prefix, row in self.rows.items())
        lookup = f"    }}.get(tuple(seq), {list(self.otherwise)})"
        return f"def {name}(seq):\n    return {{\n{rows}{lookup}"


@dataclass(frozen=True)
class HashedModel(Model):
    """Probabilities drawn from a hash of the whole sequence, so no two rows are alike.

    Each token gets a weight in (0, 1) raised to `sharpness`. Those `never` taken get 0, as does a
    share `zeros` of the others, though never all of them.
    """

    vocabulary: int
    salt: int
    sharpness: float = 1.0
    zeros: float = 0.0
    never: tuple[int, ...] = ()

    def __call__(self, seq: Iterable[int]) -> list[float]:
        tokens = as_tokens(seq)
        key = struct.pack(f"<{len(tokens) + 1}q", self.salt, *tokens)
        digest = _shake()(key).digest(4 * self.vocabulary)
        draws = list(struct.unpack(f"<{self.vocabulary}I", digest))
        for token in self.never:
            draws[token] = -1
        floor = min(int(self.zeros * 2**32), max(draws)) - 1
        power = self.sharpness
        weights = [((draw - floor) / 2**32) ** power if draw > floor else 0.0 for draw in draws]
        total = sum(weights)
        return [weight / total for weight in weights]

    def source(self, name: str) -> str:
        return f"from beamjudge.models import HashedModel\n{name} = {self!r}"

    def keeping(self, kept: Sequence[int]) -> Model:
        never = tuple(kept.index(token) for token in self.never if token in kept)
        return replace(self, vocabulary=len(kept), never=never[: len(kept) - 1])


@dataclass(frozen=True)
class HashedLogProbs(Model):
    """Log-probabilities drawn from a hash of the whole sequence. They are not normalised.

    Each is one of `levels` binary fractions between -8 and 0, so sums are exact in any order.
    `levels` is a power of two, up to 256. Few levels make many ties.
    """

    vocabulary: int
    salt: int
    levels: int = 256

    def __call__(self, seq: Iterable[int]) -> list[float]:
        key = repr((self.salt, as_tokens(seq))).encode()
        digest = _shake()(key).digest(self.vocabulary)
        return [-8 * (1 + byte % self.levels) / self.levels for byte in digest]

    def source(self, name: str) -> str:
        return f"from beamjudge.models import HashedLogProbs\n{name} = {self!r}"

    def keeping(self, kept: Sequence[int]) -> Model:
        return replace(self, vocabulary=len(kept))

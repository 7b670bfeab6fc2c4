"""Models that read a token and a cache row, and answer with raw logits and a new cache row."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beamjudge.models import Model, renumbered

Array = NDArray[Any]

_STATES = 2**31 - 1
_ROWS = 16_381


def _checked(tokens: Any, cache: Any, vocabulary: int) -> tuple[Array, Array]:
    tokens, cache = np.asarray(tokens), np.asarray(cache)
    if tokens.ndim != 1 or cache.ndim != 2 or len(tokens) != len(cache) or not cache.size:
        raise ValueError(
            "step_fn takes tokens of shape (n,) and a cache of shape (n, width), with n ≥ 1, "
            f"not {tokens.shape} and {cache.shape}"
        )
    if not all(0 <= token < vocabulary for token in tokens.tolist()):
        raise ValueError(f"tokens must be between 0 and {vocabulary - 1}")
    return tokens.astype(np.int64), cache.astype(np.int64)


@dataclass(frozen=True)
class TableSteps(Model):
    """Logits for each listed sequence, and for all the others. The cache holds the tokens read."""

    rows: Mapping[tuple[int, ...], Sequence[float]]
    otherwise: Sequence[float]
    # Only one group grades the number of calls, so that the others can still be earned.
    counted: bool = False

    @property
    def vocabulary(self) -> int:
        return len(self.otherwise)

    def __call__(self, tokens: Any, cache: Any) -> tuple[Array, Array]:
        tokens, cache = _checked(tokens, cache, self.vocabulary)
        cache = np.concatenate([cache, tokens[:, None]], axis=1)
        rows = [self.rows.get(tuple(read), self.otherwise) for read in cache.tolist()]
        return np.array(rows, dtype=float), cache

    def keeping(self, kept: Sequence[int]) -> Model:
        # What was read is a cache entry, the prompt's token, and then the generated tokens.
        rows = {
            (read[0], *(renumbered(token, kept) for token in read[1:])): [row[v] for v in kept]
            for read, row in self.rows.items()
            if set(read[2:]) <= set(kept)
        }
        return replace(self, rows=rows, otherwise=[self.otherwise[v] for v in kept])

    def describe(self) -> dict[str, Any]:
        listed = {str(list(read)): list(row) for read, row in self.rows.items()}
        return {**listed, "otherwise": list(self.otherwise)}

    def source(self, name: str) -> str:
        rows = ",\n            ".join(f"{read}: {list(row)}" for read, row in self.rows.items())
        return (
            f"def {name}(tokens, cache):\n    rows = {{{rows}}}\n"
            "    cache = np.column_stack([cache, tokens])\n"
            f"    logits = [rows.get(tuple(read), {list(self.otherwise)}) for read in cache]\n"
            "    return np.array(logits, dtype=float), cache"
        )


@lru_cache(maxsize=8)
def _noise(vocabulary: int) -> Array:
    """Numbers in [0, 1). Rows are slices: a view of them all is too big for 32-bit NumPy."""
    digest = hashlib.shake_128(b"logits").digest(4 * (_ROWS + vocabulary))
    numbers: Array = np.frombuffer(digest, dtype="<u4") / 2**32
    return numbers


@dataclass(frozen=True)
class HashedSteps(Model):
    """Logits between `low` and `low + spread`, picked by a hash of all that was read.

    The cache ends in that hash, so it cannot be rebuilt from the tokens. A share `holes` of the
    logits is -inf, and `bonus` adds to those of some tokens.
    """

    vocabulary: int
    salt: int
    spread: float = 3.0
    low: float = -1.0
    holes: float = 0.0
    bonus: Mapping[int, float] = field(default_factory=dict)
    grows: bool = True
    counted: bool = False

    def __call__(self, tokens: Any, cache: Any) -> tuple[Array, Array]:
        tokens, cache = _checked(tokens, cache, self.vocabulary)
        mixed = (cache.sum(axis=1) * 48_271 + tokens * 7_919 + self.salt) % _STATES
        state = (mixed * mixed + mixed // 7) % _STATES
        numbers = _noise(max(self.vocabulary, 1000))  # small vocabularies share one
        noise = np.array([numbers[at : at + self.vocabulary] for at in (state % _ROWS).tolist()])
        logits = noise * self.spread + self.low
        if self.holes:
            logits[noise < np.minimum(self.holes, noise.max(axis=1, keepdims=True))] = -np.inf
        for token, extra in self.bonus.items():
            logits[:, token] += extra
        kept = cache if self.grows else cache[:, 1:]
        return logits, np.concatenate([kept, state[:, None]], axis=1)

    def keeping(self, kept: Sequence[int]) -> Model:
        bonus = {renumbered(token, kept): extra for token, extra in self.bonus.items()}
        return replace(self, vocabulary=len(kept), bonus=bonus)

    def source(self, name: str) -> str:
        return (
            "import runpy\nfrom beamjudge.pack import open_pack\n"
            'models = runpy.run_path(str(open_pack()["batched-beam"].folder / "models.py"))\n'
            f"{name} = " + repr(self).replace("HashedSteps", 'models["HashedSteps"]')
        )

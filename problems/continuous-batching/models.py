"""Callbacks that give the next token of each sequence in a batch."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from beamjudge.models import Model, renumbered


def _sequences(batch: Iterable[Iterable[int]]) -> list[tuple[int, ...]]:
    try:
        sequences = [tuple(sequence) for sequence in batch]
        if all(int(token) == token for sequence in sequences for token in set(sequence)):
            return [tuple(map(int, sequence)) for sequence in sequences]
    except (TypeError, ValueError):
        pass
    raise TypeError(f"step_fn takes a list of sequences of tokens, not {batch!r:.80}")


@dataclass(frozen=True)
class TableTokens(Model):
    """A token for each listed sequence, and one for all the others."""

    vocabulary: int
    rows: Mapping[tuple[int, ...], int]
    otherwise: int

    def __call__(self, batch: Iterable[Iterable[int]]) -> list[int]:
        return [self.rows.get(sequence, self.otherwise) for sequence in _sequences(batch)]

    def describe(self) -> dict[str, Any]:
        listed = {str(list(sequence)): token for sequence, token in self.rows.items()}
        return {**listed, "otherwise": self.otherwise}

    def keeping(self, kept: Sequence[int]) -> Model:
        rows = {
            tuple(renumbered(each, kept) for each in sequence): renumbered(token, kept)
            for sequence, token in self.rows.items()
        }
        return TableTokens(len(kept), rows, renumbered(self.otherwise, kept))

    def source(self, name: str) -> str:
        if not self.rows:
            return f"def {name}(batch):\n    return [{self.otherwise} for sequence in batch]"
        return (
            f"def {name}(batch):\n    next_token = {dict(self.rows)}\n"
            f"    return [next_token.get(tuple(sequence), {self.otherwise}) for sequence in batch]"
        )


@dataclass(frozen=True)
class HashedTokens(Model):
    """The token is picked by a hash of the whole sequence."""

    vocabulary: int
    salt: int

    def __call__(self, batch: Iterable[Iterable[int]]) -> list[int]:
        keys = (str(sequence).encode() for sequence in _sequences(batch))
        return [crc32(key, self.salt) % self.vocabulary for key in keys]

    def keeping(self, kept: Sequence[int]) -> Model:
        return replace(self, vocabulary=len(kept))

    def source(self, name: str) -> str:
        return (
            f"from zlib import crc32\ndef {name}(batch):\n"
            "    keys = (str(tuple(map(int, sequence))).encode() for sequence in batch)\n"
            f"    return [crc32(key, {self.salt}) % {self.vocabulary} for key in keys]"
        )

"""Callbacks that give the next token of each sequence in a batch."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from beamjudge.models import Model, as_tokens, renumbered


def _sequences(batch: Iterable[Iterable[int]]) -> list[tuple[int, ...]]:
    try:
        # Reading a tensor item by item is slow.
        return [as_tokens(each.tolist() if hasattr(each, "tolist") else each) for each in batch]
    except TypeError:
        raise TypeError(f"step_fn takes a list of sequences of tokens, not {batch!r:.80}") from None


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
    # With a stop token that it never gives, every request runs to its limit.
    skips_last_token: bool = False

    @property
    def _choices(self) -> int:
        return self.vocabulary - self.skips_last_token

    def __call__(self, batch: Iterable[Iterable[int]]) -> list[int]:
        return [crc32(bytes(each), self.salt) % self._choices for each in _sequences(batch)]

    def keeping(self, kept: Sequence[int]) -> Model:
        return replace(self, vocabulary=len(kept))

    def source(self, name: str) -> str:
        return (
            f"from zlib import crc32\ndef {name}(batch):\n"
            f"    return [crc32(bytes(map(int, sequence)), {self.salt}) % {self._choices}"
            " for sequence in batch]"
        )

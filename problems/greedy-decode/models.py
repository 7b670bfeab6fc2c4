"""The model of the spec's examples."""

from collections.abc import Iterable
from dataclasses import dataclass

from beamjudge.models import Model, as_tokens


@dataclass(frozen=True)
class Follower(Model):
    """Expects the token at one `position` of the window, plus `shift`."""

    position: int
    shift: int

    def __call__(self, seq: Iterable[int]) -> list[float]:
        expected = (as_tokens(seq)[self.position] + self.shift) % 4
        return [0.7 if token == expected else 0.1 for token in range(4)]

    def source(self, name: str) -> str:
        expected = f"(seq[{self.position}] + {self.shift}) % 4"
        row = f"[0.7 if token == {expected} else 0.1 for token in range(4)]"
        return f"def {name}(seq):\n    return {row}"

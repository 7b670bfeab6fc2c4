"""A model that is quick at the largest vocabulary."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from beamjudge.models import Model, as_tokens


@lru_cache(maxsize=4)
def _zipf(vocabulary: int) -> list[float]:
    # 7,919 is prime, so this visits every rank once, in a scattered order.
    # The ranks are offset by an irrational number, so that no boost makes two of them tie.
    weights = [1 / (2**0.5 + token * 7_919 % vocabulary) for token in range(vocabulary)]
    total = sum(weights)
    return [weight / total for weight in weights]


@dataclass(frozen=True)
class ZipfModel(Model):
    """Zipf's law, turned by a hash of the sequence, with a hashed share moved to the last token.

    The share scales each row differently, so ties come by a chance too small to filter.
    """

    vocabulary: int
    salt: int

    def __call__(self, seq: Iterable[int]) -> list[float]:
        key = repr((self.salt, as_tokens(seq))).encode()
        number = int.from_bytes(hashlib.shake_128(key).digest(8))
        turn, rest = number % self.vocabulary, 0.9 + 0.05 * number / 2**64
        base = _zipf(self.vocabulary)
        probs = [rest * prob for prob in base[turn:] + base[:turn]]
        probs[-1] += 1 - rest
        return probs

    def keeping(self, kept: Sequence[int]) -> Model:
        return ZipfModel(len(kept), self.salt)

    def source(self, name: str) -> str:
        return (
            "from runpy import run_path\nfrom beamjudge.pack import open_pack\n"
            'path = str(open_pack()["line-completion"].folder / "models.py")\n'
            f'{name} = run_path(path)["ZipfModel"]({self.vocabulary}, {self.salt})'
        )

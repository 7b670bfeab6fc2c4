"""The encoder in named steps: for building cases, explaining, and known mistakes."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from beamjudge.authoring.steps import Method

Tokens = list[int]
Merges = Sequence[Sequence[int]]
# A join that is possible now: its rank, and its position.
Candidate = tuple[int, int]

LETTER, SYMBOL = r"[^\W\d_]", r"(?:[^\w\s]|_)"
CONTRACTION = "'(?:s|t|re|ve|m|ll|d)"


class Encoder(Method):
    # The parts of the pattern that splits text. A mistake replaces one as it does a step.
    contraction, lead, whitespace = CONTRACTION, " ?", r"\s+(?!\S)|\s"
    letters, digits, symbols = f"{LETTER}+", r"\d+", f"{SYMBOL}+"

    def __init__(self, text: str, merges: Merges = ()) -> None:
        self.text = text
        self.ranks = {(left, right): rank for rank, (left, right) in enumerate(merges)}

    def run(self) -> Tokens:
        return self.flattened([self.merged(list(self.start(piece))) for piece in self.pieces()])

    def pieces(self) -> list[str]:
        runs = [self.lead + run for run in (self.letters, self.digits, self.symbols)]
        pattern = "|".join(filter(None, [self.contraction, *runs, self.whitespace]))
        return re.findall(pattern, self.text)

    def start(self, piece: str) -> Iterable[int]:
        return piece.encode()

    def merged(self, tokens: Tokens) -> Tokens:
        while found := self.candidates(tokens):
            tokens = self.joined(tokens, *self.choose(found))
        return tokens

    def candidates(self, tokens: Tokens) -> list[Candidate]:
        ranks = self.ranks
        return [(ranks[pair], at) for at, pair in enumerate(pairwise(tokens)) if pair in ranks]

    def choose(self, found: list[Candidate]) -> Candidate:
        return min(found)

    def joined(self, tokens: Tokens, rank: int, at: int) -> Tokens:
        return [*tokens[:at], self.new_token(rank), *tokens[at + 2 :]]

    def new_token(self, rank: int) -> int:
        return 256 + rank

    def flattened(self, pieces: list[Tokens]) -> Tokens:
        return [token for piece in pieces for token in piece]


def spellings(merges: Merges) -> list[bytes]:
    """The bytes of every token."""
    spelled = [bytes([byte]) for byte in range(256)]
    for left, right in merges:
        spelled.append(spelled[left] + spelled[right])
    return spelled

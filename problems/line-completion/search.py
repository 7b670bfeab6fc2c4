"""The search in named steps: for fairness checks, pictures and known mistakes."""

import heapq
import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from beamjudge.authoring.steps import Method
from beamjudge.tree import Path

from .._shared.callbacks import far_apart

Scores = list[tuple[str, float]]

_PAIR = re.compile(r"\(\)|\[\]|\{\}")


class Hypothesis(NamedTuple):
    prob: float
    path: Path
    text: str


class Completion(Method):
    def __init__(
        self,
        context: list[int],
        vocab: list[str],
        model: Callable[[list[int]], list[float]],
        width: int = 6,
        steps: int = 5,
        window: int = 384,
    ) -> None:
        self.context, self.vocab, self.model = list(context), vocab, model
        self.width, self.steps, self.window = width, steps, window
        cut = len(context) - self.taken_back()
        self.kept, self.typed = self.context[:cut], self.spelled(self.context[cut:])
        self.line = self.current_line(self.spelled(self.context))
        self.active = [Hypothesis(1.0, (), "")]
        self.finished: list[Hypothesis] = []
        # For each step, the candidates in rank order.
        self.history: list[list[Hypothesis]] = []

    def run(self) -> Scores:
        while len(self.history) < self.steps and not self.is_over():
            pool = [child for parent in self.active for child in self.children(parent)]
            self.history.append(sorted(pool, reverse=True))
            beam = self.cut(self.rivals(self.history[-1]))
            self.finished += [h for h in beam if self.ends_line(h)]
            self.active = [h for h in beam if not self.ends_line(h)]
        weights = [(self.suggestion(h), self.weight(h)) for h in self.results()]
        return self.ordered(self.merged(weights))

    def spelled(self, tokens: list[int]) -> str:
        return "".join([self.vocab[token] for token in tokens])

    def runs(self) -> Iterator[tuple[int, str]]:
        """The length and text of each run of last tokens that is short enough to matter."""
        longest = max(map(len, self.vocab))
        for count in range(1, len(self.context)):
            if len(text := self.spelled(self.context[-count:])) > longest:
                return
            yield count, text

    def can_grow(self, text: str) -> bool:
        return any(piece.startswith(text) and piece != text for piece in self.vocab)

    def taken_back(self) -> int:
        return max((count for count, text in self.runs() if self.can_grow(text)), default=0)

    def is_over(self) -> bool:
        return not self.active

    def shown(self, path: Path) -> list[int]:
        return [*self.kept, *path][-self.window :]

    def children(self, parent: Hypothesis) -> list[Hypothesis]:
        probs = self.probabilities(self.model(self.shown(parent.path)))
        return [
            Hypothesis(
                self.extended(parent, probs[t]), (*parent.path, t), parent.text + self.vocab[t]
            )
            for t in self.shortlist(self.allowed_tokens(parent, probs), probs)
            if self.possible(probs[t])
        ]

    def probabilities(self, row: list[float]) -> list[float]:
        return row

    def allowed_tokens(self, parent: Hypothesis, probs: list[float]) -> Sequence[int]:
        if not (owed := self.owed(parent)):
            return range(len(probs))
        return [token for token, piece in enumerate(self.vocab) if self.fits(piece, owed)]

    def owed(self, parent: Hypothesis) -> str:
        """The part of the typed prefix that is not covered yet."""
        return self.typed[len(parent.text) :]

    def fits(self, piece: str, owed: str) -> bool:
        return piece.startswith(owed) or owed.startswith(piece)

    def shortlist(self, tokens: Sequence[int], probs: list[float]) -> list[int]:
        """Enough of the best to fill the beam, and to show what just missed it."""
        return heapq.nlargest(self.width + 6, tokens, key=probs.__getitem__)

    def possible(self, prob: float) -> bool:
        return prob > 0

    def extended(self, parent: Hypothesis, prob: float) -> float:
        return parent.prob * prob

    def rivals(self, ranked: list[Hypothesis]) -> list[Hypothesis]:
        """Those that compete for the beam, best first."""
        return ranked

    def cut(self, ranked: list[Hypothesis]) -> list[Hypothesis]:
        return ranked[: self.width]

    def new_text(self, hypothesis: Hypothesis) -> str:
        return hypothesis.text[len(self.typed) :]

    def ends_line(self, hypothesis: Hypothesis) -> bool:
        return "\n" in self.new_text(hypothesis)

    def suggestion(self, hypothesis: Hypothesis) -> str:
        return self.new_text(hypothesis).partition("\n")[0]

    def results(self) -> list[Hypothesis]:
        return [h for h in self.finished + self.active if self.suggestion(h)]

    def current_line(self, file: str) -> str:
        return file.rpartition("\n")[2]

    def balanced(self, line: str) -> bool:
        brackets, removed = re.sub(r"[^][(){}]", "", line), 1
        while removed:
            brackets, removed = _PAIR.subn("", brackets)
        return not brackets

    def whole_word(self, hypothesis: Hypothesis) -> bool:
        return self.ends_line(hypothesis) or not re.search(r"\w\Z", self.suggestion(hypothesis))

    def boosts(self, hypothesis: Hypothesis) -> dict[str, float]:
        """Those that it earns, by name."""
        boosts = {"brackets": 2.0} if self.balanced(self.line + self.suggestion(hypothesis)) else {}
        return boosts | {"whole word": 1.5} if self.whole_word(hypothesis) else boosts

    def weight(self, hypothesis: Hypothesis) -> float:
        return math.prod(self.boosts(hypothesis).values(), start=hypothesis.prob)

    def merged(self, weights: Scores) -> Scores:
        scores: dict[str, float] = {}
        for suggestion, weight in weights:
            scores[suggestion] = scores.get(suggestion, 0.0) + weight
        return list(scores.items())

    def ordered(self, scores: Scores) -> Scores:
        return sorted(scores, key=lambda pair: -pair[1])


def has_no_ties(search: Completion) -> bool:
    """Runs the search, and says whether rounding could decide nothing in it."""
    pairs = [*pairwise(score for _, score in search.run())]
    for ranked in search.history:
        pairs += pairwise(h.prob for h in ranked[search.width - 1 : search.width + 1])
    return all(far_apart(math.log(high), math.log(low)) for high, low in pairs)

"""The search of `length-penalty`."""

from dataclasses import replace
from typing import Any, Self

from beamjudge.tree import Node, Path, Tree

from .._shared.callback_search import Beam, CallbackSearch, Step


class NormalisedSearch(CallbackSearch):
    """`finished` and `history` hold log-probabilities; `leaders()` gives scores."""

    step_limits = range(1, 101)

    def __init__(self, *args: Any) -> None:
        *plain, alpha, mode = args
        super().__init__(*plain)
        self.alpha: float = alpha
        self.mode: bool | str = mode

    def score(self, log_prob: float, path: Path) -> float:
        return log_prob / self.divisor(max(self.counted_length(path), 1))

    def counted_length(self, path: Path) -> int:
        return self.length(path)

    def divisor(self, length: int) -> float:
        return float(length**self.alpha)

    def at_last_step(self) -> bool:
        return len(self.history) + 1 == self.steps

    def split(self, candidates: Beam) -> Step:
        best, rest = self.cut(candidates, self.width)
        if self.at_last_step():
            return Step([], rest, best)
        kept, pruned, _ = super().split(candidates)
        return Step(kept, pruned + self.by_ending(rest)[1], self.by_ending(best)[1])

    def scored(self, hypotheses: Beam) -> Beam:
        return self.ranked([(self.score(log_prob, path), path) for log_prob, path in hypotheses])

    def leaders(self) -> Beam:
        return self.cut(self.scored(self.finished), self.width)[0]

    def can_stop(self, beam: Beam) -> bool:
        if len(self.finished) < self.width:
            return False
        if self.mode is True:
            return True
        return self.cannot_improve(beam) if self.mode == "never" else self.looks_hopeless(beam)

    def cannot_improve(self, beam: Beam) -> bool:
        """A solution may stop here if it is certain. Going on is always right."""
        return False

    def looks_hopeless(self, beam: Beam) -> bool:
        best_active, worst_kept = self.score(*beam[0]), self.leaders()[-1][0]
        self.contests.append((best_active, worst_kept))
        return best_active <= worst_kept

    def contenders(self, beam: Beam) -> Beam:
        return self.leaders()

    def in_mode(self, mode: bool | str) -> Self:
        """The same search with another value of early_stopping."""
        plain = self.prompt, self.model, self.steps, self.width, self.stop
        return self.solved(*plain, self.alpha, mode)

    def nodes(self, index: int) -> list[Node]:
        return [
            node._replace(note=f"score {self.score(node.score, node.path):.4g}")
            if node.fate == "finished"
            else node
            for node in super().nodes(index)
        ]

    def tree(self) -> Tree:
        tree, (score, path) = super().tree(), self.returned[0]
        return replace(tree, final=(tree.name(path), score))

    def step_note(self, number: int) -> str:
        finished, beam = self.finished_by(number), self.history[number - 1].kept
        if len(finished) < self.width or not beam or self.mode == "never":
            return ""
        if self.mode is True:
            return f"{len(finished)} finished, and early_stopping is True: stop."
        best_active, worst_kept = self.score(*beam[0]), self.scored(finished)[self.width - 1][0]
        verdict = "stop" if best_active <= worst_kept else "go on"
        return f"Best active scores {best_active:.4g}, worst kept {worst_kept:.4g}: {verdict}."

"""The search over a next-token callback that `callback-beam` and its variants build on.

It serves pictures, fairness checks and known mistakes. Its arguments are the five of
`callback-beam`; a variant adds its own after them.
"""

import math
from collections.abc import Iterable
from operator import itemgetter
from typing import Any, NamedTuple

from beamjudge.authoring.steps import Method
from beamjudge.tree import Node, Path, Tree

from .callbacks import NextToken, far_apart

# Hypotheses, each a score and a sequence.
Beam = list[tuple[float, Path]]

# Nearer to 0 than this, the log of an exact product of probabilities would miss the tolerance.
_LEAST_LOG_PROB = 1e-3


class Step(NamedTuple):
    """What became of the candidates of one step. Each list is best first."""

    kept: Beam
    pruned: Beam
    ended: Beam


class CallbackSearch(Method):
    """A variant overrides the steps that it does differently, and a known mistake replaces them.

    The steps are small so that mistakes which people make together replace different ones.
    """

    step_limits = range(101)
    returns_scores = True
    finished_take_slots = False
    winner_label = "best"

    def __init__(self, prompt: list[int], model: NextToken, steps: int, width: int, stop: int):
        self.prompt: Path = tuple(prompt)
        self.model = model
        self.steps = steps
        self.width = width
        self.stop = stop
        self.finished: Beam = []
        self.history: list[Step] = []
        # The pairs of scores whose order decided something.
        self.contests: list[tuple[float, float]] = []
        self.returned: Beam = []

    def run(self) -> Any:
        beam = self.start()
        for _ in range(self.steps):
            beam = self.select(self.candidates(beam))
            if not beam or self.can_stop(beam):
                break
        return self.result(beam)

    # Extending the beam.

    def start(self) -> Beam:
        return [(self.first_score(), self.prompt)]

    def first_score(self) -> float:
        return 0.0

    def candidates(self, beam: Beam) -> Beam:
        return [child for parent in beam for child in self.children(*parent)]

    def children(self, score: float, path: Path) -> Beam:
        choices = self.choices(self.ask(path))
        return [(self.extend(score, prob), (*path, token)) for token, prob in choices]

    def ask(self, path: Path) -> list[float]:
        return self.model(path)

    def choices(self, row: list[float]) -> Iterable[tuple[int, float]]:
        return [(token, prob) for token, prob in enumerate(row) if prob > 0]

    def extend(self, score: float, prob: float) -> float:
        return score + self.log(prob)

    log = staticmethod(math.log)

    # Cutting it.

    def select(self, candidates: Beam) -> Beam:
        step = self.split(self.lined_up(candidates))
        self.history.append(step)
        self.finished += step.ended
        return step.kept

    def lined_up(self, candidates: Beam) -> Beam:
        """The pool, in the order in which it is cut."""
        return self.ranked(candidates)

    def ranked(self, hypotheses: Beam) -> Beam:
        return sorted(self.in_tie_order(hypotheses), key=itemgetter(0), reverse=True)

    def split(self, candidates: Beam) -> Step:
        going, ended = self.by_ending(candidates)
        return Step(*self.cut(going, self.width), ended)

    def by_ending(self, hypotheses: Beam) -> tuple[Beam, Beam]:
        """Those that go on, and those that end in the stop token."""
        going = [each for each in hypotheses if each[1][-1] != self.stop]
        return going, [each for each in hypotheses if each[1][-1] == self.stop]

    def cut(self, ranked: Beam, count: int) -> tuple[Beam, Beam]:
        if 0 < count < len(ranked):
            self.contests.append((ranked[count - 1][0], ranked[count][0]))
        return ranked[:count], ranked[count:]

    def can_stop(self, beam: Beam) -> bool:
        """Whether to stop although some hypotheses are active."""
        return False

    # Giving the result.

    def result(self, beam: Beam) -> Any:
        chosen = self.wanted(self.in_order(self.contenders(beam)))
        self.returned += chosen
        return [
            self.entry(self.front() + self.generated(path), self.reported_score(score, path))
            for score, path in chosen
        ]

    def contenders(self, beam: Beam) -> Beam:
        return self.finished or beam

    def in_order(self, contenders: Beam) -> Beam:
        return self.ranked(contenders)

    def wanted(self, ranked: Beam) -> Beam:
        return ranked

    def front(self) -> Path:
        return self.prompt

    def generated(self, path: Path) -> Path:
        return path[len(self.prompt) :]

    def reported_score(self, score: float, path: Path) -> float:
        return score

    def entry(self, sequence: Path, score: float) -> Any:
        return (sequence, score) if self.returns_scores else sequence

    # The rest looks back on a search that has run.

    def length(self, path: Path) -> int:
        """The number of generated tokens."""
        return len(path) - len(self.prompt)

    def finished_by(self, number: int) -> Beam:
        """What had finished after this many steps."""
        return [hypothesis for step in self.history[:number] for hypothesis in step.ended]

    def asked(self) -> list[Path]:
        """The sequences that the model was asked about."""
        return [self.prompt, *(path for step in self.history[:-1] for _, path in step.kept)]

    def nodes(self, index: int) -> list[Node]:
        kept, pruned, ended = self.history[index]
        nodes = [Node(path, score, "kept") for score, path in kept]
        nodes += [Node(path, score, "pruned") for score, path in pruned]
        nodes += [Node(path, score, "finished") for score, path in ended]
        return sorted(nodes, key=lambda node: -node.score)

    def step_note(self, number: int) -> str:
        return ""

    def tree(self) -> Tree:
        indices = range(len(self.history))
        return Tree(
            tuple(node for index in indices for node in self.nodes(index)),
            self.prompt,
            self.returned[0][1],
            winner_label=self.winner_label,
            step_notes=tuple(self.step_note(index + 1) for index in indices),
            finished_take_slots=self.finished_take_slots,
        )

    @classmethod
    def trace(cls, prompt: list[int], model: NextToken, *rest: Any) -> Tree:
        return cls.solved(prompt, lambda path: model(list(path)), *rest).tree()

    def fair(self) -> bool:
        """Whether rounding could change neither a decision nor a returned score."""
        clear = all(far_apart(*pair) for pair in self.decisive_contests())
        return clear and (not self.returns_scores or self._well_conditioned())

    def decisive_contests(self) -> list[tuple[float, float]]:
        return self.contests

    def _well_conditioned(self) -> bool:
        leaders = (score for step in self.history for score, _ in step.kept[:1] + step.ended[:1])
        if any(-_LEAST_LOG_PROB < score < 0 for score in leaders):
            return False
        # A score of 0 has no tolerance, and a log-softmax turns [1, 1e-20] into -1e-20.
        return all(self._forced(path) for score, path in self.returned if score == 0)

    def _forced(self, path: Path) -> bool:
        """Whether each generated token was the only one possible."""
        rows = (self.model(path[:end]) for end in range(len(self.prompt), len(path)))
        return all(sum(prob > 0 for prob in row) == 1 for row in rows)

"""One round in steps: for known mistakes to change, and to tell whether an input is fair."""

import math
from dataclasses import dataclass
from typing import Any

from .._shared.distributions import Row, one_hot, scaled, support
from .._shared.drawing import CLEAR, Drawing, draw_is_fair


@dataclass
class Verifier(Drawing):
    draft: list[int]
    draft_probs: list[Row]
    target_probs: list[Row]
    greedy: bool
    accept_u: Row
    final_u: float

    def run(self) -> list[int]:
        cut = self.cut()
        return [*self.kept(cut), self.last_token(cut)]

    def cut(self) -> int:
        """How many draft tokens are accepted."""
        return next((i for i in range(len(self.draft)) if not self.accepts(i)), len(self.draft))

    def kept(self, cut: int) -> list[int]:
        return self.draft[:cut]

    def accepts(self, i: int) -> bool:
        return self.accept_u[i] < self.ratio(i)

    def ratio(self, i: int) -> float:
        return self.p(i) / self.q(i)

    def p(self, i: int) -> float:
        return self.target_probs[i][self.draft[i]]

    def q(self, i: int) -> float:
        return 1.0 if self.greedy else self.draft_probs[i][self.draft[i]]

    def last_token(self, cut: int) -> int:
        weights = self.last_weights(cut)
        # A mistaken test can reject where p equals q, which leaves no residual.
        probs = self.normalised(weights) if any(weights) else self.target_probs[cut]
        return self.draw(probs, self.last_u(cut))

    def last_weights(self, cut: int) -> Row:
        return self.residual(cut) if cut < len(self.draft) else self.bonus()

    def bonus(self) -> Row:
        return self.target_probs[-1]

    def residual(self, i: int) -> Row:
        return list(map(self.excess, self.wanted(i), self.offered(i)))

    def wanted(self, i: int) -> Row:
        return self.target_probs[i]

    def offered(self, i: int) -> Row:
        row = self.draft_probs[i]
        return one_hot(self.draft[i], len(row)) if self.greedy else row

    def excess(self, p: float, q: float) -> float:
        return max(p - q, 0.0)

    def normalised(self, weights: Row) -> Row:
        return scaled(weights)

    def last_u(self, cut: int) -> float:
        return self.final_u


def is_fair(*args: Any, margin: float = CLEAR) -> bool:
    """Whether every decision is clear of its threshold by the margin."""
    v = Verifier(*args)
    if any(u and abs(u - v.ratio(i)) <= margin * u for i, u in enumerate(v.accept_u)):
        return False
    cut = v.cut()
    if cut < len(v.draft):
        # Whether p is above q must not be a matter of rounding.
        pairs = zip(v.target_probs[cut], v.offered(cut))
        if any(p != q and math.isclose(p, q, rel_tol=margin / 100) for p, q in pairs):
            return False
    weights = v.last_weights(cut)
    mass = sum(weights)
    # Scaling up a small residual scales up any rounding in the probabilities that it came from.
    rounding = margin / 1000 * sum(v.target_probs[cut][token] for token in support(weights))
    return mass > 0 and draw_is_fair(scaled(weights), v.final_u, margin + rounding / mass)

"""One right model, in steps that the known mistakes replace."""

from .._shared.construction_mistakes import Construction
from .._shared.tables import Row


class Lure(Construction):
    """Uniform rows, but for a prize in the last slot and a decoy that has two strong children."""

    def width(self) -> int:
        return self.B

    def prize(self) -> int:
        return min(max(self.width(), 1), self.V - 2) - 1

    def after_prize(self) -> int:
        return self.prize()

    def rival_count(self) -> int:
        return 2

    def start_weights(self) -> Row:
        return [float(token != self.prize()) for token in range(self.V)]

    def next_weights(self, token: int) -> Row:
        prize, decoy = self.prize(), self.prize() + 2
        if token == decoy:
            children = sorted(range(self.V), key=lambda child: (child == prize, child == decoy))
            return self.only(*children[: self.rival_count()])
        return self.only(self.after_prize()) if token == prize else [1.0] * self.V

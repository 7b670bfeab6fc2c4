"""One right trap, in steps that the known mistakes replace."""

from typing import Any

from .._shared.construction_mistakes import Construction
from .._shared.tables import Row, Table, TableSearch, best_score


def found_and_best(start: Row, trans: Table, T: int, B: int) -> tuple[Any, Any]:
    return TableSearch.solve(start, trans, T, B)[1], best_score(start, trans, T)


class Trap(Construction):
    """Decoys that lead nowhere fill the beam. Just behind them is a token that repeats for free."""

    def decoy_count(self) -> int:
        return self.B

    def best_start_weight(self) -> float:
        return 0.8

    def start_weights(self) -> Row:
        decoys = self.decoy_count()
        return [1.0] * decoys + [self.best_start_weight()] + [0.0] * (self.V - decoys - 1)

    def next_weights(self, token: int) -> Row:
        return self.only(token) if token == self.decoy_count() else [1.0] * self.V

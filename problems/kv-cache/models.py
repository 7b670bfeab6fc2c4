"""The callback: a row of a table for the token, plus a row of a table for its position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beamjudge.models import Model

Array = NDArray[Any]
Table = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Projection(Model):
    """A row holds a query, a key and a value. The rows for positions repeat."""

    by_token: Table
    by_position: Table
    # Only one group grades the work, so that the others can still be earned.
    counted: bool = False

    @property
    def vocabulary(self) -> int:
        return len(self.by_token)

    @property
    def d(self) -> int:
        return (len(self.by_token[0]) - self.vocabulary) // 2

    @cached_property
    def _arrays(self) -> tuple[Array, Array]:
        return np.array(self.by_token, float), np.array(self.by_position, float)

    def __getstate__(self) -> dict[str, Any]:
        return super().describe()

    def __call__(self, tokens: Any, positions: Any) -> tuple[Array, Array, Array]:
        tokens, positions = np.asarray(tokens), np.asarray(positions)
        if tokens.shape != positions.shape:
            raise ValueError(
                "project takes tokens and positions of the same shape, "
                f"not {tokens.shape} and {positions.shape}"
            )
        if not all(0 <= token < self.vocabulary for token in tokens.ravel().tolist()):
            raise ValueError(f"tokens must be between 0 and {self.vocabulary - 1}")
        by_token, by_position = self._arrays
        rows = by_token.take(tokens.astype(int), axis=0)
        rows += by_position.take(positions.astype(int) % len(by_position), axis=0)
        d = self.d
        return rows[..., :d].copy(), rows[..., d : 2 * d].copy(), rows[..., 2 * d :].copy()

    def with_columns(self, columns: Sequence[int]) -> "Projection":
        by_token = [[row[at] for at in columns] for row in self.by_token]
        by_position = [[row[at] for at in columns] for row in self.by_position]
        return replace(self, by_token=by_token, by_position=by_position)

    def keeping(self, kept: Sequence[int]) -> Model:
        narrow = self.with_columns([*range(2 * self.d), *(2 * self.d + token for token in kept)])
        return replace(narrow, by_token=[narrow.by_token[token] for token in kept])

    def source(self, name: str) -> str:
        def array(variable: str, table: Table) -> str:
            opening = f"    {variable} = np.array(["
            separator = ", " if len(table) * len(table[0]) <= 8 else ",\n" + " " * len(opening)
            rows = (str(list(map(float, row))) for row in table)
            return f"{opening}{separator.join(rows)}])\n"

        return (
            f"def {name}(tokens, positions):\n"
            + array("by_token", self.by_token)
            + array("by_position", self.by_position)
            + "    rows = by_token[np.array(tokens)]"
            + f" + by_position[np.array(positions) % {len(self.by_position)}]\n"
            + f"    return np.split(rows, [{self.d}, {2 * self.d}], axis=-1)"
            + "  # queries, keys, values"
        )

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def cached_decode(
    project: Callable[[Array, Array], tuple[Array, Array, Array]],
    tokens: Array,
    mask: Array,
    steps: int,
) -> list[tuple[list[int], list[list[float]]]]:
    """Return (new_tokens, outputs) for each row of the batch.

    project(tokens, positions) gives (queries, keys, values).
    The rules: `beamjudge show kv-cache`.
    """
    raise NotImplementedError

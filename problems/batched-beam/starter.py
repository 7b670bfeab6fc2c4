from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def batched_beam_search(
    step_fn: Callable[[Array, Array], tuple[Array, Array]],
    tokens: Array,
    cache: Array,
    beam_size: int,
    max_steps: int,
    stop_id: int,
) -> list[list[tuple[list[int], float]]]:
    """Return each item's last beam, best first, as pairs of generated tokens and score.

    step_fn(tokens, cache) gives (logits, new_cache), with one row for each row passed in.
    Call it at most max_steps times.
    """
    raise NotImplementedError

"""Greedy decoding of a left-padded batch, with one attention layer and a KV cache."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def attention(queries: Array, keys: Array, values: Array, mask: Array) -> Array:
    """The queries belong to the last columns. The keys, values and mask cover all columns."""
    scores = queries @ keys.transpose(0, 2, 1) / np.sqrt(queries.shape[2])
    columns = np.arange(keys.shape[1])
    query_columns = columns[-queries.shape[1] :]
    visible = (columns <= query_columns[:, None]) & (mask[:, None, :] == 1)
    # Padding sees nothing. With -inf in place of -1e9, its output would be NaN.
    scores = np.where(visible, scores, -1e9)
    weights = np.exp(scores - scores.max(axis=2, keepdims=True))
    outputs: Array = weights / weights.sum(axis=2, keepdims=True) @ values
    return outputs


def cached_decode(
    project: Callable[[Array, Array], tuple[Array, Array, Array]],
    tokens: Array,
    mask: Array,
    steps: int,
) -> list[tuple[list[int], list[list[float]]]]:
    # A position counts real tokens only, so it is not the same as the column.
    queries, keys, values = project(tokens, mask.cumsum(axis=1) - 1)
    outputs = attention(queries, keys, values, mask)
    new_tokens = outputs[:, -1:].argmax(axis=2)

    for _ in range(steps - 1):
        # Only the newest token is projected. The earlier keys and values cannot change.
        query, key, value = project(new_tokens[:, -1:], mask.sum(axis=1, keepdims=True))
        keys = np.concatenate([keys, key], axis=1)
        values = np.concatenate([values, value], axis=1)
        # The padding is still in the cache, so the mask is still needed.
        mask = np.concatenate([mask, np.ones_like(mask[:, :1])], axis=1)
        output = attention(query, keys, values, mask)
        outputs = np.concatenate([outputs, output], axis=1)
        new_tokens = np.concatenate([new_tokens, output.argmax(axis=2)], axis=1)

    return [
        (new_tokens[row].tolist(), outputs[row, mask[row] == 1].tolist())
        for row in range(len(mask))
    ]

"""No padding and no mask: each row has its own lists, and all rows share one flat call."""

import math
from typing import Any


def cached_decode(project: Any, tokens: Any, mask: Any, steps: int) -> list[Any]:
    rows = range(len(tokens))
    seen: list[list[Any]] = [[] for _ in rows]
    results: list[Any] = [([], []) for _ in rows]
    unread = [
        (row, int(token), position)
        for row in rows
        for position, token in enumerate(tokens[row][mask[row] > 0])
    ]
    for _ in range(steps):
        owners, ids, positions = zip(*unread)
        vectors = (each.tolist() for each in project(ids, positions))
        for row, query, key, value in zip(owners, *vectors):
            seen[row].append((key, value))
            scaled = [number * len(query) ** -0.5 for number in query]
            weights = [math.exp(math.fsum(a * b for a, b in zip(scaled, k))) for k, _ in seen[row]]
            mixed = zip(*([w * number for number in v] for w, (_, v) in zip(weights, seen[row])))
            results[row][1].append([math.fsum(terms) / math.fsum(weights) for terms in mixed])
        for new_tokens, outputs in results:
            new_tokens.append(outputs[-1].index(max(outputs[-1])))
        unread = [(row, results[row][0][-1], len(seen[row])) for row in rows]
    return results

"""No queue: each call takes the first unfinished requests, which include all that have begun."""

from itertools import count
from typing import Any


def serve(
    step_fn: Any, prompts: list[list[int]], limits: list[int], slots: int, stop_id: int
) -> list[tuple[list[int], int]]:
    results: list[tuple[list[int], int]] = [([], 0)] * len(prompts)
    for call in count(1):
        unfinished = [
            at
            for at, (new, _) in enumerate(results)
            if len(new) < limits[at] and stop_id not in new
        ]
        if not (chosen := unfinished[:slots][::-1]):
            break
        for at, token in zip(chosen, step_fn([(*prompts[at], *results[at][0]) for at in chosen])):
            results[at] = [*results[at][0], token], call
    return results

"""Continuous batching: before every call, give each free slot to a waiting request."""

from collections import deque
from collections.abc import Callable


def serve(
    step_fn: Callable[[list[list[int]]], list[int]],
    prompts: list[list[int]],
    limits: list[int],
    slots: int,
    stop_id: int,
) -> list[tuple[list[int], int]]:
    # Everything is stored by request number, since a request's place in the batch changes.
    new_tokens: list[list[int]] = [[] for _ in prompts]
    finished_at = [0] * len(prompts)
    waiting = deque(request for request, limit in enumerate(limits) if limit > 0)
    running: list[int] = []
    calls = 0
    while waiting or running:
        # Several slots can become free in the same call.
        while waiting and len(running) < slots:
            running.append(waiting.popleft())
        tokens = step_fn([prompts[request] + new_tokens[request] for request in running])
        calls += 1
        still_running = []
        for request, token in zip(running, tokens):
            new_tokens[request].append(token)
            if token == stop_id or len(new_tokens[request]) == limits[request]:
                finished_at[request] = calls
            else:
                still_running.append(request)
        running = still_running
    return list(zip(new_tokens, finished_at))

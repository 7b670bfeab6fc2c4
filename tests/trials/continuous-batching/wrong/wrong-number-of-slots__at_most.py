from collections import deque
from dataclasses import dataclass, field


@dataclass
class Request:
    index: int
    prompt: list
    limit: int
    output: list = field(default_factory=list)
    call: int = 0


def serve(step_fn, prompts, limits, slots, stop_id):
    requests = [Request(i, p, n) for i, (p, n) in enumerate(zip(prompts, limits))]
    waiting = deque(r for r in requests if r.limit)
    active, calls = [], 0
    while waiting or active:
        while waiting and len(active) <= slots:
            active.append(waiting.popleft())
        tokens = step_fn(batch=[r.prompt + r.output for r in active])
        calls += 1
        for r, token in zip(active, tokens):
            r.output.append(token)
            r.call = calls
        for r in list(active):
            if r.output[-1] == stop_id or len(r.output) >= r.limit:
                active.remove(r)
    return [(r.output, r.call) for r in requests]

import itertools


class Request:
    def __init__(self, prompt, limit):
        self.seq = list(prompt)
        self.start = len(prompt)
        self.left = limit
        self.call = 0


def serve(step_fn, prompts, limits, slots, stop_id):
    requests = [Request(p, n) for p, n in zip(prompts, limits)]
    queue = (r for r in requests if r.left)
    table = [None] * slots
    for call in itertools.count(1):
        table = [r if r and r.left else next(queue, None) for r in table]
        active = [r for r in table if r]
        if not active:
            break
        for r, token in zip(active, step_fn([r.seq for r in active])):
            r.seq.append(token)
            r.left = 0 if token == stop_id else r.left - 1
            r.call = call
    return [(r.seq[r.start :], r.call) for r in requests]

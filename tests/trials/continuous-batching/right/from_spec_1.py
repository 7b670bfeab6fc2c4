from collections import deque


def serve(step_fn, prompts, limits, slots, stop_id):
    waiting = deque(i for i in range(len(prompts)) if limits[i] > 0)
    new = [[] for _ in prompts]
    done = [0] * len(prompts)
    running = []
    call = 0
    while waiting or running:
        while waiting and len(running) < slots:
            running.append(waiting.popleft())
        tokens = step_fn([prompts[i] + new[i] for i in running])
        call += 1
        keep = []
        for i, token in zip(running, tokens):
            new[i].append(token)
            if token == stop_id or len(new[i]) >= limits[i]:
                done[i] = call
            else:
                keep.append(i)
        running = keep
    return list(zip(new, done))

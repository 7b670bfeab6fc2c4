import torch


def serve(step_fn, prompts, limits, slots, stop_id):
    waiting = [i for i, limit in enumerate(limits) if limit]
    running, done, call = {}, {}, 0
    while waiting or running:
        free = slots - len(running)
        running.update((i, torch.tensor(prompts[i])) for i in waiting[:free])
        waiting = waiting[free:]
        tokens = torch.tensor(step_fn(list(running.values())))
        call += 1
        for i, token in zip(list(running), tokens):
            running[i] = torch.cat([running[i], token[None]])
            if token == stop_id or len(running[i]) == len(prompts[i]) + limits[i]:
                done[i] = running.pop(i)[len(prompts[i]) :], call
    return [done.get(i, ([], 0)) for i in range(len(prompts))]

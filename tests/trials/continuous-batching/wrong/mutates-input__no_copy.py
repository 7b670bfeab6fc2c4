def serve(step_fn, prompts, limits, slots, stop_id):
    queue = [i for i in range(len(prompts)) if limits[i] > 0]
    table = [None] * slots
    sequences = prompts
    lengths = [len(prompt) for prompt in prompts]
    results = [([], 0) for _ in prompts]
    call = 0
    while True:
        for slot in range(slots):
            if table[slot] is None and queue:
                table[slot] = queue.pop(0)
        used = [slot for slot in range(slots) if table[slot] is not None]
        if not used:
            return results
        call += 1
        tokens = step_fn([sequences[table[slot]] for slot in used])
        for slot, token in zip(used, tokens):
            i = table[slot]
            sequences[i].append(token)
            new = sequences[i][lengths[i] :]
            if token == stop_id or len(new) >= limits[i]:
                results[i] = (new, call)
                table[slot] = None

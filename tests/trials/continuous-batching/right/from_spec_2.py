def serve(step_fn, prompts, limits, slots, stop_id):
    out = [([], 0) for _ in prompts]
    call = 0
    while True:
        live = [i for i, (t, _) in enumerate(out) if len(t) < limits[i] and stop_id not in t]
        live = live[:slots][::-1]
        if not live:
            return out
        call += 1
        for i, t in zip(live, step_fn([tuple(prompts[i] + out[i][0]) for i in live])):
            out[i] = (out[i][0] + [t], call)

import contextlib
from itertools import islice


def serve(step_fn, prompts, limits, slots, stop_id):
    results = {}
    clock = 0

    def job(i):
        made = []
        while len(made) < limits[i] and made[-1:] != [stop_id]:
            made.append((yield [*prompts[i], *made]))
        results[i] = (made, clock)

    pending = (job(i) for i, n in enumerate(limits) if n)
    pool = []
    while pool := pool + [(g, next(g)) for g in islice(pending, slots - len(pool))]:
        clock += 1
        old, pool = sorted(pool, key=lambda x: len(x[1])), []
        for (g, _), token in zip(old, step_fn([s for _, s in old])):
            with contextlib.suppress(StopIteration):
                pool.append((g, g.send(token)))
    return [results.get(i, ([], 0)) for i in range(len(prompts))]

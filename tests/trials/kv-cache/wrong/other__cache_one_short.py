import math


def cached_decode(project, tokens, mask, steps):
    todo = []
    for b in range(len(tokens)):
        row = [int(t) for t, m in zip(tokens[b], mask[b]) if m]
        todo += [(b, t, p) for p, t in enumerate(row)]
    cache = [[] for _ in tokens]
    result = [([], []) for _ in tokens]
    for _ in range(steps):
        qs, ks, vs = project([x[1] for x in todo], [x[2] for x in todo])
        for (b, _, _), q, k, v in zip(todo, qs.tolist(), ks.tolist(), vs.tolist()):
            cache[b].append((k, v))
            del cache[b][:-78]
            weights = []
            for key, _ in cache[b]:
                score = sum(x * y for x, y in zip(q, key)) / math.sqrt(len(q))
                weights.append(math.exp(score))
            total = sum(weights)
            out = [
                sum(w * c[1][j] for w, c in zip(weights, cache[b])) / total for j in range(len(v))
            ]
            result[b][1].append(out)
        todo = []
        for b, (new, outs) in enumerate(result):
            new.append(outs[-1].index(max(outs[-1])))
            todo.append((b, new[-1], len(cache[b])))
    return result

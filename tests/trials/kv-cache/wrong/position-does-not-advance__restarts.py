import math


def attend(query, cache):
    top, total, mixed = -math.inf, 0.0, [0.0] * len(cache[0][1])
    # A running softmax, from the newest key to the oldest.
    for key, value in reversed(cache):
        score = sum(a * b for a, b in zip(query, key)) / math.sqrt(len(query))
        shrink, top = math.exp(top - max(top, score)), max(top, score)
        weight = math.exp(score - top)
        total = total * shrink + weight
        mixed = [old * shrink + weight * number for old, number in zip(mixed, value)]
    return [number / total for number in mixed]


def cached_decode(project, tokens, mask, steps):
    tokens, mask = tokens.tolist(), mask.tolist()
    caches = [[] for _ in tokens]
    results = [([], []) for _ in tokens]
    for _ in range(steps):
        positions = [[sum(flags[:i]) for i in range(len(flags))] for flags in mask]
        q, k, v = (each.tolist() for each in project(tokens, positions))
        for b, (new, outputs) in enumerate(results):
            for i, is_real in enumerate(mask[b]):
                if is_real:
                    caches[b].append((k[b][i], v[b][i]))
                    outputs.append(attend(q[b][i], caches[b]))
            new.append(outputs[-1].index(max(outputs[-1])))
        tokens, mask = [[new[-1]] for new, _ in results], [[1] for _ in results]
    return results

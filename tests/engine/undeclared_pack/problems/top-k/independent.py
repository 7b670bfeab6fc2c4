def top_k(scores, k):
    left = dict(enumerate(scores))
    best = []
    for _ in range(k):
        best.append(max(left, key=left.get))
        del left[best[-1]]
    return best

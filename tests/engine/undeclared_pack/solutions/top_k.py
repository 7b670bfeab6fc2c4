def top_k(scores, k):
    return sorted(range(len(scores)), key=lambda index: (-scores[index], index))[:k]

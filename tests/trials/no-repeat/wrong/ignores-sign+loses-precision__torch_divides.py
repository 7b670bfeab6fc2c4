from collections import defaultdict

import torch


def no_repeat(logits, sequences, n, penalty):
    scores = torch.tensor(logits)
    for row, seq in zip(scores, sequences):
        for token in set(seq):
            row[token] /= penalty
        if n and len(seq) >= n:
            following = defaultdict(list)
            for ngram in zip(*[seq[i:] for i in range(n)]):
                following[ngram[:-1]].append(ngram[-1])
            row[following[tuple(seq[len(seq) - n + 1 :])]] = -float("inf")
    return scores.tolist()

import torch


def no_repeat(logits, sequences, n, penalty):
    scores = torch.tensor(logits)
    for i, seq in enumerate(sequences):
        seen = torch.tensor(sorted(set(seq)), dtype=torch.long)
        values = scores[i, seen]
        scores[i, seen] = torch.where(values < 0, values * penalty, values / penalty)
        if n > 0:
            prefix = seq[len(seq) - n + 1 :]
            for j in range(len(seq) - n + 1):
                if seq[j : j + n - 1] == prefix:
                    scores[i, seq[j + n - 1]] = float("-inf")
    return scores

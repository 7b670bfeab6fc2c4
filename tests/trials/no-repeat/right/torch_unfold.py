import torch


def no_repeat(logits, sequences, n, penalty):
    scores = torch.tensor(logits, dtype=torch.float64)
    ids = torch.tensor(sequences, dtype=torch.long)
    used = scores.gather(1, ids)
    scores.scatter_(1, ids, torch.where(used > 0, used / penalty, used * penalty))
    length = ids.size(1)
    if 0 < n <= length:
        ngrams = ids.unfold(1, n, 1)
        matches = (ngrams[..., :-1] == ids[:, None, length - n + 1 :]).all(-1)
        rows, starts = matches.nonzero(as_tuple=True)
        scores[rows, ngrams[rows, starts, -1]] = -torch.inf
    return scores

import torch


def sample(logits, temperature, top_k, top_p, min_p, u):
    values, indices = torch.tensor(logits).sort(descending=True, stable=True)
    probs = torch.zeros(len(logits))
    if temperature == 0:
        probs[indices[0]] = 1.0
        return probs.tolist(), indices[0].item()
    if top_k:
        values, indices = values[:top_k], indices[:top_k]
    kept = torch.softmax(values / temperature, dim=0)
    if top_p < 1:
        kept[int((kept.cumsum(0) < top_p).sum()) + 1 :] = 0
    kept[kept < min_p * kept[0]] = 0
    probs[indices] = kept / kept.sum()
    token = int((probs.cumsum(0) <= u).sum())
    return probs.tolist(), min(token, probs.nonzero().max().item())

import torch
import torch.nn.functional as F


def sample(logits, temperature, top_k, top_p, min_p, u):
    logits = torch.tensor(logits)
    if temperature == 0:
        token = logits.argmax()
        return F.one_hot(token, len(logits)).float(), token
    logits = logits / temperature
    if top_k > 0:
        values, _ = torch.topk(logits, min(top_k, logits.size(-1)))
        logits[logits < values[-1]] = -float("inf")
    if top_p < 1.0:
        sorted_logits, sorted_indices = torch.sort(logits, descending=True, stable=True)
        remove = torch.cumsum(F.softmax(sorted_logits, dim=-1), dim=-1) >= top_p
        logits[sorted_indices[1:][remove[:-1]]] = -float("inf")
    probs = F.softmax(logits, dim=-1)
    probs = F.softmax(logits.masked_fill(probs < min_p * probs.max(), -float("inf")), dim=-1)
    above = (probs.cumsum(-1) > u).nonzero()
    return probs, (above[0] if len(above) else probs.nonzero()[-1]).item()

import torch


def beam_step(sequences, scores, probs, beam_size):
    rows = torch.tensor(probs, dtype=torch.float64)
    total = torch.tensor(scores, dtype=torch.float64)[:, None] + rows.log()
    values, flat = total.flatten().topk(min(beam_size, int((rows > 0).sum())))
    size = rows.shape[1]
    return [(sequences[i // size] + [i % size], v) for i, v in zip(flat.tolist(), values.tolist())]

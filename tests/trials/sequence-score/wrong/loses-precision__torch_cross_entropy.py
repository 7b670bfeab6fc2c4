import torch
import torch.nn.functional as F


def sequence_score(logits, tokens, prompt_len):
    labels = torch.tensor(tokens)
    labels[:prompt_len] = -100
    shift_logits = torch.tensor(logits)[:-1]
    return -F.cross_entropy(shift_logits, labels[1:], reduction="sum").item()

import torch
import torch.nn.functional as F


@torch.no_grad()
def sequence_score(logits, tokens, prompt_len):
    logits = torch.tensor(logits, dtype=torch.float64)
    labels = torch.tensor(tokens)[prompt_len:]
    log_probs = F.log_softmax(logits[prompt_len - 1 : -1], dim=-1)
    return log_probs.gather(-1, labels.unsqueeze(-1)).sum()

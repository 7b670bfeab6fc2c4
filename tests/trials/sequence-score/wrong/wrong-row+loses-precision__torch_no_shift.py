import torch


def sequence_score(logits, tokens, prompt_len):
    log_probs = torch.tensor(logits).log_softmax(dim=-1)
    ids = torch.tensor(tokens)
    token_log_probs = log_probs[torch.arange(len(ids)), ids]
    return token_log_probs[prompt_len:].sum().item()

"""PyTorch in float32, matching stop sequences against the prompt too."""

import torch


def greedy_decode(prompt, next_token_fn, context_size, max_new_tokens, stop_sequences):
    ids = torch.tensor(prompt)
    stops = [torch.tensor(stop) for stop in sorted(stop_sequences, key=len, reverse=True)]
    for _ in range(max_new_tokens):
        probs = torch.tensor(next_token_fn(ids[-context_size:]))
        ids = torch.cat([ids, probs.argmax().view(1)])
        response = ids[len(prompt) :]
        for stop in stops:
            if torch.equal(ids[-len(stop) :], stop):
                return response[: -len(stop)]
    return ids[len(prompt) :]

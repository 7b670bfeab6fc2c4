"""Remembers the model's answers under the window's last 32 tokens."""

from collections import deque


def greedy_decode(prompt, next_token_fn, context_size, max_new_tokens, stop_sequences):
    window = deque(prompt, context_size)
    stops = ["".join(map(chr, stop)) for stop in stop_sequences]
    text, cache = "", {}
    for _ in range(max_new_tokens):
        probs = cache.setdefault(tuple(window)[-32:], next_token_fn(tuple(window)))
        token = probs.index(max(probs))
        window.append(token)
        text += chr(token)
        ended = [len(stop) for stop in stops if text.endswith(stop)]
        if ended:
            text = text[: -max(ended)]
            break
    return [ord(c) for c in text]

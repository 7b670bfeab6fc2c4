"""Remembers the model's answers under the window's ids, joined with no separator."""

from collections import deque


def greedy_decode(prompt, next_token_fn, context_size, max_new_tokens, stop_sequences):
    window = deque(prompt, context_size)
    stops = ["".join(map(chr, stop)) for stop in stop_sequences]
    text, cache = "", {}
    for _ in range(max_new_tokens):
        key = "".join(map(str, window))
        if key not in cache:
            cache[key] = next_token_fn(tuple(window))
        probs = cache[key]
        token = probs.index(max(probs))
        window.append(token)
        text += chr(token)
        ended = [len(stop) for stop in stops if text.endswith(stop)]
        if ended:
            text = text[: -max(ended)]
            break
    return [ord(c) for c in text]

"""Remembers the model's answers under the generated ids, joined with no separator."""

import math
import re
from collections import Counter


def balanced(line):
    line, count = re.sub(r"[^()\[\]{}]", "", line), 1
    while count:
        line, count = re.subn(r"\(\)|\[\]|\{\}", "", line)
    return not line


def complete_line(context, vocab, next_token_fn, beam_size=6, max_steps=5, window=384):
    def spell(tokens):
        return "".join(vocab[t] for t in tokens)

    cut = len(context)
    for start in range(max(1, len(context) - 19), len(context)):
        run = spell(context[start:])
        if any(word != run and word.startswith(run) for word in vocab):
            cut = start
            break
    typed, line = spell(context[cut:]), spell(context).split("\n")[-1]
    cache = {}
    active, ended = [(0.0, (), "")], []
    for _ in range(max_steps):
        pool = []
        for score, tokens, text in active:
            for t, p in enumerate(
                cache.setdefault(
                    "".join(map(str, tokens)), next_token_fn((*context[:cut], *tokens)[-window:])
                )
            ):
                if p > 0 and (text + vocab[t])[: len(typed)] == typed[: len(text + vocab[t])]:
                    pool.append((score + math.log(p), (*tokens, t), text + vocab[t]))
        pool = sorted(pool, reverse=True)[:beam_size]
        ended += [h for h in pool if "\n" in h[2][len(typed) :]]
        active = [h for h in pool if "\n" not in h[2][len(typed) :]]
    scores = Counter()
    for score, _, text in ended + active:
        new, finished, _ = text[len(typed) :].partition("\n")
        if new:
            whole = finished or not re.match(r"\w", new[-1])
            scores[new] += (
                math.exp(score) * (2 if balanced(line + new) else 1) * (1.5 if whole else 1)
            )
    return scores.most_common()

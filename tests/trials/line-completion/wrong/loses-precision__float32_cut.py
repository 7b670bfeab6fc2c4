"""Ranks the pool in float32, so close candidates tie at the cut."""

import re
from collections import Counter

import numpy as np


def balanced(line):
    line, changes = re.sub(r"[^()\[\]{}]", "", line), 1
    while changes:
        line, changes = re.subn(r"\(\)|\[\]|\{\}", "", line)
    return not line


def complete_line(context, vocab, next_token_fn, beam_size=6, max_steps=5, window=384):
    def spell(tokens):
        return "".join(vocab[t] for t in tokens)

    line = spell(context).split("\n")[-1]
    cut = len(context)
    for start in reversed(range(max(1, len(context) - 20), len(context))):
        run = spell(context[start:])
        if any(text.startswith(run) and text != run for text in vocab):
            cut = start
    typed = spell(context[cut:])
    active, done = [([], 0.0)], []
    for _ in range(max_steps):
        if not active:
            break
        rows = []
        for tokens, score in active:
            row = score + np.log(next_token_fn((context[:cut] + tokens)[-window:]))
            if rest := typed[len(spell(tokens)) :]:
                row[[not (t.startswith(rest) or rest.startswith(t)) for t in vocab]] = -np.inf
            rows.append(row)
        flat = np.concatenate(rows)
        best = [
            i
            for i in np.argsort(-flat.astype(np.float32), kind="stable")[:beam_size]
            if flat[i] > -np.inf
        ]
        kept = [(active[i // len(vocab)][0] + [int(i % len(vocab))], flat[i]) for i in best]
        active = []
        for hypothesis in kept:
            (done if "\n" in spell(hypothesis[0])[len(typed) :] else active).append(hypothesis)
    scores = Counter()
    for tokens, score in done + active:
        text, newline, _ = spell(tokens)[len(typed) :].partition("\n")
        if text:
            whole = newline or re.search(r"\W\Z", text)
            scores[text] += np.exp(score) * (1 + balanced(line + text)) * (1.5 if whole else 1)
    return scores.most_common()

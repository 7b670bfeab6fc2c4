import numpy as np


def greedy_words(next_word, start, max_words):
    out = [start]
    while len(out) - 1 < max_words and out[-1] != ".":
        row = next_word.get(out[-1], {})
        names = np.array(sorted(row), dtype="U16")
        if names.size == 0:
            break
        out.append(str(names[np.argmax([row[w] for w in names])]))
    return out

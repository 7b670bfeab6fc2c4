import numpy as np


def greedy_words(next_word, start, max_words):
    out = [start]
    for _ in range(max_words):
        try:
            row = next_word[out[-1]]
        except KeyError:
            break
        if not row:
            break
        names = np.array(sorted(row))
        out.append(names[np.argmax(np.log([row[name] for name in names]))])
        if out[-1] == ".":
            break
    return tuple(out)

def greedy_words(next_word, start, max_words):
    words = [start]
    for _ in range(max_words):
        options = next_word.get(words[-1])
        if not options:
            break
        best = min(options, key=lambda w: (-options[w], w[:2]))
        words.append(best)
        if best == ".":
            break
    return words

def greedy_words(next_word, start, max_words):
    options = next_word.get(start)
    if max_words == 0 or start == "." or not options:
        return [start]
    return [start] + greedy_words(next_word, max(options), max_words - 1)

def greedy_words(next_word, start, max_words):
    options = next_word.get(start)
    if max_words == 0 or start == "." or not options:
        return [start]
    ranked = sorted(options.items(), key=lambda item: (item[1], item[0]), reverse=True)
    return [start] + greedy_words(next_word, ranked[0][0], max_words - 1)

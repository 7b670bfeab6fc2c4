def greedy_words(next_word, start, max_words):
    words = [start]
    current = start
    added = 0
    while added < max_words and current != ".":
        if current not in next_word or len(next_word[current]) == 0:
            break
        best, best_prob = None, -1
        for word, prob in next_word[current].items():
            if prob > best_prob or (prob == best_prob and word < best):
                best, best_prob = word, prob
        words.append(best)
        current = best
        added += 1
    return words

"""Settle the best successor of every word first, and then follow the chain."""


def greedy_words(next_word: dict[str, dict[str, float]], start: str, max_words: int) -> list[str]:
    successor = {
        word: min((-prob, choice) for choice, prob in choices.items())[1]
        for word, choices in next_word.items()
        if choices and word != "."
    }
    chain = [start]
    while len(chain) <= max_words and chain[-1] in successor:
        chain.append(successor[chain[-1]])
    return chain

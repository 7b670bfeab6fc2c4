"""Greedy decoding over a dictionary of words."""


def greedy_words(next_word: dict[str, dict[str, float]], start: str, max_words: int) -> list[str]:
    sentence = [start]
    for _ in range(max_words):
        choices = next_word.get(sentence[-1], {})
        if not choices:
            break
        # In a tie, max returns the first word that it meets, so sort the words first.
        word = max(sorted(choices), key=lambda choice: choices[choice])
        sentence.append(word)
        if word == ".":
            break
    return sentence

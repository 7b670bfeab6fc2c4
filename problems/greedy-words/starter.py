def greedy_words(next_word: dict[str, dict[str, float]], start: str, max_words: int) -> list[str]:
    """Return the sentence that begins with `start` and always takes the likeliest next word.

    The rules: `beamjudge show greedy-words`.
    """
    raise NotImplementedError

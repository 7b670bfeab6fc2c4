"""The hidden cases. Each is built around the sentence that it should give."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product
from random import Random
from string import ascii_lowercase

from beamjudge.problem import Args

from .writer import Choices, Table

_TABLE = {
    "the": {"cat": 0.3, "dog": 0.7},
    "dog": {"runs": 0.6, ".": 0.4},
    "runs": {"home": 0.2, ".": 0.8},
}
EXAMPLES: list[Args] = [(_TABLE, "the", 5), (_TABLE, "the", 1)]

WORDS = ["a", "an", "and", "big", "cat", "dog", "end", "home", "runs", "sees", "the", "we"]
_MANY_WORDS = ["".join(letters) for letters in product("bdfghklmnprst", "aeiou", "nt")]


def _shuffled(rng: Random, choices: Choices) -> Choices:
    return dict(rng.sample(list(choices.items()), len(choices)))


def _led_by(rng: Random, best: str, rivals: int, words: Sequence[str] = WORDS) -> Choices:
    others = rng.sample([word for word in words if word != best], rivals)
    probs = rng.choice([[0.6, 0.3, 0.1], [0.5, 0.2, 0.2], [0.4, 0.3, 0.2], [0.7, 0.2, 0.1]])
    return _shuffled(rng, dict(zip([best, *others], probs)))


def _saying(rng: Random, sentence: Sequence[str], words: Sequence[str] = WORDS) -> Table:
    """Each word of the sentence, except the last, is likeliest to be followed by the next."""
    pairs = rng.sample(list(pairwise(sentence)), len(sentence) - 1)
    return {word: _led_by(rng, best, rng.randint(1, 2), words) for word, best in pairs}


def basics(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    for steps in [0, 1, 1, 2, 2, 3, 4, 6] * 8:
        # The table could go on, so only the limit ends the sentence.
        sentence = rng.sample(WORDS, steps + 3)
        yield _saying(rng, sentence), sentence[0], steps
    for order in permutations([0.5, 0.3, 0.2]):
        yield {"the": dict(zip(["cat", "dog", "end"], order))}, "the", 1
    # The likeliest word may be unlikely, certain, or only just ahead.
    for probs in ([0.001], [1.0], [0.001, 0.002], [0.499, 0.5], [0.331, 0.332, 0.333]):
        for words in (["big", "cat", "dog"], ["dog", "cat", "big"]):
            yield {"a": dict(zip(words, probs))}, "a", 1


def endings(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    for length, spare in product((1, 2, 3, 4), (-1, 0, 1, 3)):
        *sentence, beyond = rng.sample(WORDS, length + 1)
        start, steps = sentence[0], length + spare
        yield _saying(rng, [*sentence, "."]), start, steps
        # The table may say what follows a full stop.
        yield _saying(rng, [*sentence, ".", beyond]), start, steps
        yield _saying(rng, sentence), start, steps
        yield _saying(rng, sentence) | {beyond: {start: 1.0}}, start, steps
        yield _saying(rng, sentence) | {sentence[-1]: {}}, start, steps
    for _ in range(6):
        # A full stop that is not the likeliest word ends nothing.
        *sentence, last = rng.sample(WORDS, 4)
        table = {word: {".": 0.4, best: 0.6} for word, best in pairwise([*sentence, last])}
        yield table, sentence[0], 3


def ties(rng: Random) -> Iterator[Args]:
    for tied in (
        ["cat", "dog"],
        ["a", "an", "and"],
        ["big", "we"],
        ["and", "big", "we"],
        [".", "a"],
    ):
        for order in permutations(tied):
            yield {"the": dict.fromkeys(order, 0.5 if len(tied) == 2 else 0.3)}, "the", 1
    for shared in range(1, 30):
        # Every letter counts: these words differ only in their last.
        beginning = "".join(rng.choices(ascii_lowercase, k=shared))
        for letters in permutations(rng.sample(ascii_lowercase, 2)):
            yield {"the": {beginning + letter: 0.5 for letter in letters}}, "the", 1
    for length in [1, 2, 3] * 8:
        sentence = rng.sample(WORDS, length + 4)
        sentence, (unlikely, *tied) = sentence[: length + 1], sentence[length + 1 :]
        choices = _shuffled(rng, {unlikely: 0.2} | dict.fromkeys(tied, 0.4))
        table = _saying(rng, sentence) | {sentence[-1]: choices}
        yield table | {word: {".": 1.0} for word in tied}, sentence[0], length + 2


def limits(rng: Random) -> Iterator[Args]:
    for length, back, steps in product((1, 2, 3), (0, -1), (3, 7, 100)):
        sentence = rng.sample(WORDS, length)
        yield _saying(rng, [*sentence, sentence[back]]), sentence[0], steps
    for steps in (99, 100):
        sentence = rng.sample(_MANY_WORDS, 101)
        yield _saying(rng, sentence, _MANY_WORDS), sentence[0], steps
    for place in (0, 50, 99):
        words = rng.sample(_MANY_WORDS, 100)
        choices = {word: rng.randint(1, 9) / 1000 for word in words}
        yield {"the": choices | {words[place]: 0.01}}, "the", 2
        yield {"the": choices}, "the", 2

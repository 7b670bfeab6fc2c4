"""Greedy decoding in named steps: for pictures and known mistakes."""

import math
from itertools import pairwise
from typing import Any

from beamjudge.problem import Method
from beamjudge.tree import Node, Path, Tree

Choices = dict[str, float]
Table = dict[str, Choices]


class Writer(Method):
    def __init__(self, next_word: Table, start: str, max_words: int) -> None:
        self.next_word, self.max_words = next_word, max_words
        self.sentence = [start]

    def run(self) -> list[str]:
        for _ in range(self.max_words):
            choices = self.choices_after(self.last_word())
            if self.is_dead_end(choices):
                break
            word = self.break_tie(self.likeliest(choices))
            if self.refuses(word):
                break
            self.sentence.append(word)
            if self.ends_sentence(word):
                break
        return self.sentence

    def last_word(self) -> str:
        return self.sentence[-1]

    def choices_after(self, word: str) -> Choices:
        return self.next_word.get(word, {})

    def is_dead_end(self, choices: Choices) -> bool:
        return not choices

    def likeliest(self, choices: Choices) -> list[str]:
        highest = max(choices.values())
        return [word for word, prob in choices.items() if prob == highest]

    def break_tie(self, words: list[str]) -> str:
        return min(words)

    def refuses(self, word: str) -> bool:
        return False

    def ends_sentence(self, word: str) -> bool:
        return word == "."


def trace(next_word: Table, start: str, max_words: int) -> Tree:
    """The choices at each step, each with its own probability. A note gives their product."""
    sentence = Writer.solve(next_word, start, max_words)
    words = sorted({start}.union(*next_word.values()))
    path: Path = tuple(map(words.index, sentence))
    product = math.prod(next_word[last][chosen] for last, chosen in pairwise(sentence))
    nodes = []
    for length, (last, chosen) in enumerate(pairwise(sentence), start=1):
        for word, prob in sorted(next_word[last].items(), key=lambda pair: (-pair[1], pair[0])):
            fate: Any = "pruned" if word != chosen else "finished" if word == "." else "kept"
            so_far = (*path[:length], words.index(word))
            note = f"whole sentence: {product:.3g}" if so_far == path else ""
            nodes.append(Node(so_far, prob, fate, note=note))
    return Tree(
        tuple(nodes),
        root=path[:1],
        winner=path,
        winner_label="greedy",
        words=words,
        finished_take_slots=True,
        scores_are_logs=False,
    )

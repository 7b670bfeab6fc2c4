"""The hidden cases. The first three groups hold single words, so splitting plays no part."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise, permutations
from random import Random
from string import ascii_letters, ascii_lowercase, digits, punctuation
from typing import Self

from beamjudge.problem import Args, drawn

from .encoding import Encoder

EXAMPLES: list[Args] = [
    ("abc", [[98, 99], [97, 98]]),
    ("aaaaa", [[97, 97], [256, 97]]),
    ("a a", [[97, 32], [32, 97]]),
    ("é", []),
]


class _Builder(Encoder):
    """A case whose merges are added one at a time."""

    def add(self, left: int, right: int) -> int:
        return 256 + self.ranks.setdefault((left, right), len(self.ranks))

    def grow(self, rng: Random, word: str, count: int) -> Self:
        """Adds up to `count` merges that each apply to the word after those before them."""
        tokens = list(word.encode())
        for _ in range(count):
            if len(tokens := self.merged(tokens)) > 1:
                at = rng.randrange(len(tokens) - 1)
                self.add(tokens[at], tokens[at + 1])
        return self

    def case(self) -> Args:
        return self.text, [list(pair) for pair in self.ranks]


def _stories(rng: Random, stories: Iterable[tuple[str, str]]) -> Iterator[Args]:
    """A word, and merges such as "a+b ab+c": as written, then with the letters dealt afresh."""
    for text, listed in stories:
        for letters in (ascii_lowercase, "".join(rng.sample(ascii_lowercase, 26))):
            deal = str.maketrans(ascii_lowercase, letters)
            tokens = {letter: ord(letter) for letter in letters}
            builder = _Builder(text.translate(deal))
            for merge in listed.translate(deal).split():
                left, right = merge.split("+")
                tokens[left + right] = builder.add(tokens[left], tokens[right])
            yield builder.case()


def _revealing(text: str) -> Args:
    """Each piece becomes one token, and would then join its neighbour: any other split shows."""
    builder = _Builder(text)
    for piece in builder.pieces():
        tokens = list(piece.encode())
        while len(tokens := builder.merged(tokens)) > 1:
            builder.add(tokens[0], tokens[1])
    for left, right in pairwise(builder.run()):
        builder.add(left, right)
    return builder.case()


def _mixture(rng: Random, parts: list[str]) -> Args:
    return _revealing("".join(rng.choices(parts, k=rng.randint(3, 6))))


def basics(rng: Random) -> Iterator[Args]:
    yield "", []
    yield "", [[97, 98]]
    yield "aB", []
    yield "Ab", [[97, 98]]
    yield "aB", [[97, 66]]
    yield from _stories(rng, [
        ("a", "a+b"), ("ab", "a+b"), ("ba", "a+b"), ("ab", "c+d a+b"), ("abc", "a+b"),
        ("cab", "a+b"), ("acb", "a+b"), ("abcab", "a+b"), ("abcd", "c+d a+b"),
        ("abc", "a+b ab+c"), ("abc", "b+c a+bc"), ("abcd", "a+b c+d ab+cd"),
        ("abcd", "c+d b+cd a+bcd"), ("abcde", "a+b ab+c abc+d abcd+e"),
    ])  # fmt: skip


def ranks(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    yield from _stories(rng, [
        ("abc", "a+b b+c"), ("abc", "x+y b+c a+b"),
        *(("abcd", " ".join(order)) for order in permutations(["a+b", "b+c", "c+d"])),
        # The commonest pair, and the longest token, need not win.
        ("abcab", "b+c a+b"), ("abcbc", "a+b b+c"), ("abcxabxab", "b+c a+b"),
        ("abc", "b+c a+b ab+c"), ("abc", "a+b b+c a+bc"), ("abcd", "b+c a+b c+d ab+cd"),
        # A pair that a merge has just made can outrank one that was there all along.
        ("abcd", "a+b ab+c c+d"), ("abcd", "c+d b+cd a+b"), ("abcd", "a+b c+d ab+c"),
        # Two tokens with one spelling.
        ("abc", "a+b b+c ab+c a+bc"), ("abc", "a+b b+c a+bc ab+c"),
    ])  # fmt: skip
    for length in (5, 6, 8, 10, 12, 16):
        text = "".join(rng.sample(ascii_lowercase, length))
        merges = rng.sample(list(pairwise(text.encode())), length - 1)
        yield _Builder(text, merges).grow(rng, text, 2).case()


def runs(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    yield from _stories(rng, [
        *(("a" * length, "a+a") for length in range(2, 8)),
        ("aaa", "a+a a+aa"), ("aaa", "a+a aa+a"), ("aaaa", "a+a aa+a aa+aa"),
        ("aaaaaaa", "a+a aa+aa"), ("aaab", "a+a a+b"), ("aaab", "a+b a+a"), ("baaa", "a+a b+a"),
        ("abab", "a+b"), ("ababab", "a+b ab+ab"), ("ababa", "b+a a+b"), ("aaabaaa", "a+a"),
    ])  # fmt: skip


def spaces(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[2]
    yield from map(_revealing, [
        " ", "  ", "   ", " a", "a ", "a b", "ab cd", "a  ", "  a", "a  b", "a   b", "    if x",
        "\n", "\n\n", "a\n", "a\n\n", "\na", "a\nb", "a\n\nb", "a\n\n\nb", "\ta", "\t\ta",
        "a\tb", "\ra", "a\r\n", "a\r\nb", "a \n", "a \nb", "a\n b", "a\n    b", " \ta", "\t a",
        "a \n ", "a\n\n  \n", "x:\n    y  ",
    ])  # fmt: skip
    yield from (_mixture(rng, ["a", "bc", " ", " ", "  ", "\n", "\t"]) for _ in range(8))


def symbols(rng: Random) -> Iterator[Args]:
    yield from map(_revealing, [
        "a.", ".a", "a.b", "+=", "?!.", " .", " +=", ". ", ".\n", "\n.", "\t.", "(a)", "a-b",
        "12", "12345", "a1", "1a", " 1", " 12", "\n1", "1.5", "-1", "1,2", digits,
        "_", "a_b", "__", " _a", "_.", "._", "1_2",
        *(f"a'{ending}" for ending in ("s", "t", "re", "ve", "m", "ll", "d")),
        "'s", "'sa", "a'sb", "a'red", "a'S", "a'T", "a'LL", "a'Re", "a'r", "a'l", "a'v", "a'b",
        "a'", "'a'", " 's", "a 's", "('s", "''s", "1's", "\n's", "a's's", "a'.",
        "it's 42nd", "a_b += 's'", "f('s')",
    ])  # fmt: skip
    # Runs of three, and of two spaces, are for other groups to judge.
    mixture = partial(_mixture, rng, ["a", "s", "ll", "'", "'", " ", "7", "_", "("])
    yield from drawn(mixture, lambda text, _: not re.search(r"  |(.+)\1\1", text), 8)


def unicode(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[3]
    # The last four would be changed by normalising the text, or by dropping a byte-order mark.
    for text in ("語", "😀", "aé", "ñ", "e\u0301", "\u212b", "…", "\ufeffa"):
        yield text, []
    # A merge may take part of a character, or parts of two.
    for text, count in [("é", 1), ("語", 1), ("😀", 2), ("éñ", 1), ("日本語", 4)]:
        yield _Builder(text).grow(rng, text, count).case()
    yield "éñ", [[169, 195]]
    yield from map(_revealing, [
        "aé", "éa", " é", "é.", "é1", "aЖ", "a語", "語。", "a€", "€$", "a—b", "a’s", "a😀", " 😀!",
        "ßa", "ﬁa", "a×b",
        # Letters that are neither upper nor lower case, and marks that are no letters at all.
        "aー", "aǅ", "a𐐀", "e\u0301a", "कि", "a\u200db", "❤\ufe0f",
    ])  # fmt: skip


def limits(rng: Random) -> Iterator[Args]:
    yield _revealing(f"{ascii_letters}{punctuation}{digits}\0\x7f")
    # No byte is free to serve as a separator, and token 0 is a token like any other.
    yield "".join(char for char in map(chr, range(128)) if not char.isspace()), []
    yield from [("a\0b", []), ("\0\0\0", [[0, 0]]), ("\0.\0", [[46, 0], [0, 256]])]
    yield from map(_revealing, ["a\0b", ".\x01", " \x1b["])
    yield from map(_revealing, ["  .", "  1", "....", "a\n\t\t(1111)"])
    doubling = [[97, 97], *([token, token] for token in range(256, 262))]
    yield "a" * 301, doubling
    # One word that takes a hundred different merges.
    word = "".join(rng.choices(ascii_letters, k=120))
    yield _Builder(word).grow(rng, word, 100).case()
    # The longest text, whose last word needs the last of the most merges.
    words = ["".join(rng.choices("abcdef", k=rng.randint(2, 8))) for _ in range(40)]
    builder = _Builder(" ".join(rng.choices(words, k=340))[:997] + " yz")
    for word in words:
        builder.grow(rng, f" {word}", 4)
    while len(builder.ranks) < 1999:
        builder.add(rng.randrange(128, 256), rng.randrange(256 + len(builder.ranks)))
    builder.add(*b"yz")
    text, merges = builder.case()
    yield from [(text, merges), ("yz", merges)]

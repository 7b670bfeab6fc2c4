"""The hidden cases. A story is written as tokens between bars, and stop strings between spaces."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, permutations, product
from random import Random
from string import ascii_lowercase

from beamjudge.problem import Args

from .streaming import is_fair

EXAMPLES: list[Args] = [
    (["Hi", " E", "N", "D!", "more"], ["END"]),
    (["an E", "N", "TRY E"], ["END"]),
    (["xabcd"], ["abcd", "bc"]),
    (["a", "b"], []),
]


def _stories(rng: Random, stories: Iterable[tuple[str, str]], deals: int = 2) -> Iterator[Args]:
    """Each story as written, and then with its letters dealt afresh."""
    for tokens, stops in stories:
        yield tokens.split("|"), stops.split()
        for _ in range(deals - 1):
            deal = str.maketrans(ascii_lowercase, "".join(rng.sample(ascii_lowercase, 26)))
            yield tokens.translate(deal).split("|"), stops.translate(deal).split()


def _every_split(text: str) -> Iterator[str]:
    for bars in product(("", "|"), repeat=len(text) - 1):
        yield text[0] + "".join(bar + char for bar, char in zip(bars, text[1:]))


def _cut(rng: Random, text: str, count: int) -> list[str]:
    cuts = [0, *sorted(rng.sample(range(1, len(text)), count - 1)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _every_order(stories: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [
        (tokens, " ".join(each))
        for tokens, stops in stories
        for each in permutations(stops.split())
    ]


def basics(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[3]
    yield from _stories(rng, [
        ("x", ""), ("xy|z|x", ""), ("x", "a"), ("x|yz", "a"), ("a", "a"), ("x|a", "a"),
        ("xa", "a"), ("ax", "a"), ("xay", "a"), ("x|ya|z", "a"), ("a|x", "a"), ("x|yaz|a", "a"),
        ("ab", "ab"), ("xab", "ab"), ("abx", "ab"), ("xyabcz|x", "abc"),
        ("aa", "a"), ("xaya", "a"), ("xabyab", "ab"),
    ])  # fmt: skip


def split(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    for text, stop in [("ab", "ab"), ("xaby", "ab"), ("abc", "abc"), ("xabcy", "abc")]:
        yield from _stories(rng, ((tokens, stop) for tokens in _every_split(text)), deals=1)
    for count in range(3, 12):
        stop = "".join(rng.sample(ascii_lowercase[:20], count))
        yield _cut(rng, f"xy{stop}z", count), [stop]


def release(rng: Random) -> Iterator[Args]:
    yield from _stories(rng, [
        ("x|ab", "ab"), ("xy|z|abc", "abc"), ("b|ab", "ab"), ("xbc|abc", "abc"),
        ("ax|ab", "ab"), ("axy|abcd", "abcd"), ("xa|y|ab", "ab"), ("a|x|ab", "ab"),
        ("a|xa|y|ab", "ab"), ("ab|x|abc", "abc"), ("a|b|x|abc", "abc"), ("a|c|abc", "abc"),
        ("xab|ya|z|abc", "abc"), ("a|x|b|ab", "ab"), ("a|xab", "ab"), ("ab|xabcy", "abc"),
    ])  # fmt: skip


def ending(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    yield [], []
    yield [], ["a"]
    yield from _stories(rng, [
        ("a", "ab"), ("xa", "ab"), ("x|a", "ab"), ("ab", "abc"), ("a|b", "abc"), ("xa|b", "abc"),
        ("a|x", "ab"), ("x", "ab"), ("a|xa", "ab"), ("xy|a|bc", "abcd"), ("a|b|c|d", "abcde"),
    ])  # fmt: skip


def overlaps(rng: Random) -> Iterator[Args]:
    for text, stop in [("aab", "ab"), ("aaab", "aab")]:
        yield from _stories(rng, ((tokens, stop) for tokens in _every_split(text)), deals=1)
    yield from _stories(rng, [
        ("aa|x", "aab"), ("xaa|b", "aab"), ("aaa|b", "aaab"), ("aba|c", "abac"),
        ("aba|b|ac", "abac"), ("aba|a|bab", "abab"), ("ab|a|bc", "abc"), ("xaaa", "aa"),
        ("xa|aa", "aa"), ("abab|a", "ababc"), ("aabaaa|b|aaac", "aabaaac"), ("aabaa|a|x", "aabaac"),
    ])  # fmt: skip
    for length in (3, 4, 5, 6) * 3:
        stop = "a" + "".join(rng.choices("ab", k=length - 1))
        text = "".join(stop[: rng.randrange(1, length)] for _ in range(3)) + stop
        yield _cut(rng, text, rng.randint(3, len(text))), [stop]


def several(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[2]
    yield from _stories(rng, _every_order([
        # Apart, overlapping, ending together, starting together, and one inside another.
        ("x|b", "a b"), ("ab", "a b"), ("xayb", "a b"), ("xabc", "a bc"), ("xabc", "ab bc"),
        ("xa|bc", "ab bc"), ("ab", "ab b"), ("xa|b", "ab b"), ("xabc", "c bc abc"),
        ("xabc", "ab abc"), ("abc", "abc b"), ("xabcd", "abcd c"), ("yabcdx", "abcd bc"),
        # What is held depends on all of them.
        ("xa|b", "ab cd"), ("xab|c", "abc bd"), ("xab|d", "abc bd"), ("a|b|c|e", "abx bce"),
        ("xabc|d", "abcd y"), ("ab|x", "abc bd"), ("xa|c", "ab ac"),
    ]), deals=1)  # fmt: skip
    # Ending together, inside a false start of another, or on both sides of another: however cut.
    for text, listed in _every_order([("xabc", "abc c"), ("xba", "bc a"), ("aba", "a b")]):
        yield from _stories(rng, ((tokens, listed) for tokens in _every_split(text)), deals=1)
    yield from _stories(rng, _every_order([("xab", "xay ab b")]), deals=1)
    # With only two letters, stop strings meet in every way.
    for _ in range(30):
        stops = ["".join(rng.choices("ab", k=length)) for length in rng.choices((2, 3, 4), k=3)]
        args = _cut(rng, "".join(rng.choices("aaabbbx", k=10)), rng.randint(1, 4)), stops
        if is_fair(*args):
            yield args
    yield from _stories(rng, [("xa|b", "ab ab"), ("xa|y", "ab ab")])


def limits(rng: Random) -> Iterator[Args]:
    yield from [
        ([""], ["a"]), (["", "x"], []), (["a", "", "b"], ["ab"]), (["xa", "", "y", ""], ["ab"]),
        # Case, whitespace and the signs of regular expressions mean nothing special.
        (["xA", "B", "ab"], ["ab"]), (["xa", "b", "AB"], ["AB"]), (["x\n", "\n"], ["\n\n"]),
        (["a\n", "b"], ["ab"]), (["x", " y"], [" "]), ([" x ", " a", " b"], ["a b"]),
        (["xa", "y", " ", "a"], [" a"]), (["x\r", "\n"], ["\n"]), (["xy", "."], ["."]),
        (["axb", "a.", "b"], ["a.b"]), (["x<|", "end|", ">"], ["<|end|>"]), (["f(", "*"], ["(*"]),
        (["x\\", "n"], ["\\n"]), (["x\0", "y$", "#"], ["$#"]),
        (["xa\n", "a", "\n"], ["ab"]), (["xa", "\n", "b"], ["a\nb"]), (["x\0", "\0"], ["\0\0"]),
        # Characters are not bytes, and are not normalised.
        (["é語", "。", "x"], ["語。"]), (["è", "😀", "😁"], ["é", "😁"]), (["e\u0301", "é"], ["é"]),
    ]  # fmt: skip
    # No character is free to serve as a separator between the stop strings.
    for sign in "\0\x1f\n ,|\uffff":
        yield ["xb", f"a{sign}", f"y{sign}", "a", f"{sign}b"], [f"a{sign}b", "cd"]
    filler = "".join(rng.choices("uvwxyz ", k=1500))
    long_stops = [first + "".join(rng.choices("ijk", k=39)) for first in "abcdefgh"]
    last = long_stops[-1]
    yield list(f"x{last}y"), long_stops
    yield [f"x{last[:-1]}", "y", last[:-1]], long_stops
    yield [filler[:99] + last[0], last[1:] + filler[:61]], long_stops
    yield [filler[:5] + last + filler[:55]], long_stops
    yield ["a" * 100, "a", "a" * 50 + "b"], ["a" * 39 + "b"]
    yield [*_cut(rng, f"{filler}a", 499), "b"], ["ab", "uvwxyzq"]
    yield list("a" * 500), ["aaab"]

"""The hidden cases.

A scene is a file and a vocabulary, written so that one rule decides the answer. No two of a model's
rows are alike and scores are returned, so showing it other tokens changes every score.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import cycle, islice, product
from random import Random
from string import ascii_lowercase
from typing import Any

from beamjudge.models import HashedModel, TableModel
from beamjudge.problem import Args, drawn

from .._shared.round_models import round_shares
from .models import ZipfModel
from .search import Completion, has_no_ties

EXAMPLE = (
    [0, 1, 2],
    ["\n", "ra", "i", "raise", "ise", " E(", ")\n"],
    TableModel(
        {
            (0,): [0.0, 0.3, 0.0, 0.5, 0.0, 0.2, 0.0],
            (0, 1): [0.5, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0],
            (0, 3): [0.2, 0.0, 0.0, 0.0, 0.0, 0.8, 0.0],
            (0, 3, 5): [0.0, 0.0, 0.4, 0.0, 0.0, 0.0, 0.6],
        },
        [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    ),
    3,
    3,
    384,
)

# The file's tokens and the vocabulary's other tokens, each separated by "|".
Scene = tuple[str, str]
# Width and steps.
Shape = tuple[int, int]
_WIDE = 20


def _tokenised(rng: Random, scene: Scene) -> tuple[list[int], list[str]]:
    file, others = (part.split("|") for part in scene)
    vocab = list(dict.fromkeys(file + others))
    rng.shuffle(vocab)
    return [vocab.index(piece) for piece in file], vocab


def _on_paper(rng: Random, scene: Scene, shape: Shape, window: int = 384, zeros: int = 0) -> Args:
    """A table of hundredths, with a row for each sequence that the right search asks about."""
    context, vocab = _tokenised(rng, scene)

    def row() -> list[float]:
        probs = round_shares(rng, len(vocab) - zeros, 100) + [0.0] * zeros
        return rng.sample(probs, len(probs)) if zeros else probs

    def draw() -> Args:
        rows: dict[tuple[int, ...], list[float]] = defaultdict(row)
        search = Completion(context, vocab, lambda seq: rows[tuple(seq)], *shape, window)
        return rows, has_no_ties(search)

    ((rows, _),) = drawn(draw, lambda rows, fair: fair)
    return context, vocab, TableModel(dict(rows), row()), *shape, window


def _hashed(rng: Random, scene: Scene, shape: Shape, window: int = 384, **settings: Any) -> Args:
    """Unless the window is so small that rows recur, ties come by a chance too small to filter."""
    context, vocab = _tokenised(rng, scene)
    return context, vocab, HashedModel(len(vocab), rng.randrange(10**6), **settings), *shape, window


def _each(rng: Random, scenes: Sequence[Scene], paper: Shape, *shapes: Shape) -> Iterator[Args]:
    for scene in scenes:
        yield _on_paper(rng, scene, paper)
        yield from (_hashed(rng, scene, shape) for shape in shapes)


def basics(rng: Random) -> Iterator[Args]:
    # No token here begins another, so nothing is backed up, and no text has two spellings.
    open_ended = [("x=", "a|b"), ("x=", "a|b|c + "), ("if |x", " in y|.real|:")]
    yield from _each(rng, open_ended, (2, 1), (1, 3), (2, 2), (3, 3))
    yield from _each(rng, open_ended, (2, 2), (2, 4))
    endings = [
        ("x=", "a|;\n"),
        ("x=", "a|b\nc"),
        ("x=", "a|b\nc\nd|e"),
        ("x=", "a| \n "),
        ("x=", "a|\n"),
        ("y:\n|x=", " |a|b\r\n"),
    ]
    yield from _each(rng, endings, (3, 1), (_WIDE, 2), (2, 3), (3, 4))
    for _ in range(3):
        yield _on_paper(rng, ("x=", "a|b"), (3, 1), zeros=1)
        yield _hashed(rng, ("x=", "a|b|c|;\n"), (6, 2), zeros=0.5)
    # The line ends at the caret, so there is nothing to suggest.
    yield [0], ["x", "\n"], TableModel({}, [0.0, 1.0]), 2, 2, 384


def backing_up(rng: Random) -> Iterator[Args]:
    scenes = [
        (":|r", "raise"),
        (":|r|a", "raise"),
        (":|r|a", "raise|as"),
        # "a" and "rai" begin longer tokens, but "ai" between them does not.
        (":|r|a|i", "raise|if"),
        (":|r|ai", "raise"),
        # Tokens that span words, and a run that reaches into the line before.
        (":|for| |i", "for i in|if"),
        (":|\n| | ", "\n    |x"),
        # Equal to a token is not the beginning of a longer one.
        (":|a|b", "ab|c"),
        (":|if", "a|b"),
        (":|a|b", "ab|by"),
        # Text is matched as it is: with its case, and not as a pattern.
        (":|A|.", "a.b|Abc"),
        # The first token stays, even though "ra" begins "raise".
        ("r|a", "raise|as"),
        ("r", "raise"),
    ]
    yield from _each(rng, scenes, (3, 1), (4, 3), (2, 2))
    # The longest run there can be: 19 tokens of one character.
    yield _hashed(rng, (":|" + "|".join("a" * 22), "a" * 19 + "b"), (3, 2))


def prefix(rng: Random) -> Iterator[Args]:
    yield EXAMPLE
    scenes = [
        (":|ra|i", "raise|ise"),
        (":|r|a", "raise|as|x"),
        (":|rai", "raise|r|ai|ail"),
        (":|re|t", "return x|red|turn|to"),
        (":|\n", "\n  |x"),
        (":|\n|r", "\nreturn|ra|\n\n"),
        (":|a", "a\n|ab\nc|b"),
        (":|a|.", "a.(|A.b|abc"),
    ]
    yield from _each(rng, scenes, (_WIDE, 2), (3, 3), (1, 3), (6, 4))
    # The tokens that fit are the least likely, so they must be chosen before any cut.
    vocab = [":", "x", "y", "r", "raise"]
    for row in ([0.2, 0.4, 0.3, 0.02, 0.08], [0.3, 0.2, 0.45, 0.01, 0.04]):
        for width in (1, 2):
            yield [0, 3], vocab, TableModel({}, row), width, 1, 384
    yield [0, 3], vocab, TableModel({}, [0.2, 0.5, 0.3 - 1e-15, 0.0, 1e-15]), 1, 8, 384
    yield [0, 3], vocab, TableModel({}, [0.2, 0.5, 0.3, 0.0, 0.0]), 2, 2, 384
    # The steps run out before the typed prefix is covered.
    yield _hashed(rng, (":|r|a|i", "raise"), (2, 2))


def spellings(rng: Random) -> Iterator[Args]:
    scenes = [
        ("=", "a|aa"),
        ("=", "a\n|a\nb"),
        # One finished and one not, so that only one earns the boost for a whole word.
        ("=", "a|a\n"),
        ("=", "a|b|ab|\n"),
        ("=", "a|ab|bc|c"),
    ]
    yield from _each(rng, scenes, (_WIDE, 2), (_WIDE, 2), (6, 3), (4, 4))
    # Two spellings of "aaa" meet before the last step, and have different futures.
    for _ in range(4):
        yield _hashed(rng, ("=", "a|aa"), (_WIDE, 3))


def boosts(rng: Random) -> Iterator[Args]:
    scenes = [
        ("f", "(|x"),
        ("f(", "x)|y"),
        ("f[", "x]|y)"),
        ("f{", "x}|}}"),
        ("f", ")(|[]"),
        ("f(|a[", ")]|])"),
        ("f(|a{", ")}|})"),
        ("f)", "(|x"),
        ("f(\n|x", ")|y"),
        ("a\nf(\nb[|x", "]|])"),
        ("f", "x\n(|(\n)"),
        ("f", "'('|#)|<"),
        ("f", '\\(|"["|\\)'),
        ("f(|a", "ab)|ac"),
        ("=|f", "f(x|f()|fx)"),
        ("=", "a_|b1|C|d "),
        ("=", "_|a"),
        ("=", "1_|2"),
        ("=", "a.|b\n|c"),
        # Only "\n" ends a line, in the file as in a suggestion.
        ("f(\r|x", ")|y"),
        ("f(\f|x", "y\r)|)"),
        ("f(\f|x", "\r)|y\r"),
    ]
    yield from _each(rng, scenes, (_WIDE, 1), (6, 2))
    # Every opening bracket meets every closing one, across the caret and after it.
    for opener in "([{":
        yield _hashed(rng, (f"f{opener}", ")|]|}"), (_WIDE, 1))
        yield _hashed(rng, ("f", "|".join(opener + closer for closer in ")]}")), (_WIDE, 1))
    # However a line ends and the next begins, its open bracket does not count. The break is part
    # of a token, or a token of its own, which is backed up if a longer token begins with it.
    for gap in ("\n", "\n\n", "\n ", "\r\n", "\nx"):
        apart = f"f(|{gap}"
        for scene in [(f"f({gap}", ")|y"), (apart, ")|y"), (apart, f"{gap})|{gap}y")]:
            yield _hashed(rng, scene, (_WIDE, 1))
    # Deep nesting, where only the outermost bracket is left to close.
    for depth in (2, 40):
        yield _hashed(rng, ("[|" + "({[|" * depth + "]})|" * depth + "x", "x]|x)"), (_WIDE, 1))
    # The boosts would change this cut, were they applied before it.
    for vocab in (["f(", "a", "b)"], ["=", "a", "b "]):
        yield [0], vocab, TableModel({}, [0.1, 0.5, 0.4]), 1, 1, 384


def window(rng: Random) -> Iterator[Args]:
    def hashed(scene: Scene, shape: Shape, size: int) -> Args:
        draw = partial(_hashed, rng, scene, shape, size)
        return drawn(draw, lambda *args: has_no_ties(Completion(*args)))[0]

    for size, steps in product((1, 2, 3), (1, 2, 3)):
        yield _on_paper(rng, ("a|b|a", "c"), (2, steps), size)
        yield hashed(("x|y|x|y|r|a", "raise|ab"), (2, steps), size)
    # Sequences that differ only in their oldest token, which a cache keyed on the last few
    # confuses. The engine's shared cases put two such side by side in the beam.
    for size in (2, 4, 8, 16, 32, 64, 128, 384):
        yield _hashed(rng, ("b" + "|a" * (size - 1), "c"), (_WIDE, 2), size)
    # The line reaches back beyond the window, and so does the typed prefix.
    yield hashed(("f(|a|b|a", ")"), (4, 1), 2)
    yield hashed(("x|r|a|i", "raise"), (3, 2), 1)


def limits(rng: Random) -> Iterator[Args]:
    for length in (383, 384, 500):
        yield _hashed(rng, ("|".join(rng.choices(["a", "b", "("], k=length)), ")"), (2, 3))
    # The boost decides the order, by a ten-billionth or between tiny scores.
    for word, spaced in [(0.3, 0.2 + 1e-10), (0.3, 0.2 - 1e-10), (2e-15, 1.5e-15)]:
        for vocab in (["=", "a", "b "], ["=", "b", "a "]):
            yield [0], vocab, TableModel({}, [1 - word - spaced, word, spaced]), 3, 1, 384
    # The line's first bracket is as far from the caret as it can be.
    yield _hashed(rng, ("|".join(["(", *rng.choices(["a", "b"], k=499)]), ")"), (4, 1))
    # The paths 1, 11 and 11, 1 have the same digits, and different futures.
    two_tokens = HashedModel(12, rng.randrange(10**6), never=(0, *range(2, 11)))
    yield [0], list(ascii_lowercase[:12]), two_tokens, 8, 3, 384
    letters = "|".join(ascii_lowercase[:22])
    yield _hashed(rng, ("=", letters), (20, 2))
    yield _hashed(rng, ("=", "a|b|ab|c|)|d\n"), (20, 8))
    # Probabilities a ten-billionth apart decide the cut, and a very unlikely line still counts.
    for order in ([0.3 + 1e-10, 0.3 - 1e-10], [0.3 - 1e-10, 0.3 + 1e-10]):
        yield [0], ["=", "a", "b"], TableModel({}, [0.4, *order]), 2, 1, 384
        # They decide the order of the result too, and so do scores that are all tiny.
        yield [0], ["=", "a", "b"], TableModel({}, [0.4, *order]), 3, 1, 384
    for order in ([1e-15, 2e-15], [2e-15, 1e-15]):
        for width in (2, 3):
            yield [0], ["=", "a", "b"], TableModel({}, [1 - 3e-15, *order]), width, 1, 384
    # The boost puts the less probable first.
    yield [0], ["=", "a", "b."], TableModel({}, [1 - 9e-15, 5e-15, 4e-15]), 3, 1, 384
    unlikely = TableModel({}, [1 - 1e-15, 1e-15, 0.0])
    yield [0, *[1] * 7], ["=", "a", "a" * 8], unlikely, 3, 8, 384
    # The tokens that fit are the least likely of many, so no shortlist has them.
    for size in (60, 4096):
        vocab = [*_words()[: size - 2], "_", "_x"]
        row = [(1 - 3e-9) / (size - 2)] * (size - 2) + [1e-9, 2e-9]
        yield [0, size - 2], vocab, TableModel({}, row), 1, 1, 384
    vocab = [*_words(), "ra", "i", "raise ValueError("]
    context = [*rng.choices(range(16_381), k=397), 7, 16_381, 16_382]
    yield context, vocab, ZipfModel(len(vocab), rng.randrange(10**6)), 6, 5, 384


@cache
def _words() -> list[str]:
    words = islice(map("".join, product(ascii_lowercase, repeat=3)), 16_381)
    endings = cycle(["", "", "", "(", ")", " ", "_", "\n"])
    return [word + ending for word, ending in zip(words, endings)]

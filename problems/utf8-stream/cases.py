"""The hidden cases. Invalid bytes appear only in `invalid` and `limits`."""

from collections.abc import Iterator
from itertools import pairwise, product
from random import Random

from beamjudge.problem import Args

from .decoding import is_fair

EXAMPLES: list[Args] = [
    ([b"caf\xc3", b"\xa9 5\xe2", b"\x82", b"\xac"],),
    ([b"a\xff", b"b"],),
    ([b"\xe2\x82", b"!", b"\xf0\x9f"],),
]

# Code points with 1, 2, 3 and 4 bytes that most fonts have: letters, Cyrillic, arrows and faces.
_ORDINARY = {1: (0x61, 0x7A), 2: (0x430, 0x44F), 3: (0x2190, 0x21FF), 4: (0x1F600, 0x1F637)}
_WIDE = (2, 3, 4)
# The first and last of each range in which the first two bytes follow the same rule.
_BOUNDARIES = (
    "\0\x7f\x80\u07ff\u0800\u0fff\u1000\ucfff\ud000\ud7ff\ue000\uffff"
    "\U00010000\U0003ffff\U00040000\U000fffff\U00100000\U0010ffff"
)


def _text(rng: Random, *lengths: int) -> bytes:
    """A character with each of these numbers of bytes."""
    return "".join(chr(rng.randint(*_ORDINARY[length])) for length in lengths).encode()


def _cut_at(data: bytes, cuts: list[int]) -> list[bytes]:
    return [data[start:end] for start, end in pairwise([0, *cuts, len(data)])]


def _every_split(data: bytes) -> Iterator[Args]:
    for chosen in product((False, True), repeat=len(data) - 1):
        yield (_cut_at(data, [at for at, is_cut in enumerate(chosen, 1) if is_cut]),)


def _byte_by_byte(data: bytes) -> list[bytes]:
    return [bytes([byte]) for byte in data]


def _split_characters(rng: Random) -> Iterator[tuple[bytes, bytes]]:
    """The two parts of a character, for each length and each place to cut."""
    for length in _WIDE:
        for at in range(1, length):
            char = _text(rng, length)
            yield char[:at], char[at:]


def basics(rng: Random) -> Iterator[Args]:
    yield ([b"a", b"bc", b"d"],)
    for length in _ORDINARY:
        yield ([_text(rng, length)],)
        yield ([_text(rng, 1, length), _text(rng, length, 1), _text(rng, length, length)],)


def split(rng: Random) -> Iterator[Args]:
    for length in _WIDE:
        yield from _every_split(_text(rng, length))
        yield (_byte_by_byte(_text(rng, length, length, 1, *_WIDE)),)
    yield from _every_split(_text(rng, 3, 2))
    yield from _every_split(_text(rng, 2, 2))
    for start, rest in _split_characters(rng):
        yield ([b"a", start, rest + b"b", b"c"],)


def release(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    for start, rest in _split_characters(rng):
        yield ([b"a" + start, rest],)
        yield ([start, rest + start, rest + start, rest],)
        yield ([_text(rng, *rng.sample(_WIDE, 3)) + start, rest + _text(rng, 2)],)
    for _ in range(8):
        data = _text(rng, *rng.choices((1, 2, 3, 4), k=8))
        yield (_cut_at(data, sorted(rng.sample(range(1, len(data)), 5))),)


def ending(rng: Random) -> Iterator[Args]:
    yield ([],)
    for start, rest in _split_characters(rng):
        yield ([start],)
        yield ([b"ab", _text(rng, 3) + start],)
        yield ([b"a" + start, rest, *_byte_by_byte(start)],)


def invalid(rng: Random) -> Iterator[Args]:
    yield from EXAMPLES[1:]
    for bad in (b"\xff", b"\x80"):
        yield from _every_split(b"a" + bad + b"b")
        yield ([bad * 2, bad * 5, b"a"],)
    for start, rest in _split_characters(rng):
        # Cut short by a letter, by an invalid byte, and by another character.
        yield ([start + b"a", b"b"],)
        yield ([start, b"a", rest],)
        yield ([start, b"\xff", rest + b"a"],)
        yield ([start, start, rest],)
        yield ([start + b"a" + start, rest],)
        yield ([start + _text(rng, 2), start + start, rest],)
        # An invalid byte just before an unfinished character, and one continuation byte too many.
        yield ([b"\xff" + start, rest + b"\x80", b"\xbf"],)
        yield ([b"a\x80b" + start, rest, rest + start],)


def limits(rng: Random) -> Iterator[Args]:
    yield from [
        ([b""],), ([b"", b"a", b""],), ([b"\xe2", b"", b"\x82", b"", b"\xac"],), ([b"\xc3", b""],),
        # A real replacement character, a byte-order mark, an accent, whitespace and an escape.
        ([b"\xef\xbf\xbd", b"a"],), ([b"a\xef\xbf\xbd\xc3", b"\xa9\xef\xbf\xbd"],),
        ([b"\xef\xbb\xbf", b"\xef\xbb\xbfa"],), ([b"e\xcc\x81", b"e", b"\xcc", b"\x81"],),
        ([b" a ", b"\r", b"\n", b"\r\n\t", b"\0?", b"\\xe9"],), (["👩\u200d".encode(), b"a"],),
        ([b"\xc3\n", b"\xa9"],), ([b"\xe2\x82", b"\x7f", b"\xc3", b"\0", b"\xc3", b"\xc0a"],),
    ]  # fmt: skip
    yield from _every_split("\ufffd".encode())
    for char in _BOUNDARIES:
        yield ([*_byte_by_byte(char.encode()), char.encode()],)
        # The bytes just outside the range of continuation bytes, at each place in the character.
        starts = [char.encode()[:length] for length in (1, 2, 3)]
        yield ([start + outside for start in starts for outside in (b"\x7f", b"\xc0a")],)
    for form in ("c080", "c1bf", "e09fbf", "eda080", "edbfbf", "f08fbfbf", "f4908080", "f5808080"):
        data = bytes.fromhex(form)
        yield ([data, data[:-1] + b"a"],)
        if is_fair(tokens := [data[:1], data[1:]]):
            yield (tokens,)
    # Every byte that may end a token: first, second, third and fourth in a character.
    ends = [bytes([byte]) for byte in range(0x100) if is_fair([bytes([byte])])]
    for before in (b"a", b"\xf1", b"\xf1\x80", b"\xf1\x80\x80"):
        yield ([before + end for end in ends],)
    yield ([bytes([first, 0x80, 0x80, 0x80, first, 0xBF, 0xBF, 0xBF]) for first in range(0x100)],)
    yield ([b"\xf8\x88\x80\x80", b"\x80"],)
    yield (_byte_by_byte(_text(rng, *[4] * 125)),)
    yield ([b"\x80" * 100, b"a" * 99 + b"\xc3", b"\xa9" * 100],)
    yield (_cut_at(b"a" + _text(rng, *_WIDE) * 5555, list(range(100, 50_000, 100))),)

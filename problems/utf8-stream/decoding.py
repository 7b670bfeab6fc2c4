"""The decoder in named steps: for checking cases, explaining, and known mistakes."""

import re
from itertools import accumulate

from beamjudge.problem import Method

REPLACEMENT = "\ufffd"
CONTINUATION_BYTES = bytes(range(0x80, 0xC0))

_LENGTHS = [1] * 0xC2 + [2] * 30 + [3] * 16 + [4] * 5 + [1] * 11
_UNFINISHED_FORBIDDEN_FORM = re.compile(
    rb"( [\xc0\xc1] | [\xf5-\xf7][\x80-\xbf]{0,2} | \xe0[\x80-\x9f] | \xed[\xa0-\xbf]"
    rb"| (\xf0[\x80-\x8f] | \xf4[\x90-\xbf]) [\x80-\xbf]? ) \Z",
    re.VERBOSE,
)


class Decoder(Method):
    def __init__(self, tokens: list[bytes]) -> None:
        self.tokens = tokens
        self.chunks: list[str] = []
        # What is held after each token, for reports.
        self.holds: list[bytes] = []

    def run(self) -> list[str]:
        held = b""
        for token in self.tokens:
            data = held + token
            cut = self.cut(data)
            self.chunks.append(self.decode(data[:cut]))
            held = self.kept(data[cut:], token)
            self.holds.append(held)
        return self.chunks + self.flush(held)

    def cut(self, data: bytes) -> int:
        """How many bytes are released."""
        return len(data) - self.unfinished(data)

    def unfinished(self, data: bytes) -> int:
        """How many bytes at the end belong to an unfinished character."""
        ending = self.ending(data)
        begun = ending.rstrip(CONTINUATION_BYTES)
        count = len(ending) - len(begun) + 1
        return count if begun and self.must_wait(count, self.length(begun[-1])) else 0

    def ending(self, data: bytes) -> bytes:
        """The bytes in which to look for the start of the last character."""
        return data[-4:]

    def length(self, first_byte: int) -> int:
        return _LENGTHS[first_byte]

    def must_wait(self, count: int, length: int) -> bool:
        return count < length

    def decode(self, data: bytes) -> str:
        return data.decode(errors="replace")

    def kept(self, unreleased: bytes, token: bytes) -> bytes:
        return unreleased

    def flush(self, held: bytes) -> list[str]:
        return [self.decode(held)]


def is_fair(tokens: list[bytes]) -> bool:
    """The spec leaves open whether a forbidden form is held, so no token may end inside one."""
    endings = accumulate(tokens, lambda before, token: (before + token)[-3:])
    return not any(map(_UNFINISHED_FORBIDDEN_FORM.search, endings))

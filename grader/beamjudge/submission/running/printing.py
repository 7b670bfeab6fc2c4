"""Keeping what a submission prints."""

import io
import sys

MAX_PRINTED = 2_000


class Captured(io.TextIOBase):
    """Inside `with`, it keeps the start of what is printed, and `input()` fails at once."""

    encoding = "utf-8"
    text = ""

    def __enter__(self) -> "Captured":
        self._saved = sys.stdin, sys.stdout, sys.stderr
        sys.stdin = sys.stdout = sys.stderr = self
        return self

    def __exit__(self, *error: object) -> None:
        sys.stdin, sys.stdout, sys.stderr = self._saved

    def write(self, text: str) -> int:
        if len(self.text) <= MAX_PRINTED:
            self.text += text[: MAX_PRINTED + 1 - len(self.text)]
        return len(text)

    def read(self, size: int | None = -1) -> str:
        return ""

    readline = read  # type: ignore[assignment]

    def close(self) -> None:
        """Stays open: the next print must not fail."""

    @property
    def buffer(self) -> io.BytesIO:
        return io.BytesIO()

    def reconfigure(self, **options: object) -> None:
        """Scripts call this to set an encoding, which text kept in memory does not need."""

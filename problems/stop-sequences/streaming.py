"""The stream in named steps: for checking cases, explaining, and known mistakes."""

from typing import NamedTuple

from beamjudge.authoring.steps import Method


class Match(NamedTuple):
    """In their natural order, the match that counts comes first."""

    end: int
    start: int


def beginnings(text: str, stop: str) -> list[int]:
    """The lengths of the endings of `text` that begin the stop string without completing it."""
    return [length for length in range(1, len(stop)) if text.endswith(stop[:length])]


class Stream(Method):
    def __init__(self, tokens: list[str], stops: list[str]) -> None:
        self.tokens, self.stops = tokens, stops
        self.chunks: list[str] = []
        self.held = ""

    def run(self) -> list[str]:
        for token in self.tokens:
            text = self.held + token
            if matches := self.matches(text):
                return self.chunks + self.last_chunks(text, self.winner(matches))
            cut = max(len(text) - self.holding(text), 0)
            self.chunks.append(text[:cut])
            self.held = text[cut:]
        return self.chunks + self.flush()

    def matches(self, text: str) -> list[Match]:
        """One for each stop string that is found, in the order of `stops`."""
        starts = ((stop, self.find(text, stop)) for stop in self.stops)
        return [Match(start + len(stop), start) for stop, start in starts if start >= 0]

    def find(self, text: str, stop: str) -> int:
        return text.find(stop)

    def winner(self, matches: list[Match]) -> Match:
        return min(matches)

    def last_chunks(self, text: str, match: Match) -> list[str]:
        return [text[: match.start]]

    def holding(self, text: str) -> int:
        """How many characters at the end of `text` must wait."""
        return self.most([self.begun(text, stop) for stop in self.stops] or [0])

    def begun(self, text: str, stop: str) -> int:
        """How many characters of the stop string have come so far."""
        return max(beginnings(text, stop), default=0)

    def most(self, lengths: list[int]) -> int:
        return max(lengths)

    def flush(self) -> list[str]:
        return [self.held]


class _Thrifty(Stream):
    """Holds nothing back for a stop string that can never end first."""

    def begun(self, text: str, stop: str) -> int:
        return 0 if any(each in stop[:-1] for each in self.stops) else super().begun(text, stop)


def is_fair(tokens: list[str], stops: list[str]) -> bool:
    """The spec allows either way of holding, so the answer must not depend on it."""
    return Stream(tokens, stops).run() == _Thrifty(tokens, stops).run()

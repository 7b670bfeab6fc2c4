"""How `stop-sequences` is judged."""

from collections.abc import Iterator
from itertools import accumulate

from beamjudge.compare import brief
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from . import cases
from .streaming import Stream


class _Thrifty(Stream):
    """Holds nothing back for a stop string that can never end first."""

    def begun(self, text: str, stop: str) -> int:
        return 0 if any(each in stop[:-1] for each in self.stops) else super().begun(text, stop)


def allowed(tokens: list[str], stops: list[str]) -> bool:
    if len(tokens) > 500 or any(len(token) > 100 for token in tokens):
        return False
    if len(stops) > 8 or not all(1 <= len(stop) <= 40 for stop in stops):
        return False
    return Stream(tokens, stops).run() == _Thrifty(tokens, stops).run()


def _shorter(strings: list[str]) -> Iterator[list[str]]:
    if len(strings) > 3:
        yield from (strings[: len(strings) // 2], strings[len(strings) // 2 :])
    for at in range(len(strings)):
        yield strings[:at] + strings[at + 1 :]
    for at, string in enumerate(strings):
        for part in (string[len(string) // 2 :], string[1:], string[:-1]):
            if part and part != string:
                yield [*strings[:at], part, *strings[at + 1 :]]


def smaller(tokens: list[str], stops: list[str]) -> Iterator[Args]:
    yield from ((tokens, fewer) for fewer in _shorter(stops))
    yield from ((fewer, stops) for fewer in _shorter(tokens))
    for at in range(len(tokens) - 1):
        yield [*tokens[:at], tokens[at] + tokens[at + 1], *tokens[at + 2 :]], stops
    for char in dict.fromkeys("".join(stops)):
        yield tuple([each.replace(char, "") for each in strings] for strings in (tokens, stops))


def check(attempt: Attempt) -> str | None:
    got, expected, tokens = attempt.got, attempt.expected, attempt.args.tokens
    for at, (yours, right) in enumerate(zip(got, expected)):
        if yours != right:
            when = f"After token {at + 1}" if at < len(tokens) else "At the end of the stream"
            return f"{when}, your chunk is {brief(yours)}; expected {brief(right)}."
    if len(got) != len(expected):
        return f"Your number of chunks is {len(got)}; expected {len(expected)}."
    return None


def explain(attempt: Attempt) -> Explanation:
    """Says what happens at each of the first few tokens."""
    tokens, stops = attempt.args
    stream, notes = Stream(tokens, stops), []
    for token, text, chunk in zip(tokens[:5], accumulate(tokens), attempt.expected):
        if matches := stream.matches(text):
            end, start = min(matches)
            then = f"stop at {brief(text[start:end])}"
        else:
            then = f"hold {brief(text[len(text) - stream.holding(text) :])}"
        notes.append(f"{brief(token)} arrives: release {brief(chunk)}, and {then}.")
    if len(attempt.expected) > len(tokens) == len(notes):
        notes.append(f"The stream ends: release {brief(attempt.expected[-1])}.")
    return Explanation(notes)


PROBLEM = Problem(
    function="stream_text",
    returns=list[str],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("split", 0.2, cases.split),
        Group("release", 0.15, cases.release),
        Group("ending", 0.1, cases.ending),
        Group("overlaps", 0.15, cases.overlaps),
        Group("several", 0.15, cases.several),
        Group("limits", 0.1, cases.limits),
    ],
    method=Stream,
    size=lambda tokens, stops: sum(len(string) + 1 for string in tokens + stops),
    allowed=allowed,
    smaller=smaller,
    check=check,
    explain=explain,
)

"""How `stop-sequences` is judged."""

from collections.abc import Iterator
from itertools import accumulate

from beamjudge.compare import brief
from beamjudge.inputs import ListOf, Text
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .streaming import Stream, is_fair


def smaller(tokens: list[str], stops: list[str]) -> Iterator[Args]:
    """Joins two tokens, or takes a character out of the text and the stop strings alike."""
    for char in dict.fromkeys("".join(stops)):
        yield tuple([each.replace(char, "") for each in strings] for strings in (tokens, stops))
    for at in range(len(tokens) - 1):
        yield [*tokens[:at], tokens[at] + tokens[at + 1], *tokens[at + 2 :]], stops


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
    usual_cost=MODERATE_COST,
    inputs={
        "tokens": ListOf(Text(0, 100, alphabet="aabbx"), (0, 500)),
        "stops": ListOf(Text(1, 40, alphabet="ab"), (0, 8), simplest=0),
    },
    allowed=is_fair,
    smaller=smaller,
    check=check,
    explain=explain,
)

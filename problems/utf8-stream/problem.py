"""How `utf8-stream` is judged."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from beamjudge.compare import brief
from beamjudge.inputs import Bytes, ListOf
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .decoding import REPLACEMENT, Decoder, is_fair

_MOST_TOKENS_EXPLAINED = 6
_CHARACTERS = [char.encode() for char in "aé€😀\ufffd"]
_EDGE_BYTES = bytes.fromhex("00 7f 80 8f 90 9f a0 bf c0 c1 c2 df e0 ed ef f0 f4 f5 f8 ff")


def draw_tokens(rng: Random, sizes: object) -> list[bytes]:
    """Random bytes seldom make a character, so this cuts up characters and stray bytes."""
    parts = [*_CHARACTERS * 2, *(bytes([byte]) for byte in rng.sample(_EDGE_BYTES, 6))]
    data = b"".join(part[: rng.randint(1, 8)] for part in rng.choices(parts, k=rng.randint(1, 6)))
    cuts = sorted(rng.choices(range(len(data) + 1), k=rng.randint(0, 4)))
    return [data[start:end] for start, end in pairwise([0, *cuts, len(data)])]


def smaller(tokens: list[bytes]) -> Iterator[Args]:
    """Joins two tokens."""
    for at in range(len(tokens) - 1):
        yield ([*tokens[:at], tokens[at] + tokens[at + 1], *tokens[at + 2 :]],)


def check(attempt: Attempt) -> str | None:
    got, expected = attempt.got, attempt.expected
    for number, (yours, right) in enumerate(zip(got, expected), start=1):
        if yours != right:
            when = f"After token {number}" if number < len(expected) else "At the end of the stream"
            return f"{when}, your chunk is {brief(yours)}; expected {brief(right)}."
    if len(got) != len(expected):
        return f"Your number of chunks is {len(got)}; expected {len(expected)}."
    return None


def explain(attempt: Attempt) -> Explanation:
    """Says what is released and held after each of the first few tokens."""
    tokens, chunks = attempt.args.tokens, attempt.expected
    decoder, notes = Decoder.solved(tokens), []
    for token, chunk, held in zip(tokens[:_MOST_TOKENS_EXPLAINED], chunks, decoder.holds):
        holding = "nothing"
        if held:
            holding = f"{held!r} ({len(held)} of a character's {decoder.length(held[0])} bytes)"
        notes.append(f"{brief(token)} arrives: release {brief(chunk)}, and hold {holding}.")
    if len(tokens) <= _MOST_TOKENS_EXPLAINED:
        notes.append(f"The stream ends: release {chunks[-1]!r}.")
    if REPLACEMENT in "".join(chunks + attempt.got):
        notes.append(f"{REPLACEMENT} is '\\ufffd', the character that replaces invalid bytes.")
    return Explanation(notes)


PROBLEM = Problem(
    function="stream_bytes",
    returns=list[str],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("split", 0.3, cases.split),
        Group("release", 0.15, cases.release),
        Group("ending", 0.1, cases.ending),
        Group("invalid", 0.2, cases.invalid),
        Group("limits", 0.1, cases.limits),
    ],
    method=Decoder,
    usual_cost=MODERATE_COST,
    inputs={"tokens": ListOf(Bytes(0, 100), (0, 500)).drawn_by(draw_tokens)},
    allowed=is_fair,
    smaller=smaller,
    check=check,
    explain=explain,
)

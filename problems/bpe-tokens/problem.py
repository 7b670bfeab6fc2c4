"""How `bpe-tokens` is judged."""

from collections.abc import Container, Iterator

from beamjudge.compare import brief
from beamjudge.inputs import Custom, ListOf, Text
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .encoding import Encoder, Merges, Tokens, spellings

_MOST_MERGES_SHOWN = 6


def has_clear_kind(char: str) -> bool:
    """For the others, regular expressions and the methods of str disagree with each other."""
    return char in " \t\n\r" if char.isspace() else char.isascii() or not char.isnumeric()


def is_well_founded(merges: Merges) -> bool:
    pairs = enumerate(merges, 256)
    return all(len(pair) == 2 and 0 <= min(pair) <= max(pair) < token for token, pair in pairs)


ALPHABET = "aaaass   \n'1_.é"
# Bytes of the alphabet, and the first few merged tokens.
PARTS = [*ALPHABET.encode(), 256, 256, 257, 258]
INPUTS = {
    "text": Text(0, 1000, ALPHABET).where(
        "must hold no unusual whitespace or numerals", lambda a: all(map(has_clear_kind, a.text))
    ),
    "merges": ListOf(Custom(lambda rng, _: rng.choices(PARTS, k=2)), (0, 2000), simplest=0)
    .where("must each join two tokens that exist already", lambda a: is_well_founded(a.merges))
    .where("must not list a pair twice", lambda a: len({*map(tuple, a.merges)}) == len(a.merges)),
}


def _without(merges: Merges, gone: Container[int]) -> Merges:
    """Drops the merges of these ranks and those built on them, and renumbers the rest."""
    renumbered = {byte: byte for byte in range(256)}
    kept: list[list[int]] = []
    for rank, (left, right) in enumerate(merges):
        if rank not in gone and left in renumbered and right in renumbered:
            renumbered[256 + rank] = 256 + len(kept)
            kept.append([renumbered[left], renumbered[right]])
    return kept


def smaller(text: str, merges: Merges) -> Iterator[Args]:
    """Without the merges that spell nothing in the text, and then without one more."""
    data = text.encode()
    idle = {rank for rank, token in enumerate(spellings(merges)[256:]) if token not in data}
    yield text, _without(merges, idle)
    yield from ((text, _without(merges, {rank})) for rank in range(len(merges)))


def _spelled(tokens: Tokens, spelled: list[bytes]) -> str:
    return brief([spelled[token].decode(errors="backslashreplace") for token in tokens])


def check(attempt: Attempt) -> str | None:
    (text, merges), got = attempt.args, attempt.got
    if got == attempt.expected:
        return None
    spelled = spellings(merges)
    for token in got:
        if not 0 <= token < len(spelled):
            return f"{token} is not a token: these merges give tokens 0 to {len(spelled) - 1}."
    if (joined := b"".join(spelled[token] for token in got)) != text.encode():
        # As bytes, since different texts can look alike.
        return f"Your tokens spell {brief(joined)}; expected {brief(text.encode())}."
    yours, right = _spelled(got, spelled), _spelled(attempt.expected, spelled)
    if yours == right:
        return "Your tokens spell the text, but are not those that the merges make."
    return f"Your tokens spell {yours}; expected {right}."


def explain(attempt: Attempt) -> Explanation:
    text, merges = attempt.args
    notes = [f"The pieces are {brief(Encoder(text).pieces())}."]
    spelled = spellings(merges)
    if len(merges) <= _MOST_MERGES_SHOWN:
        for token, pair in enumerate(merges, 256):
            notes.append(f"Rank {token - 256} joins {_spelled(list(pair), spelled)} into {token}.")
    return Explanation(notes)


PROBLEM = Problem(
    function="bpe_encode",
    returns=list[int],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("ranks", 0.2, cases.ranks),
        Group("runs", 0.1, cases.runs),
        Group("spaces", 0.2, cases.spaces),
        Group("punctuation", 0.15, cases.symbols),
        Group("unicode", 0.1, cases.unicode),
        Group("limits", 0.1, cases.limits),
    ],
    method=Encoder,
    usual_cost=MODERATE_COST,
    inputs=INPUTS,
    smaller=smaller,
    check=check,
    explain=explain,
)

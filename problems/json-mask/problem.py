"""How `json-mask` is judged."""

from collections.abc import Iterator
from random import Random

from beamjudge.compare import brief
from beamjudge.inputs import ListOf, Text
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .masking import RIGHT, START, STOP, Masker, State, state_after

_MOST_CHARACTERS_TRACED = 6
_NEXT_IN_MODE = {
    "value": "a value must begin",
    "first_value": "a value or ] must come",
    "key": "a key must begin",
    "first_key": "a key or } must come",
    "minus": "a digit must come",
    "string": "a string is open",
    "escape": 'a " or a backslash must finish the escape',
}


def draw_text(rng: Random, sizes: object) -> str:
    return cases.continuation(rng, "", rng.randint(0, 10))


def draw_vocab(rng: Random, sizes: object) -> list[str]:
    """Pieces of random values, which often fit another text."""
    values = [cases.continuation(rng, "[", 12) + "]" for _ in range(3)]
    starts = [(value, rng.randrange(len(value))) for value in values * 3]
    pieces = [value[at : at + rng.randint(1, 4)] for value, at in starts]
    return list(dict.fromkeys([*pieces, rng.choice(" \n\x1f\x7f.+/e²é5"), STOP]))


def smaller(text: str, vocab: list[str]) -> Iterator[Args]:
    """One token alone, and then the text without any one stretch, such as a whole pair."""
    yield from ((text, [token]) for token in vocab[:40] if len(vocab) > 1)
    for length in range(min(len(text), 8), 1, -1):
        yield from (
            (text[:at] + text[at + length :], vocab) for at in range(len(text) - length + 1)
        )


def first_difference(attempt: Attempt) -> tuple[str, bool] | None:
    """A token that the solution is wrong about, and whether it is allowed."""
    rows = zip(attempt.args.vocab, attempt.got, attempt.expected)
    return next(((token, right) for token, yours, right in rows if yours != right), None)


def check(attempt: Attempt) -> str | None:
    got, (text, vocab) = attempt.got, attempt.args
    if got == attempt.expected:
        return None
    if len(got) != len(vocab):
        return f"Your mask has length {len(got)}, but `vocab` has length {len(vocab)}."
    if odd := [entry for entry in got if entry not in (0, 1)]:
        return f"Your mask holds {brief(odd[0])}, but each entry must be True or False."
    token, is_allowed = first_difference(attempt) or ("", False)
    yours, right = ("forbid", "allowed") if is_allowed else ("allow", "forbidden")
    return f"After {brief(text)}, you {yours} the token {brief(token)}, but it is {right}."


def in_words(state: State) -> str:
    mode, stack = state
    if mode in _NEXT_IN_MODE:
        return _NEXT_IN_MODE[mode]
    digit = "a digit, " * (mode == "digits")
    if not stack:
        return (
            "the value is complete, and " + ("only digits" if digit else "nothing") + " may follow"
        )
    return "a colon must come" if stack[-1] == ":" else f"{digit}a comma or {stack[-1]} must come"


def explain(attempt: Attempt) -> Explanation:
    """Follows the token that the solution is wrong about, one character at a time."""
    text, vocab = attempt.args
    if len(attempt.got) != len(vocab) or not (difference := first_difference(attempt)):
        return Explanation()
    token, is_allowed = difference
    state = state_after(text) or START
    notes = [f"After {brief(text)}, {in_words(state)}."]
    if "\\" in text + token:
        notes.insert(0, "Python shows each backslash as two.")
    if token == STOP:
        only_if = "" if is_allowed else " The value is not complete."
        return Explanation([*notes, f"The stop token needs a complete value.{only_if}"])
    steps = []
    for char in token:
        if (following := RIGHT.step(state, char)) is None:
            steps.append(f"{char!r} does not fit.")
            break
        state = following
        steps.append(f"{char!r} fits. Now {in_words(state)}.")
    if (skipped := len(steps) - _MOST_CHARACTERS_TRACED) > 1:
        steps[:skipped] = [f"The token's first {skipped} characters fit."]
    return Explanation(notes + steps)


TEXT = Text(0, 100, simplest=0).drawn_by(draw_text)
VOCAB = ListOf(Text(1, 20, alphabet='[]{},:"1'), (1, 300)).drawn_by(draw_vocab)

PROBLEM = Problem(
    function="json_mask",
    returns=list[bool | int],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.15, cases.basics),
        Group("spans", 0.2, cases.spans),
        Group("nesting", 0.2, cases.nesting),
        Group("numbers", 0.1, cases.numbers),
        Group("strings", 0.15, cases.strings),
        Group("stop", 0.15, cases.stop),
        Group("limits", 0.05, cases.limits),
    ],
    method=Masker,
    usual_cost=MODERATE_COST,
    inputs={
        "text": TEXT.where("must begin a valid value", lambda a: state_after(a.text)),
        "vocab": VOCAB.where("must not repeat a token", lambda a: len({*a.vocab}) == len(a.vocab)),
    },
    smaller=smaller,
    check=check,
    explain=explain,
)

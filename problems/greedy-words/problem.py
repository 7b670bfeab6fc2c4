"""How `greedy-words` is judged."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import Any

from beamjudge.compare import brief
from beamjudge.inputs import DictOf, Number, Steps, Text
from beamjudge.inputs.kind import BrokenRule, Place, Sizes
from beamjudge.problem import MODERATE_COST, Args, Attempt, Explanation, Group, Problem

from . import cases
from .writer import Table, Writer, trace


class Word(Text):
    def __init__(self) -> None:
        super().__init__(1, 30)

    def broken(self, value: Any, sizes: Sizes, place: Place) -> BrokenRule | None:
        if type(value) is str and re.fullmatch(r"[a-z]{1,30}|\.", value):
            return None
        return BrokenRule(place, "must be a word of 1 to 30 small letters in quotes, or '.'")

    def _draw(self, rng: Random, sizes: Sizes) -> str:
        return rng.choice([".", *cases.WORDS[:5]])


PROBABILITY = Number(0.001, 1).drawn_by(lambda rng, sizes: rng.choice([0.1, 0.2, 0.25, 0.251]))
INPUTS = {
    "next_word": DictOf(Word(), DictOf(Word(), PROBABILITY, (0, 100)), (0, 100)),
    "start": Word().where("must not be the full stop", lambda args: args.start != "."),
    "max_words": Steps(0, 100),
}


def has_plain_probabilities(next_word: Table, start: str, max_words: int) -> bool:
    rows = [choices.values() for choices in next_word.values()]
    are_short = all(round(prob, 3) == prob for row in rows for prob in row)
    return are_short and all(round(math.fsum(row), 3) <= 1 for row in rows)


def later_starts(next_word: Table, start: str, max_words: int) -> Iterator[Args]:
    for skipped, word in enumerate(Writer.solve(next_word, start, max_words)[1:], start=1):
        yield next_word, word, max_words - skipped


def _agreeing(attempt: Attempt) -> int:
    pairs = zip(attempt.got, attempt.expected)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def check(attempt: Attempt) -> str | None:
    got, expected, at = attempt.got, attempt.expected, _agreeing(attempt)
    if got == expected:
        return None
    if at == len(got):
        return f"Your sentence ends too soon: {expected[at]!r} should come next."
    if at == len(expected):
        return f"Your sentence is too long: it should end before word {at + 1}, {brief(got[at])}."
    return f"Word {at + 1} of your sentence is {brief(got[at])}, but should be {expected[at]!r}."


def explain(attempt: Attempt) -> Explanation:
    """Draws the choices, if the solution took a wrong one."""
    at = _agreeing(attempt)
    if not 0 < at < min(len(attempt.got), len(attempt.expected)):
        return Explanation()
    tree = trace(*attempt.args)
    words = list(tree.words or ())
    known = takewhile(words.__contains__, attempt.got[: at + 1])
    marked = tuple(map(words.index, known))
    return Explanation(tree=replace(tree, marked=marked if len(marked) > at else None))


PROBLEM = Problem(
    function="greedy_words",
    returns=list[str],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.4, cases.basics),
        Group("endings", 0.3, cases.endings),
        Group("ties", 0.2, cases.ties),
        Group("limits", 0.1, cases.limits),
    ],
    usual_cost=MODERATE_COST,
    method=Writer,
    inputs=INPUTS,
    allowed=has_plain_probabilities,
    smaller=later_starts,
    check=check,
    unchanged=("next_word",),
    trace=trace,
    explain=explain,
)

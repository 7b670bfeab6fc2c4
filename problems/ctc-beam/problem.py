"""How `ctc-beam` is judged."""

import math
from collections.abc import Iterator

from beamjudge.compare import brief, close
from beamjudge.problem import Args, Attempt, Group, Problem

from .._shared.round_models import on_grid
from . import cases
from .picture import explain
from .search import Frames, PrefixSearch, is_fair


def allowed(probs: Frames, width: int, blank: int) -> bool:
    if not (len(probs) <= 400 and 1 <= width <= 16 and blank >= 0):
        return False
    for frame in probs:
        if not (max(blank, 1) < len(frame) <= 30 and min(frame) >= 0):
            return False
        if abs(math.fsum(frame) - 1) > 1e-14:
            return False
    return is_fair(probs, width, blank)


def smaller(probs: Frames, width: int, blank: int) -> Iterator[Args]:
    T = len(probs)
    for length in sorted({1, 2, 3, T // 2, T * 9 // 10}):
        if 0 < length < T:
            yield from ((part, width, blank) for part in (probs[:length], probs[-length:]))
    if 1 < T <= 8:
        yield from (([*probs[:t], *probs[t + 1 :]], width, blank) for t in range(T))
    yield from ((probs, narrower, blank) for narrower in range(1, width))
    if not 0 < T <= 8:
        return
    for gone in reversed(range(len(probs[0]))):
        if gone != blank:
            # The blank takes over the lost probability, so round numbers stay round.
            merged = [
                [
                    round(p + row[gone], 15) if v == blank else p
                    for v, p in enumerate(row)
                    if v != gone
                ]
                for row in probs
            ]
            yield merged, width, blank - (blank > gone)
    for parts in (10, 100):
        if (rounded := [on_grid(row, parts) for row in probs]) == probs:
            break
        yield rounded, width, blank


def check(attempt: Attempt) -> str | None:
    yours, right = ([labels for labels, _ in pairs] for pairs in (attempt.got, attempt.expected))
    for labels in yours:
        if labels not in right:
            return f"Your result has {brief(labels)}, which should not be in the last beam."
        if yours.count(labels) > 1:
            return f"Your result has {brief(labels)} more than once."
    if missing := [labels for labels in right if labels not in yours]:
        return f"Your result lacks {brief(missing[0])}."
    for labels, score in attempt.got:
        if not close(score, wanted := attempt.expected[right.index(labels)][1]):
            return f"Your score for {brief(labels)} is {score!r}; expected {wanted!r}."
    return None if yours == right else "Your prefixes are not in order, best first."


PROBLEM = Problem(
    function="ctc_beam_search",
    returns=list[tuple[list[int], float]],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.2, cases.basics),
        Group("repeats", 0.2, cases.repeats),
        Group("pruning", 0.2, cases.pruning),
        Group("blanks", 0.1, cases.blanks),
        Group("zeros", 0.1, cases.zeros),
        Group("precision", 0.1, cases.precision),
        Group("limits", 0.1, cases.limits),
    ],
    method=PrefixSearch,
    size=lambda probs, width, blank: sum(map(len, probs)) * (1 + width / 16),
    allowed=allowed,
    smaller=smaller,
    check=check,
    explain=explain,
    seconds=4,
)

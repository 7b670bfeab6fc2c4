"""Known mistakes in `viterbi`."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from operator import mul

from beamjudge.compare import close
from beamjudge.errors import OutOfTime
from beamjudge.problem import Attempt, Mistake

from .._shared.floats import log_or_minus_infinity, single
from .._shared.table_answers import (
    Solve,
    has_wrong_length,
    is_just_off,
    on_entries,
    on_score,
    true_score,
    underflowed,
)
from .._shared.tables import Row, Table, TableSearch
from .trellis import Pick, columns, first_best, from_the_front, last_best, read_back

Answer = tuple[Sequence[int], float]
right = from_the_front


def on_short(solve: Solve, longest: int = 200) -> Solve:
    """Gives up on long inputs, which cost much and show nothing that short ones do not."""
    return lambda start, trans, T: solve(start, trans, T) if longest >= T else ([0] * T, 0.0)


def textbook(start: Row, trans: Table, T: int, pick: Pick = first_best) -> Answer:
    return read_back(columns(start, trans, T), trans, pick)


def beam(width: Callable[[int], int]) -> Solve:
    return on_short(lambda start, trans, T: TableSearch.solve(start, trans, T, width(len(start))))


def column_leaders(start: Row, trans: Table, T: int) -> Answer:
    table = columns(start, trans, T)
    return list(map(first_best, table)), max(table[-1])


def backwards(start: Row, trans: Table, T: int) -> Answer:
    sequence, score = right(start, trans, T)
    return sequence[::-1], score


def shifted_pointers(start: Row, trans: Table, T: int) -> Answer:
    sequence, score = right(start, trans, T)
    return [0, *sequence[:-1]], score


def greedy_readout(start: Row, trans: Table, T: int) -> Answer:
    (first, *_), score = right(start, trans, T)
    return list(accumulate(range(T - 1), lambda at, _: first_best(trans[at]), initial=first)), score


def tolerant(**slack: float) -> Solve:
    def pick(scores: list[float]) -> int:
        return [math.isclose(score, max(scores), **slack) for score in scores].index(True)

    return on_short(partial(right, pick=pick))


def log_sum(scores: Iterable[float]) -> float:
    *rest, top = sorted(scores)
    return top + math.log1p(sum(math.exp(x - top) for x in rest)) if top > -math.inf else top


def summing(start: Row, trans: Table, T: int, last: Callable[..., float] = max) -> Answer:
    table = columns(start, trans, T, combine=log_sum)
    return read_back(table, trans)[0], last(table[-1])


def multiplying(start: Row, trans: Table, T: int) -> Answer:
    return read_back(columns(start, trans, T, extend=mul), trans, extend=mul)


def floored(floor: float) -> Solve:
    def solve(start: Row, trans: Table, T: int) -> Answer:
        sequence, score = right(start, trans, T)
        return (sequence, score) if score > floor else ([0] * T, floor)

    return on_short(solve)


def forbidding_with(stand_in: float) -> Solve:
    return on_short(on_entries(lambda entry: entry if entry > -math.inf else stand_in, right))


def recursive(start: Row, trans: Table, T: int) -> Answer:
    if T > 990:
        raise RecursionError("maximum recursion depth exceeded")
    return right(start, trans, T)


def exhaustive(start: Row, trans: Table, T: int) -> Answer:
    # A solution that is slow only on long inputs is not exponential.
    if T <= 40 and len(start) ** T > 10**7:
        raise OutOfTime
    return right(start, trans, T)


def loses_a_tie_from_the_end(attempt: Attempt) -> bool:
    if attempt.error or true_score(attempt) != attempt.expected[1]:
        return False
    return bool(attempt.got[0][::-1] < attempt.expected[0][::-1])


def has_only_the_score(attempt: Attempt) -> bool:
    if attempt.error or has_wrong_length(attempt) or not close(attempt.got[1], attempt.expected[1]):
        return False
    start, trans, T = attempt.args
    if true_score(attempt) == attempt.expected[1] or attempt.got[0][::-1] == attempt.expected[0]:
        return False
    return bool(T > 200 or attempt.got[0] != column_leaders(start, trans, T)[0])


def has_summed_score(attempt: Attempt) -> bool:
    if attempt.error or attempt.args[2] > 200 or attempt.got[1] <= attempt.expected[1]:
        return False
    start, trans, T = attempt.args
    return any(close(attempt.got[1], summing(start, trans, T, last)[1]) for last in (max, log_sum))


def sank_below_a_floor(attempt: Attempt) -> bool:
    best = attempt.expected[1]
    if best > -1e9 or attempt.error:
        return False
    return bool(best < attempt.got[1] < -1e5 and not is_just_off(attempt))


multiplied = on_short(on_entries(math.exp, multiplying))

MISTAKES = [
    Mistake(
        "ties-from-the-end", "ties", "Back-pointers settle ties from the wrong end",
        "Ties appear to be settled from the end of the sequence, as back-pointers do: smallest "
        "last token first. Lexicographic order looks at the first token first.",
        [textbook],
        loses_a_tie_from_the_end,
    ),
    Mistake(
        "ties-to-larger", "ties", "Back-pointers settle ties from the wrong end",
        "Ties appear to go to the larger token. Does a later candidate replace an equal one, as "
        "with >=, or does max compare (score, token) pairs?",
        [on_short(partial(right, pick=last_best)), on_short(partial(textbook, pick=last_best))],
    ),
    Mistake(
        "greedy", "exact", "Greedy and beam search are not exact",
        "Your code appears to take the best next token at each step. The best sequence may begin "
        "with a worse one.",
        [beam(lambda V: 1)],
    ),
    Mistake(
        "prunes-like-a-beam", "exact", "Greedy and beam search are not exact",
        "Your code appears to keep only the top prefixes of each step, as beam search does. The "
        "best sequence can be last for a long time; a prefix is safe to drop only for a better "
        "one with the same future.",
        [beam(lambda V: V), beam(lambda V: 2), beam(lambda V: 20)],
    ),
    Mistake(
        "best-of-each-column", "basics", "Reading the path off the table",
        "Your score is right, but your sequence appears to be the best token of each step taken "
        "separately. Those tokens need not lie on one path.",
        [on_short(column_leaders)],
    ),
    Mistake(
        "reversed-sequence", "basics", "Reading the path off the table",
        "Your sequence appears to come out last token first.",
        [on_short(backwards)],
    ),
    Mistake(
        "broken-backtrace", "basics", "Reading the path off the table",
        "You find the best score, but return a sequence that does not have it. The table looks "
        "right; check which entries you use when reading the path off it.",
        [on_short(shifted_pointers), on_short(greedy_readout)],
        has_only_the_score,
    ),
    Mistake(
        "sums-over-paths", "basics", "Max, not sum",
        "Your code appears to add up the probabilities of all the ways to reach a token. That is "
        "the forward algorithm; the best sequence takes just one of those ways.",
        [on_short(summing)],
        has_summed_score,
    ),
    Mistake(
        "wrong-length", "basics", "The trellis",
        "Your sequence does not have T tokens. There is one start term, and T − 1 transitions.",
        [on_short(lambda start, trans, T: right(start, trans, T + 1))],
        has_wrong_length,
    ),
    Mistake(
        "transposed-trans", "basics", "The trellis",
        "Rows and columns appear to be swapped: trans[a][b] scores b after a, whichever way your "
        "loop runs.",
        [on_short(lambda start, trans, T: right(start, list(zip(*trans)), T))],
    ),
    Mistake(
        "ignores-start", "basics", "The trellis",
        "Your code appears to leave out the start term. It is part of every score, and of the "
        "choice of the first token.",
        [on_short(lambda start, trans, T: right([0.0] * len(start), trans, T))],
    ),
    Mistake(
        "multiplies-probabilities", "precision", "Thousands of steps",
        "Your code appears to multiply probabilities. After a few hundred steps every product is "
        "0.0, and all sequences look alike.",
        [on_score(log_or_minus_infinity, multiplied), multiplied],
        underflowed,
    ),
    Mistake(
        "finite-minus-infinity", "precision", "Thousands of steps",
        "A large negative number appears to stand in for minus infinity. Real scores can be lower "
        "than it.",
        [floored(-1e9), floored(-1e18),
         forbidding_with(-1e9), forbidding_with(-1e18), forbidding_with(-1e30)],
        sank_below_a_floor,
    ),
    Mistake(
        "loses-precision", "precision", "Thousands of steps",
        "Your answers are nearly right, but digits are lost, as with float32, rounding, or an "
        "epsilon in a comparison. A near tie is not a tie.",
        [on_short(on_score(single, on_entries(single, right))),
         on_short(on_score(lambda score: round(score, 6), right)),
         tolerant(rel_tol=1e-9), tolerant(rel_tol=0, abs_tol=1e-12)],
        is_just_off,
    ),
    Mistake(
        "recursion-too-deep", "long", "Thousands of steps",
        "Your code appears to recurse once for each step. Python stops at about 1,000 calls, and "
        "T reaches 3,000.",
        [recursive],
        lambda attempt: attempt.error == "RecursionError" and attempt.args[2] > 200,
    ),
    Mistake(
        "exhaustive-search", "exact", "What it costs",
        "Your work appears to grow exponentially with T, as when every sequence is tried. Prefixes "
        "that end in the same token need to be extended only once.",
        [exhaustive],
        lambda attempt: attempt.error in ("OutOfTime", "MemoryError")
        and len(attempt.args[0]) ** attempt.args[2] > 10**7 and attempt.args[2] <= 40,
    ),
]  # fmt: skip

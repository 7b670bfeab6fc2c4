"""Known mistakes in `viterbi`: each is a change to a step of `Trellis`."""

import math
from collections.abc import Callable, Iterable
from operator import mul
from typing import Any

from beamjudge.authoring.steps import Change, with_result, with_steps
from beamjudge.compare import close
from beamjudge.errors import OutOfTime
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake

from .._shared import table_mistakes as shared
from .._shared.distributions import one_hot
from .._shared.table_answers import true_score
from .._shared.table_mistakes import on_entries, on_sequence
from .._shared.tables import Row, Table, TableSearch
from .trellis import Answer, TiesToLarger, Trellis

# Past this length, slow wrong methods cost much to run, and show nothing new.
_LONG = 200


def beam_of(width: Callable[[int], int]) -> Change:
    def run(self: Trellis) -> Any:
        if self.T > _LONG:
            return [0] * self.T, 0.0
        return TableSearch.solve(self.start, self.trans, self.T, width(len(self.start)))

    return with_steps(run=run)


def column_leaders(self: Trellis, table: list[Row], links: Table) -> list[int]:
    return [self.pick(column) for column in reversed(table)]


def follow_greedily(self: Trellis, table: list[Row], links: Table) -> list[int]:
    path = [self.pick(table[-1])]
    while len(path) < self.T:
        path.append(self.pick(links[path[-1]]))
    return path


def near_ties(**slack: float) -> Change:
    def pick(self: Trellis, scores: Row) -> int:
        best = max(scores)
        return [math.isclose(score, best, **slack) for score in scores].index(True)

    return with_steps(pick=pick)


def log_sum(scores: Iterable[float]) -> float:
    *rest, top = sorted(scores)
    return top + math.log1p(sum(math.exp(x - top) for x in rest)) if top > -math.inf else top


class Summing(Trellis):
    merge = staticmethod(log_sum)


def floored(floor: float) -> Change:
    return with_result(lambda result, a: result if result[1] > floor else ([0] * a.T, floor))


def forbidding_with(stand_in: float) -> Change:
    return on_entries(lambda entry: entry if entry > -math.inf else stand_in)


def overflow_the_stack(result: Answer, args: Any) -> Answer:
    if args.T > 990:
        raise RecursionError("maximum recursion depth exceeded")
    return result


def has_too_many_sequences(args: Any) -> bool:
    # A solution that is slow only on long inputs is not exponential.
    return bool(args.T <= 40 and len(args.start) ** args.T > 10**7)


def try_every_sequence(result: Answer, args: Any) -> Answer:
    if has_too_many_sequences(args):
        raise OutOfTime
    return result


def first_of_the_best_ends(self: Trellis, table: list[Row], links: Table) -> list[int]:
    *earlier, last = table
    ends = [one_hot(token, len(last)) for token, score in enumerate(last) if score == max(last)]
    paths: list[list[int]] = [self.right.follow([*earlier, end], links) for end in ends]
    return min(paths, key=lambda path: path[::-1])


def in_place(self: Trellis, column: list[float], links: Table) -> Row:
    for token, terms in enumerate(links):
        column[token] = max(map(self.extend, column, terms))
    return column


def loses_a_tie_from_the_end(attempt: Attempt) -> bool:
    if attempt.error or not true_score(attempt) == attempt.got[1] == attempt.expected[1]:
        return False
    return bool(attempt.got[0][::-1] < attempt.expected[0][::-1])


def has_only_the_score(attempt: Attempt) -> bool:
    """The score is right and the sequence is not, in a way that has no name of its own."""
    if attempt.error or shared.has_wrong_length(attempt):
        return False
    (sequence, score), (best, best_score), args = attempt.got, attempt.expected, attempt.args
    if not close(score, best_score) or true_score(attempt) == best_score or sequence[::-1] == best:
        return False
    trellis = Trellis(*args)
    columns = trellis.fill(args.start, list(zip(*args.trans)))
    return bool(sequence != list(map(trellis.pick, columns)))


def has_summed_score(attempt: Attempt) -> bool:
    args = attempt.args
    if attempt.error or args.T > _LONG or attempt.got[1] <= attempt.expected[1]:
        return False
    *_, last = Summing(*args).fill(args.start, list(zip(*args.trans)))
    return close(attempt.got[1], max(last)) or close(attempt.got[1], log_sum(last))


def sank_below_a_floor(attempt: Attempt) -> bool:
    best = attempt.expected[1]
    if best > -1e9 or attempt.error:
        return False
    return bool(best < attempt.got[1] < -1e5 and not shared.is_just_off(attempt))


FORWARDS = with_steps(run=Trellis.run_forwards)
OWN_SCORE = with_steps(column=lambda s, before, links: [*map(s.extend, before, map(max, links))])
LARGER = with_steps(pick=TiesToLarger.pick)

MISTAKES = [
    *shared.misread_model(OTHER_MISTAKES),
    Mistake(
        "ties-from-the-end", "ties", "Back-pointers and ties",
        "In a tie, your code appears to prefer the smallest last token, as following back-pointers "
        "does. Lexicographic order compares the first token first.",
        [FORWARDS,
         FORWARDS & with_steps(follow=first_of_the_best_ends)], loses_a_tie_from_the_end,
    ),
    Mistake(
        "ties-to-larger", "ties", "Back-pointers and ties",
        "Ties appear to go to the larger token. Does a later candidate replace an equal one, as "
        "with >=, or does max compare (score, token) pairs?",
        [LARGER, LARGER & FORWARDS],
    ),
    Mistake(
        "greedy", "exact", "Greedy and beam search are not exact",
        "Your code appears to take the best next token at each step. The best sequence may begin "
        "with a worse one.",
        [beam_of(lambda V: 1)], cost=LARGE_COST,
    ),
    Mistake(
        "prunes-like-a-beam", "exact", "Greedy and beam search are not exact",
        "Your code appears to keep only the top prefixes of each step, as beam search does. The "
        "best sequence can score badly for many steps. It is safe to drop a prefix only if a "
        "better one ends in the same token.",
        [beam_of(lambda V: V), beam_of(lambda V: 2), beam_of(lambda V: 20)],
        cost=LARGE_COST, right_for="tied-beam",
    ),
    Mistake(
        "best-of-each-column", "basics", "Reading the sequence from the table",
        "Your code appears to take the best token of each step separately. Those tokens may belong "
        "to different sequences.",
        [FORWARDS & with_steps(follow=column_leaders), with_steps(follow=column_leaders)],
    ),
    Mistake(
        "broken-backtrace", "basics", OTHER_MISTAKES,
        "Your sequence does not have the score that you return with it. Check which entries you "
        "use when you read the sequence from your table.",
        [on_sequence(lambda sequence: [0, *sequence[:-1]]), with_steps(follow=follow_greedily),
         with_steps(looked_up=lambda self, table: table[1:])],
        has_only_the_score,
    ),
    Mistake(
        "sums-over-paths", "basics", "A sum in place of the maximum",
        "Your code appears to add up the probabilities of all the ways to reach a token. That is "
        "the forward algorithm. Here you need only the best of those ways.",
        [FORWARDS & with_steps(merge=staticmethod(log_sum)),
         with_steps(merge=staticmethod(log_sum))],
        has_summed_score,
    ),
    Mistake(
        "overwrites-column", "basics", OTHER_MISTAKES,
        "Your code appears to overwrite scores that it still needs. Each step needs a separate "
        "list. Note that `[[0.0] * V] * T` holds the same list T times.",
        [with_steps(column=in_place)],
    ),
    Mistake(
        "wrong-neighbour", "basics", OTHER_MISTAKES,
        "Your code appears to add trans[a][b] to the stored score of the wrong one of a and b. "
        "Check the index or, with arrays, the axis along which you add the scores.",
        [OWN_SCORE,
         OWN_SCORE & FORWARDS & with_steps(follow=follow_greedily)],
    ),
    Mistake(
        "unfilled-column", "basics", OTHER_MISTAKES,
        "The loop that fills your table appears to end one step early, so the first token is "
        "chosen only by its entry in `start`. A range does not include its end, even when it "
        "counts down.",
        [with_steps(fill=lambda self, first, links: [*self.right.fill(first, links)[:-1], first])],
    ),
    shared.multiplies_probabilities(
        "Long sequences and very low scores", with_steps(extend=mul, empty_score=lambda self: 1.0)
    ),
    Mistake(
        "finite-minus-infinity", "precision", "Long sequences and very low scores",
        "Your code appears to use a large negative number in place of minus infinity. Real scores "
        "can be lower than that number.",
        [*map(floored, (-1e9, -1e18, -1e30)), *map(forbidding_with, (-1e9, -1e18, -1e30))],
        sank_below_a_floor, cost=SMALL_COST,
    ),
    shared.loses_precision(
        OTHER_MISTAKES, near_ties(rel_tol=1e-9), near_ties(rel_tol=0, abs_tol=1e-12)
    ),
    Mistake(
        "recursion-too-deep", "long", "Long sequences and very low scores",
        "Your code appears to make one recursive call for each step. Python allows only about "
        "1,000 nested calls, and T can be 3,000.",
        [with_result(overflow_the_stack)],
        lambda attempt: attempt.error == "RecursionError" and attempt.args.T > _LONG,
    ),
    Mistake(
        "exhaustive-search", "exact", "What it costs",
        "Your running time appears to grow exponentially with T, as it does if you try every "
        "sequence. Of the prefixes that end in the same token, you need to extend only one.",
        [with_result(try_every_sequence)],
        lambda attempt: attempt.error in ("OutOfTime", "MemoryError")
        and has_too_many_sequences(attempt.args),
        cost=LARGE_COST,
    ),
    *shared.slips_of_form(OTHER_MISTAKES),
]  # fmt: skip

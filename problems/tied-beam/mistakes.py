"""Known mistakes in `tied-beam`: each is a change to a step of `TableSearch`."""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_steps
from beamjudge.problem import LARGE_COST, SMALL_COST, Mistake, Stock
from beamjudge.tree import Path

from .._shared import table_mistakes as shared
from .._shared.table_mistakes import RESCORED, on_entries
from .._shared.tables import Beam, ExactSearch, TableSearch


def scoring(total: Callable[[float, float], float]) -> Change:
    return with_steps(child_scores=lambda self, score, row: [total(score, x) for x in row])


def ties_by(key: Callable[[Path], Any], reverse: bool = False) -> Change:
    return with_steps(
        tie_order=lambda self, pool: sorted(pool, key=lambda h: key(h[0]), reverse=reverse)
    )


def only_before_the_end(order: Callable[[Beam], Beam]) -> Change:
    def tie_order(self: TableSearch, pool: Beam) -> Beam:
        is_last_step = len(pool[0][0]) == self.T
        return sorted(pool) if is_last_step else order(pool)

    return with_steps(tie_order=tie_order)


def ranking_by(key: Callable[[TableSearch, Path, float], float]) -> Change:
    return with_steps(by_score=lambda self, pool: sorted(pool, key=lambda h: -key(self, *h)))


def newest_term(self: TableSearch, path: Path, score: float) -> Any:
    return self.trans[path[-2]][path[-1]] if len(path) > 1 else score


def shortlist_of(size: Callable[[int], int]) -> Change:
    return with_steps(shortlist=lambda self, siblings: self.ranked(siblings)[: size(self.B)])


def keep_all_that_tie(self: TableSearch, ranked: Beam) -> Beam:
    _, least = ranked[: self.B][-1]
    # The limit of 60 stops the beam from growing exponentially when everything ties.
    return [(path, score) for path, score in ranked[:60] if score >= least]


def pool_until_a_parent_ties(self: TableSearch, beam: Beam) -> Beam:
    pool: Beam = []
    for path, score in beam:
        if sum(other >= score for _, other in pool) >= self.B:
            break
        pool += self.shortlist(self.children(path, score))
    return pool


MULTIPLYING = scoring(lambda score, entry: score * entry)
LARGER_FIRST = ties_by(tuple, reverse=True)
MERGING = with_steps(merge=ExactSearch.merge)
# The same answer as keeping every sequence, without the exponential growth.
NEVER_CUT = MERGING & with_steps(keep=lambda self, ranked: ranked)

MISTAKES = [
    *shared.misread_model("The model"),
    Mistake(
        "wrong-row", "basics", "The model",
        "Your code appears to read the same row at every step. The next token's term is in the "
        "row of trans that belongs to the sequence's last token.",
        [with_steps(next_row=lambda self, path: self.trans[path[0]]),
         with_steps(next_row=lambda self, path: self.start)],
    ),
    Mistake(
        "overwrites-parent-score", "basics", "The model",
        "Each continuation appears to start from its sibling's score, not its parent's. Is the "
        "parent's score changed inside the loop over tokens?",
        [with_steps(child_scores=lambda self, score, row: [*accumulate([score, *row])][1:])],
    ),
    Mistake(
        "ignores-parent-score", "pruning", "One round by hand",
        "Your code appears to rank continuations by their newest term alone. A sequence's score "
        "is the sum of all its terms, so it includes its parent's score.",
        [scoring(lambda score, entry: entry), ranking_by(newest_term)],
    ),
    Mistake(
        "counts-parent-twice", "basics", "One round by hand",
        "Your code appears to add the parent's score twice. A continuation's score is its "
        "parent's score plus one new term.",
        [scoring(lambda score, entry: 2 * score + entry)],
    ),
    Mistake(
        "prefers-lowest-score", "basics", "One round by hand",
        "Your code appears to choose the lowest score where it should choose the highest. Scores "
        "are negative, and the best is the one nearest to 0.",
        [ranking_by(lambda self, path, score: -score),
         with_steps(winner=lambda self, beam: beam[-1])],
    ),
    shared.multiplies_probabilities("Why logs", MULTIPLYING),
    Mistake(
        "multiplies-logs", "basics", "Why logs",
        "Your code appears to multiply the log-probabilities. It is probabilities that multiply: "
        "a product of negative logs changes sign at every step, and measures nothing.",
        [MULTIPLYING],
    ),
    Mistake(
        "adds-probabilities", "pruning", "Why logs",
        "Your code appears to turn the logs into probabilities and add those. The probability of "
        "a sequence is a product, so it is the logs that add.",
        [on_entries(math.exp), on_entries(math.exp) & RESCORED],
    ),
    Mistake(
        "prunes-per-beam", "pruning", "Pooled, not per parent",
        "Your code appears to choose among each parent's continuations separately. The beam is the "
        "top B of all of them together: one parent may fill it, and another lose every child.",
        [shortlist_of(lambda B: 1),
         shortlist_of(lambda B: B) & NEVER_CUT
         & with_steps(first_cut=lambda self, pool: self.cut(pool)[: self.B]),
         shortlist_of(lambda B: 2)],
    ),
    Mistake(
        "ties-by-generation-order", "ties", "Ties",
        "Ties appear to go to whichever candidate was generated first. That follows your loops "
        "and the parents' scores, not the order of the sequences.",
        [with_steps(tie_order=lambda self, pool: pool), ties_by(lambda path: path[-1]),
         only_before_the_end(list)],
    ),
    Mistake(
        "ties-to-larger", "ties", "Ties",
        "Ties appear to go to the larger sequence. Putting the highest score first has turned the "
        "order of the sequences round too, and that should stay ascending.",
        [LARGER_FIRST,
         with_steps(tie_order=lambda self, pool: pool[::-1]),
         only_before_the_end(lambda pool: sorted(pool, reverse=True)),
         LARGER_FIRST & with_steps(winner=lambda self, beam: self.by_score(sorted(beam))[0]),
         with_steps(winner=lambda self, beam: self.by_score(sorted(beam, reverse=True))[0])],
    ),
    Mistake(
        "ties-by-last-token", "ties", "Ties",
        "Ties appear to be settled by the newest token. Lexicographic order compares whole "
        "sequences, starting from their first tokens.",
        [ties_by(lambda path: path[::-1])],
    ),
    Mistake(
        "ties-as-text", "ties", "Ties",
        'Ties appear to be settled by comparing sequences as text, where "10" comes before "2". '
        "Tokens compare as numbers.",
        [ties_by(lambda path: list(map(str, path)))], cost=SMALL_COST,
    ),
    Mistake(
        "keeps-ties-at-cut", "ties", "Ties",
        "Your code appears to keep every sequence that ties for the last slot. The beam never "
        "holds more than B: the tie rule says which one stays.",
        [with_steps(keep=keep_all_that_tie)],
    ),
    Mistake(
        "skips-tied-parent", "ties", "Ties",
        "Your code appears to skip a parent that only ties with the B-th best candidate so far. "
        "A term can be 0, so that parent's child can still tie, and win the tie.",
        [with_steps(pool=pool_until_a_parent_ties)], cost=SMALL_COST,
    ),
    Mistake(
        "skips-first-prune", "pruning", "The first cut",
        "Your code appears to carry every first token into the second step. The single tokens are "
        "candidates like any others, and only B of them survive.",
        [with_steps(first_cut=lambda self, pool: self.ranked(pool))],
    ),
    Mistake(
        "wrong-first-beam", "pruning", "The first cut",
        "Your search appears to begin with only the best token, or with tokens 0 to B − 1. It "
        "begins with the B tokens that have the highest start terms.",
        [with_steps(first_cut=lambda self, pool: self.cut(pool)[:1]),
         with_steps(first_cut=lambda self, pool: self.cut(pool[: self.B]))],
    ),
    Mistake(
        "exact-search", "pruning", "Greedy, beam and exhaustive",
        "Your code appears to find the best of all sequences, as Viterbi or an exhaustive search "
        "would. The task is what a beam of width B finds, even when it has pruned the best.",
        [NEVER_CUT], cost=LARGE_COST, right_for="viterbi",
    ),
    Mistake(
        "ignores-width", "pruning", "Greedy, beam and exhaustive",
        "Your code appears to follow only the best token at each step, whatever B is. That is "
        "greedy decoding: a sequence that starts behind can still win.",
        [with_arguments(B=lambda a: 1)], cost=LARGE_COST,
    ),
    Mistake(
        "width-off-by-one", "pruning", "The first cut",
        "Your beam appears to hold one sequence more, or one fewer, than B. The last slot can "
        "decide the answer.",
        [with_arguments(B=lambda a: a.B + 1), with_arguments(B=lambda a: max(a.B - 1, 1)),
         with_steps(keep=lambda self, ranked: ranked[: self.B + (len(ranked[0][0]) > 1)]),
         with_steps(first_cut=lambda self, pool: self.ranked(pool)[: self.B + 1])],
    ),
    Mistake(
        "width-capped-by-vocabulary", "pruning", "Pooled, not per parent",
        "Your beam appears never to hold more than V sequences. Only the first step is limited to "
        "V candidates; after it there are more, and room for B.",
        [with_arguments(B=lambda a: min(a.B, len(a.start)))],
    ),
    Mistake(
        "merges-same-last-token", "pruning", "Pooled, not per parent",
        "Your code appears to keep only one sequence for each last token. That is a real "
        "technique, but this search does not use it: each sequence takes a slot of its own.",
        [MERGING],
    ),
    Stock("floors-scores", "precision", "Why logs"),
    shared.loses_precision(
        "Why a relative tolerance", ranking_by(lambda self, path, score: round(score, 9))
    ),
    Mistake(
        "returns-whole-beam", "basics", "The model",
        "Your code appears to return the whole last beam. The result is only its first-ranked "
        "sequence, with that sequence's score.",
        [with_steps(winner=lambda self, beam: beam)], cost=SMALL_COST,
    ),
    *shared.slips_of_form("The model"),
]  # fmt: skip

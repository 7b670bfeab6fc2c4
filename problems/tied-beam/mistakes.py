"""Known mistakes in `tied-beam`: each is a change to a step of `TableSearch`."""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_steps
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Mistake, Stock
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
    *shared.misread_model(OTHER_MISTAKES),
    Mistake(
        "wrong-row", "basics", OTHER_MISTAKES,
        "Your code appears to read the same row at every step. The next token's entry is in the "
        "row of trans for the sequence's last token.",
        [with_steps(next_row=lambda self, path: self.trans[path[0]]),
         with_steps(next_row=lambda self, path: self.start)],
    ),
    Mistake(
        "overwrites-parent-score", "basics", OTHER_MISTAKES,
        "Your code appears to change a sequence's score inside the loop over tokens. Then each "
        "token's score includes those of the tokens tried before it.",
        [with_steps(child_scores=lambda self, score, row: [*accumulate([score, *row])][1:])],
    ),
    Mistake(
        "ignores-parent-score", "pruning", OTHER_MISTAKES,
        "Your code appears to rank candidates by their newest token's entry alone. A sequence's "
        "score is the sum of the entries for all its tokens.",
        [scoring(lambda score, entry: entry), ranking_by(newest_term)],
    ),
    Mistake(
        "counts-parent-twice", "basics", OTHER_MISTAKES,
        "When your code extends a sequence, it appears to add that sequence's score twice. The "
        "new score is the old score plus one entry of the table.",
        [scoring(lambda score, entry: 2 * score + entry)],
    ),
    Mistake(
        "prefers-lowest-score", "basics", OTHER_MISTAKES,
        "Your code appears to choose the lowest score where it should choose the highest. Scores "
        "are negative, and the best is the one nearest to 0.",
        [ranking_by(lambda self, path, score: -score),
         with_steps(winner=lambda self, beam: beam[-1])],
    ),
    shared.multiplies_probabilities(OTHER_MISTAKES, MULTIPLYING),
    Mistake(
        "multiplies-logs", "basics", OTHER_MISTAKES,
        "Your code appears to multiply the log-probabilities. Their product changes sign at every "
        "step. Probabilities are multiplied, but their logs are added.",
        [MULTIPLYING],
    ),
    Mistake(
        "adds-probabilities", "pruning", OTHER_MISTAKES,
        "Your code appears to turn the logs into probabilities and add those. The probability of "
        "a sequence is a product, so add the logs themselves.",
        [on_entries(math.exp), on_entries(math.exp) & RESCORED],
    ),
    Mistake(
        "prunes-per-beam", "pruning", "One list for all candidates",
        "Your code appears to choose among the candidates of each sequence separately. Put all "
        "the step's candidates in one list, and keep the best B. They may all come from one "
        "sequence.",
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
        "Ties appear to go to the larger sequence. The smaller one should win. If you reverse a "
        "sort to put the highest score first, that can reverse the order of the sequences too.",
        [LARGER_FIRST,
         with_steps(tie_order=lambda self, pool: pool[::-1]),
         only_before_the_end(lambda pool: sorted(pool, reverse=True)),
         LARGER_FIRST & with_steps(winner=lambda self, beam: self.by_score(sorted(beam))[0]),
         with_steps(winner=lambda self, beam: self.by_score(sorted(beam, reverse=True))[0])],
    ),
    Mistake(
        "ties-by-last-token", "ties", "Ties",
        "Ties appear to be decided by the newest token. Compare whole sequences, starting from "
        "their first tokens.",
        [ties_by(lambda path: path[::-1])],
    ),
    Mistake(
        "ties-as-text", "ties", OTHER_MISTAKES,
        "Ties appear to be decided by comparing sequences as text, where \"10\" comes before "
        "\"2\". Compare tokens as numbers.",
        [ties_by(lambda path: list(map(str, path)))], cost=SMALL_COST,
    ),
    Mistake(
        "keeps-ties-at-cut", "ties", "Ties",
        "Your code appears to keep every sequence that ties for the last place in the beam. The "
        "beam never holds more than B: the tie rule says which one stays.",
        [with_steps(keep=keep_all_that_tie)],
    ),
    Mistake(
        "skips-tied-parent", "ties", OTHER_MISTAKES,
        "Your code appears not to extend a sequence whose score equals the B-th best candidate so "
        "far. An entry can be 0, so the longer sequence can have that same score, and win the "
        "tie.",
        [with_steps(pool=pool_until_a_parent_ties)], cost=SMALL_COST,
    ),
    Mistake(
        "skips-first-prune", "pruning", "The first step",
        "Your code appears to carry every first token into the second step. The single tokens are "
        "candidates like any others, and only the best B of them stay.",
        [with_steps(first_cut=lambda self, pool: self.ranked(pool))],
    ),
    Mistake(
        "wrong-first-beam", "pruning", OTHER_MISTAKES,
        "Your search appears to begin with only the best token, or with tokens 0 to B − 1. It "
        "must begin with the B tokens that have the highest entries in `start`.",
        [with_steps(first_cut=lambda self, pool: self.cut(pool)[:1]),
         with_steps(first_cut=lambda self, pool: self.cut(pool[: self.B]))],
    ),
    Mistake(
        "exact-search", "pruning", "Greedy, beam and exhaustive",
        "Your code appears to find the best of all sequences, as Viterbi's method or an "
        "exhaustive search would. Return what a beam of width B finds, even when that is not the "
        "best.",
        [NEVER_CUT], cost=LARGE_COST, right_for="viterbi",
    ),
    Mistake(
        "ignores-width", "pruning", "Greedy, beam and exhaustive",
        "Your code appears to follow only the best token at each step, whatever B is. That is "
        "greedy decoding: a sequence that starts behind can still win.",
        [with_arguments(B=lambda a: 1)], cost=LARGE_COST,
    ),
    Stock(
        "width-off-by-one", "pruning", OTHER_MISTAKES,
        [with_steps(keep=lambda self, ranked: ranked[: self.B + (len(ranked[0][0]) > 1)]),
         with_steps(first_cut=lambda self, pool: self.ranked(pool)[: self.B + 1])],
        off_by_one="B",
        explanation="Your beam appears to hold one sequence more, or one fewer, than B. The "
        "sequence in the last place can become the answer.",
    ),
    Mistake(
        "width-capped-by-vocabulary", "pruning", OTHER_MISTAKES,
        "Your beam appears never to hold more than V sequences, where V is the number of tokens. "
        "Only the first step is limited to V candidates. Later steps have more, and keep up to B.",
        [with_arguments(B=lambda a: min(a.B, len(a.start)))],
    ),
    Mistake(
        "merges-same-last-token", "pruning", OTHER_MISTAKES,
        "Your code appears to keep only one sequence for each last token. Some searches do that. "
        "In this one, each sequence takes its own place in the beam.",
        [MERGING],
    ),
    Stock("floors-scores", "precision", OTHER_MISTAKES),
    shared.loses_precision(
        "Close is not equal", ranking_by(lambda self, path, score: round(score, 9))
    ),
    Mistake(
        "returns-whole-beam", "basics", OTHER_MISTAKES,
        "Your code appears to return the whole last beam. The result is only its first-ranked "
        "sequence, with that sequence's score.",
        [with_steps(winner=lambda self, beam: beam)], cost=SMALL_COST,
    ),
    *shared.slips_of_form(OTHER_MISTAKES),
]  # fmt: skip

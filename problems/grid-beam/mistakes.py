"""Known mistakes in `grid-beam`."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock
from beamjudge.tree import Path

from .._shared.distributions import log_softmax
from .._shared.floats import single
from .._shared.search_mistakes import drops_stop_token
from .search import Counts, GridSearch, Hypothesis, Move, TiesToLarger, holds


def matching(retries: bool) -> Change:
    """Reads progress off the tokens. After a mismatch, it may retry the token as a start."""

    def after(search: GridSearch, placed: Counts, token: int) -> Counts:
        for i in search.unfinished(placed):
            if token == search.phrases[i][placed[i]]:
                return search.place(placed, i)[1]
            placed = (*placed[:i], 0, *placed[i + 1 :])
            if not retries:
                return placed
        return next((counts for first, counts in search.starts(placed) if first == token), placed)

    return with_steps(
        moves=lambda s, placed, V: [(t, after(s, placed, t)) for t, _ in s.free(placed, V)]
    )


def free_only_if(is_allowed: Callable[[GridSearch, Counts, int], bool]) -> Change:
    return with_steps(
        free=lambda s, placed, V: [
            m for m in s.right.free(placed, V) if is_allowed(s, placed, m[0])
        ]
    )


def when_closed(generates: bool, starts: bool) -> Change:
    def moves(search: GridSearch, placed: Counts, vocabulary: int) -> list[Move]:
        forced = [search.place(placed, i) for i in search.unfinished(placed)]
        free = search.free(placed, vocabulary) if generates or not forced else []
        return free + (search.starts(placed) if starts or not forced else []) + forced

    return with_steps(moves=moves)


def one_per_sequence(order: Callable[[list[Hypothesis]], Any]) -> Change:
    """The last in this order is kept."""
    return with_steps(distinct=lambda s, pool: {each[1]: each for each in order(pool)}.values())


def finishes_only_if_kept(search: GridSearch, pool: list[Hypothesis]) -> list[Hypothesis]:
    search.finished += [each for each in pool[: search.width] if each[1][-1] == search.stop]
    return [each for each in pool[: search.width] if each[1][-1] != search.stop]


def only_likeliest(search: GridSearch, path: Path) -> list[float]:
    row = search.model(path)
    best = sorted(range(len(row)), key=lambda token: -row[token])[: search.width]
    return [term if token in best else -math.inf for token, term in enumerate(row)]


def without_contained(phrases: Sequence[Sequence[int]]) -> list[Sequence[int]]:
    """Drops each phrase that a longer or earlier one already holds."""
    kept: list[Sequence[int]] = []
    for phrase in sorted(phrases, key=len, reverse=True):
        if not any(holds(other, [phrase]) for other in kept):
            kept.append(phrase)
    return [phrase for phrase in phrases if any(phrase is other for other in kept)]


def shares_positions(attempt: Attempt) -> bool:
    if attempt.error or len(attempt.got[0]) > attempt.args.max_token:
        return False
    sequence, phrases = attempt.got[0], attempt.args.phrases
    return not holds(sequence, phrases) and all(holds(sequence, [phrase]) for phrase in phrases)


def returns_unfinished(attempt: Attempt) -> bool:
    if attempt.error or attempt.expected[0] or attempt.got[1] == -math.inf:
        return False
    return attempt.args.stop_word_id not in attempt.got[0]


FINISHED_COMPETE = with_steps(leaves=lambda s, child: False, cut=finishes_only_if_kept)
FINISHED_STAY = with_steps(
    leaves=lambda s, child: False,
    children=lambda s, parent: [parent] if s.stop in parent[1] else s.right.children(parent),
    fallback=lambda s: [each for each in s.columns[-1] if s.stop in each[1]],
)

MISTAKES = [
    Mistake(
        "one-shared-beam", "pruning", "Why one beam is not enough",
        "Your code appears to keep one beam for all hypotheses. One that has placed an unlikely "
        "phrase token then loses to those that have not placed it yet. Keep the best beam_size of "
        "each row.",
        [with_steps(row=lambda s, placed: 0)], cost=LARGE_COST,
    ),
    Mistake(
        "rows-by-phrases", "pruning", "What a row counts",
        "Your rows appear to count whole phrases. Count placed tokens. Otherwise, a hypothesis in "
        "the middle of an unlikely phrase can be dropped before it completes the phrase.",
        [with_steps(row=lambda s, placed: sum(map(int.__eq__, placed, s.goal))),
         with_steps(row=lambda s, placed: sum(map(bool, placed)))],
    ),
    Mistake(
        "row-of-the-parent", "pruning", OTHER_MISTAKES,
        "Your code appears to put a new hypothesis in the row of the one that it came from. "
        "Placing a token moves it up a row, so count after the move.",
        [with_steps(counted=lambda s, parent, child: parent[2])],
    ),
    Mistake(
        "beam-for-each-subset", "pruning", "What it costs",
        "Your code appears to keep a beam for each value of `placed`. The number of beams then "
        "grows exponentially with the number of phrases. Here, all hypotheses that have placed "
        "equally many tokens share one row.",
        [with_steps(row=lambda s, placed: placed)],
    ),
    Mistake(
        "misses-overlapping-start", "overlaps", "False starts",
        "Your code appears always to count a token that matches a phrase as part of that phrase. "
        "The phrase may really begin at a later token. Try such a token both ways: as a start, "
        "and as an ordinary token.",
        [matching(retries=False), matching(retries=True),
         free_only_if(lambda s, placed, token: token not in dict(s.starts(placed)))],
    ),
    Mistake(
        "phrases-share-positions", "overlaps", "False starts",
        "One position of your output appears to count for two phrases. Each phrase needs positions "
        "of its own, even if it is listed twice.",
        [with_arguments(phrases=lambda args: without_contained(args.phrases))],
        shares_positions,
    ),
    Mistake(
        "phrases-only-at-edges", "words", OTHER_MISTAKES,
        "Your phrases appear to go only at the start of the output, or only at its end. Other "
        "tokens may come before, between and after them.",
        [free_only_if(lambda s, placed, token: placed == s.goal),
         free_only_if(lambda s, placed, token: not any(placed) or token == s.stop)],
    ),
    Mistake(
        "phrases-in-order", "phrases", OTHER_MISTAKES,
        "Your code appears to place the phrases in the order given. An open hypothesis may start "
        "any phrase that it has not used.",
        [with_steps(starts=lambda s, placed: s.right.starts(placed)[:1])],
    ),
    Mistake(
        "breaks-phrases", "phrases", "Nothing inside a phrase",
        "Your code appears to allow other tokens inside a phrase. Once a phrase is started, the "
        "only move is its next token, until the phrase is complete.",
        [when_closed(generates=True, starts=True), when_closed(generates=True, starts=False),
         when_closed(generates=False, starts=True)],
    ),
    Mistake(
        "finishes-too-early", "words", "Finishing",
        "Your sequences appear to stop before every phrase is placed. The stop token is allowed "
        "only when all of them are.",
        [with_steps(may_stop=lambda s, placed: True)],
    ),
    Mistake(
        "never-finishes", "words", OTHER_MISTAKES,
        "Your code appears to find nothing whenever there is a phrase to place. Check that every "
        "placed token is counted, including those of phrase 0. Check also that a hypothesis may "
        "finish once it has placed them all.",
        [with_steps(may_stop=lambda s, placed: not placed)],
        cost=LARGE_COST,
    ),
    Mistake(
        "unscored-tokens", "words", OTHER_MISTAKES,
        "Your code appears not to score phrase tokens, or the stop token. Every token adds its "
        "log-probability. That is how the search finds a good position for a phrase.",
        [with_steps(term=lambda s, row, token, is_forced: 0.0 if is_forced else row[token]),
         with_steps(term=lambda s, row, token, is_forced: 0.0 if token == s.stop else row[token])],
    ),
    Mistake(
        "keeps-duplicates", "pruning", "The same hypothesis twice",
        "Your code appears to keep the same hypothesis twice. A token can be generated and then "
        "placed, or placed and then generated. Both give the same sequence and the same `placed`, "
        "so keep only one.",
        [with_steps(distinct=lambda s, pool: pool)],
    ),
    Mistake(
        "merges-by-sequence", "pruning", "The same hypothesis twice",
        "Your code appears to merge hypotheses that have the same sequence but different "
        "`placed`. They have different phrases left to place, so they are separate hypotheses.",
        [one_per_sequence(lambda pool: sorted(pool, reverse=True)), one_per_sequence(reversed),
         one_per_sequence(list)],
    ),
    Mistake(
        "finished-take-slots", "pruning", OTHER_MISTAKES,
        "Finished sequences appear to compete for places in the top row. Some searches work that "
        "way. Here a sequence finishes however low its score, and takes no place.",
        [FINISHED_COMPETE, FINISHED_STAY], right_for="batched-beam",
    ),
    Mistake(
        "stops-at-first-finish", "words", "Finishing",
        "Your search appears to end as soon as one sequence, or beam_size of them, has finished. "
        "A longer sequence can still score higher.",
        [with_steps(is_done=lambda s: bool(s.finished)),
         with_steps(is_done=lambda s: len(s.finished) >= s.width)],
    ),
    drops_stop_token(
        "words", OTHER_MISTAKES, with_result(lambda pair, args: (pair[0][:-1], pair[1]))
    ),
    Mistake(
        "returns-unfinished", "impossible", OTHER_MISTAKES,
        "When nothing finishes, your code appears to return an unfinished sequence. In that case, "
        "return the empty sequence with the score `-math.inf`.",
        [with_steps(fallback=lambda s: [each for each in s.columns[-1] if each[2] == s.goal])],
        returns_unfinished,
    ),
    Mistake(
        "takes-impossible-tokens", "impossible", OTHER_MISTAKES,
        "Your code appears to take tokens whose log-probability is minus infinity. No move may "
        "take one, not even to place a phrase or to finish.",
        [with_steps(is_possible=lambda s, log_prob: True)],
    ),
    Stock(
        "steps-off-by-one", "impossible", OTHER_MISTAKES, off_by_one="max_token",
        explanation="Your search appears to take one step too many or too few. The stop token "
        "counts towards max_token.",
    ),
    Stock("greedy-search", "pruning", OTHER_MISTAKES),
    Stock(
        "wrong-width", "pruning", OTHER_MISTAKES, off_by_one="beam_size",
        explanation="Your rows appear to hold one hypothesis more, or one fewer, than beam_size. "
        "The last one in any row can lead to the answer.",
    ),
    Mistake(
        "wrong-tie-order", "ties", OTHER_MISTAKES,
        "Your code appears to rank equal scores in the wrong order. The smaller sequence comes "
        "first, and then the smaller `placed`. Use that order in every row, and for the result.",
        [with_steps(ranked=TiesToLarger.ranked),
         with_steps(best=lambda s, finished: min(finished, key=lambda each: each[0])),
         with_steps(ranked=lambda s, pool: sorted(pool, key=lambda each: each[0])),
         with_steps(ranked=lambda s, pool: sorted(pool, key=lambda each: each[:2])),
         with_steps(ranked=lambda s, pool: sorted(pool, key=lambda h: (h[0], h[2], h[1])))],
    ),
    Mistake(
        "shortlists-tokens", "words", OTHER_MISTAKES,
        "Each hypothesis appears to try only its beam_size likeliest tokens. A phrase's token, and "
        "the stop token, must be tried however unlikely they are.",
        [with_steps(log_probs=only_likeliest)],
    ),
    Mistake(
        "normalises-log-probs", "words", OTHER_MISTAKES,
        "Your code appears to rescale the model's answer, as log_softmax does. The numbers are "
        "log-probabilities already. Use them as they are, even if the probabilities do not add up "
        "to 1.",
        [with_steps(log_probs=lambda s, path: log_softmax(s.model(path)))],
    ),
    Stock("floors-scores", "ties", OTHER_MISTAKES),
    Stock("cuts-context", "words", OTHER_MISTAKES),
    Stock(
        "cache-key-collides", "pruning", OTHER_MISTAKES,
        explanation="Your code appears to treat two different sequences as the same, in a cache "
                    "of the model's answers or when it removes duplicates. A key needs the whole "
                    "sequence, in order.",
    ),
    Stock(
        "loses-precision", "ties", OTHER_MISTAKES,
        [with_steps(add=lambda s, cost, term: single(cost - single(term)))],
    ),
    Mistake(
        "wrong-form", "words", OTHER_MISTAKES,
        "Your result appears to have the wrong form. Return one [sequence, score] pair. The score "
        "is a sum of log-probabilities, so it is at most 0.",
        [with_result(lambda result, args: result[0]), with_result(lambda result, args: [result]),
         with_result(lambda result, args: result[::-1]),
         with_result(lambda result, args: (result[0], -result[1])),
         with_result(lambda result, args: (result[0], -result[1]) if result[0] else result)],
        cost=SMALL_COST,
    ),
]  # fmt: skip

"""Known mistakes in `beam-step`: each is a change to a part of `Step`."""

import math

from beamjudge.problem import (
    LARGE_COST,
    OTHER_MISTAKES,
    SMALL_COST,
    Mistake,
    Stock,
    with_arguments,
    with_steps,
)

from .._shared.search_mistakes import ONE_NARROWER
from .step import Candidate, Step

SCORING, POOLING = "Adding the log", "One pool for all"
ZEROS, COPYING = "Probability 0", "A new list for each candidate"


def with_shared_list(step: Step, sequence: list[int], token: int) -> list[int]:
    sequence.append(token)
    return sequence


def best_first(step: Step, children: list[Candidate]) -> list[Candidate]:
    return sorted(children, key=lambda child: -child[1])


def cut_for_each_parent(step: Step, ranked: list[Candidate]) -> list[Candidate]:
    best = [best_first(step, step.children(at)) for at in range(len(step.sequences))]
    return step.ranked([child for children in best for child in children[: step.beam_size]])


def in_pool_order(step: Step, ranked: list[Candidate]) -> list[Candidate]:
    return sorted(ranked[: step.beam_size], key=step.pool.index)


KEEPS_ZEROS = with_steps(is_possible=lambda step, prob: True)

MISTAKES = [
    Mistake(
        "adds-probability", "scores", SCORING,
        "Your code appears to add the probability itself to the score. The score is a log, so add "
        "the log of the probability.",
        [with_steps(log=lambda step, prob: prob)],
    ),
    Mistake(
        "multiplies-score", "scores", OTHER_MISTAKES,
        "Your code appears to multiply the score. Probabilities are multiplied, but a score is a "
        "log, and logs are added.",
        [
            with_steps(add=lambda step, score, log_prob: score * log_prob),
            with_steps(add=lambda step, score, prob: score * prob, log=lambda step, prob: prob),
        ],
    ),
    Mistake(
        "forgets-score", "scores", SCORING,
        "Your code appears to score only the new token. A candidate's score is for the whole "
        "sequence, so it includes the score that the sequence already had.",
        [with_steps(add=lambda step, score, log_prob: log_prob)],
    ),
    Mistake(
        "overwrites-parent-score", "scores", OTHER_MISTAKES,
        "Your code appears to change the sequence's score inside the loop over tokens. Then each "
        "token's score includes those of the tokens tried before it.",
        [with_steps(parent_score_after=lambda step, score, child: child)],
    ),
    Mistake(
        "wrong-log", "scores", OTHER_MISTAKES,
        "Your code appears to use the log to base 2 or 10. The scores use `math.log`.",
        [
            with_steps(log=lambda step, prob: math.log2(prob)),
            with_steps(log=lambda step, prob: math.log10(prob)),
        ],
        cost=SMALL_COST,
    ),
    Mistake(
        "multiplies-probabilities", "limits", SCORING,
        "Your code appears to turn the score back into a probability. For a very low score, that "
        "is too small for a float, and becomes 0. Keep the score as a log, and add to it.",
        [with_steps(add=lambda step, score, log: math.log(math.exp(score) * math.exp(log)))],
        cost=SMALL_COST,
    ),
    Mistake(
        "wrong-row", "pool", OTHER_MISTAKES,
        "Your code appears to use the wrong row of `probs`. `sequences[i]` needs `probs[i]`.",
        [with_steps(row=lambda step, parent: step.probs[0])],
    ),
    Mistake(
        "prunes-per-beam", "pool", POOLING,
        "Your code appears to choose among the candidates of each sequence separately. Put all "
        "the candidates in one list, and keep the best of that list.",
        [
            with_steps(shortlist=lambda step, children: best_first(step, children)[:1]),
            with_steps(cut=cut_for_each_parent),
        ],
        cost=LARGE_COST,
    ),
    Mistake(
        "keeps-worst", "pool", OTHER_MISTAKES,
        "Your code appears to keep the lowest scores. Higher is better: -1 beats -2. Python sorts "
        "the smallest first unless you tell it otherwise.",
        [with_steps(ranked=lambda step, pool: sorted(pool, key=lambda pair: pair[1]))],
    ),
    Mistake(
        "ranks-by-sequence", "pool", POOLING,
        "Your code appears to order the candidates by their tokens, or not at all. Order them by "
        "score. Python sorts pairs by their first item unless you give it a `key`.",
        [
            with_steps(ranked=lambda step, pool: sorted(pool, reverse=True)),
            with_steps(ranked=lambda step, pool: sorted(pool)),
            with_steps(ranked=lambda step, pool: pool),
        ],
    ),
    Stock("greedy-search", "pool", OTHER_MISTAKES),
    Stock(
        "wrong-width", "pool", OTHER_MISTAKES,
        [ONE_NARROWER, with_arguments(beam_size=lambda args: len(args.sequences)),
         with_arguments(beam_size=lambda args: sum(map(len, args.probs)))],
        off_by_one="beam_size",
        explanation="Your code appears to keep the wrong number of candidates. Keep `beam_size` of "
        "them. That may be more or fewer than the number of sequences that you were given.",
    ),
    Mistake(
        "unsorted-results", "pool", OTHER_MISTAKES,
        "Your code appears to keep the right candidates, in the wrong order. The best comes first.",
        [
            with_steps(cut=lambda step, ranked: ranked[: step.beam_size][::-1]),
            with_steps(cut=in_pool_order),
        ],
        cost=SMALL_COST,
    ),
    Mistake(
        "log-of-zero", "zeros", ZEROS,
        "Your code appears to make a candidate from a token with probability 0. That token cannot "
        "come next, and 0 has no log. Skip it.",
        [
            KEEPS_ZEROS,
            KEEPS_ZEROS & with_steps(log=lambda step, prob: math.log(prob) if prob else -math.inf),
        ],
        # Impossible candidates all tie, so no variant can say which of them are kept.
        sign=lambda attempt: any(score == -math.inf for _, score in attempt.got or ()),
    ),
    Stock("adds-epsilon", "zeros", ZEROS),
    Mistake(
        "drops-sequence", "scores", OTHER_MISTAKES,
        "Your code appears to return only the new token. Return the whole sequence, with the new "
        "token at its end.",
        [with_steps(extended=lambda step, sequence, token: [token])], cost=SMALL_COST,
    ),
    Mistake(
        "shares-list", "scores", COPYING,
        "Your code appears to append every token to the same list, so the candidates all share "
        "it. Each candidate needs a new list.",
        [with_steps(extended=with_shared_list)],
    ),
    Stock("mutates-input", "scores", OTHER_MISTAKES),
    Stock("loses-precision", "scores", OTHER_MISTAKES),
]  # fmt: skip

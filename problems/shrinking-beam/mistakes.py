"""Known mistakes in `shrinking-beam`."""

import math

from beamjudge.authoring.steps import with_steps
from beamjudge.problem import MODERATE_COST, OTHER_MISTAKES, Mistake
from beamjudge.tree import Path

from .._shared import callback_changes as wrong
from .._shared.callback_mistakes import IN_EVERY_VARIANT, WITH_SCORES, usual
from .._shared.callback_search import Beam, CallbackSearch, Step
from .search import ShrinkingSearch as Search

FULL_WIDTH = with_steps(slots=lambda s: s.width)


def one_less_a_step(search: Search) -> int:
    return search.width - sum(bool(step.ended) for step in search.history)


def subtracts_the_total_again(search: Search) -> int:
    totals = (len(search.finished_by(index + 1)) for index in range(len(search.history)))
    return max(search.width - sum(totals), 0)


def refilled(search: Search, candidates: Beam) -> Step:
    slots = max(search.slots(), 0)
    return Step(
        search.by_ending(candidates)[0][:slots], [], search.by_ending(candidates[:slots])[1]
    )


def best_child_each(search: Search, beam: Beam) -> Beam:
    count = 1 if search.history else None
    return [child for parent in beam for child in search.ranked(search.children(*parent))[:count]]


def without_stop_term(search: Search, score: float, path: Path) -> float:
    if search.stop in path[len(search.prompt) :]:
        score -= math.log(search.model(path[:-1])[search.stop])
    return score


def per_token(search: Search, contenders: Beam) -> Beam:
    return search.ranked(
        [(score / max(search.length(path), 1), path) for score, path in contenders]
    )


MISTAKES = [
    Mistake(
        "width-never-shrinks", "shrinking", "The width must drop",
        "Your beam appears to stay at full width after a sequence has finished. Here the width "
        "drops by one for each finished sequence.",
        [FULL_WIDTH, FULL_WIDTH & wrong.ONE_BEAM_OF_RESULTS,
         FULL_WIDTH & wrong.ONE_BEAM_OF_RESULTS & wrong.STOPS_AT_K_FINISHED,
         with_steps(split=refilled)],
        cost=2 * MODERATE_COST,
    ),
    Mistake(
        "miscounts-width", "shrinking", OTHER_MISTAKES,
        "Your width appears to drop by the wrong amount. It drops by exactly one for each "
        "sequence that finishes, and several can finish in one step.",
        [with_steps(slots=one_less_a_step), with_steps(slots=subtracts_the_total_again)],
    ),
    usual("stops-at-first-finish", "basics"),
    Mistake(
        "every-ending-finishes", "shrinking", "Only kept candidates finish",
        "Your code appears to finish every candidate that ends in the stop token. Here such a "
        "candidate is compared with all the others, and finishes only if it is among those kept.",
        [with_steps(split=wrong.every_ending_takes_a_slot),
         with_steps(split=wrong.every_ending_takes_a_slot) & wrong.ONE_BEAM_OF_RESULTS,
         with_steps(split=CallbackSearch.split) & wrong.ONE_BEAM_OF_RESULTS,
         with_steps(split=CallbackSearch.split, contenders=CallbackSearch.contenders)],
        cost=2 * MODERATE_COST, right_for="callback-beam",
    ),
    Mistake(
        "finished-stay-in-beam", "shrinking", "Five conventions",
        "Finished sequences appear to stay in your beam, where better ones can replace them "
        "later. Some searches work that way. Here, a sequence that has finished is always in the "
        "result.",
        [with_steps(split=wrong.endings_stay_in_beam)],
    ),
    Mistake(
        "width-follows-beam", "small-pools", "Empty places can be filled later",
        "Your code appears to use the number of active sequences as the width. If a step has too "
        "few candidates to fill the beam, a later step can fill the empty places. Only finishing "
        "lowers the width.",
        [with_steps(slots=lambda s: len(s.history[-1].kept) if s.history else s.width)],
    ),
    Mistake(
        "drops-cut-offs", "basics", "What is returned",
        "Your result appears to leave out sequences that were still active after the last step. "
        "Return them along with the finished ones.",
        [wrong.ONLY_FINISHED, with_steps(contenders=CallbackSearch.contenders)],
    ),
    usual("unsorted-results", "basics", variants=[
        with_steps(in_order=lambda s, contenders: contenders),
        with_steps(in_order=lambda s, contenders: s.ranked(contenders)[::-1]),
        with_steps(in_order=lambda s, both: s.ranked(s.finished) + both[len(s.finished) :])]),
    Mistake(
        "length-normalised", "basics", OTHER_MISTAKES,
        "Your code appears to divide scores by length. Here a score is just the sum of the "
        "log-probabilities.",
        [with_steps(in_order=per_token)],
        right_for="length-penalty",
    ),
    usual("stop-token-not-scored", "basics", id="stop-token-unscored",
          also=[with_steps(reported_score=without_stop_term)]),
    usual("prunes-per-beam", variants=[with_steps(candidates=best_child_each)]),
    usual("width-off-by-one"),
    usual("greedy-search"),
    usual("returns-only-best"),
    usual("keeps-the-wrong-ones"),
    *IN_EVERY_VARIANT,
    *WITH_SCORES,
]  # fmt: skip

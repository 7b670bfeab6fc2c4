"""Known mistakes in `length-penalty`."""

from collections.abc import Callable

from beamjudge.authoring.steps import Change, with_arguments, with_steps
from beamjudge.problem import OTHER_MISTAKES, SMALL_COST, Mistake
from beamjudge.tree import Path

from .._shared import callback_changes as wrong
from .._shared.callback_mistakes import IN_EVERY_VARIANT, WITH_SCORES, usual
from .._shared.callback_search import Beam, Step
from .search import NormalisedSearch as Search

NO_CUT_OFFS = with_steps(at_last_step=lambda s: False)


def with_length(length: Callable[[Search, int, bool], int]) -> Change:
    """`length` gets the right length, and whether the sequence ends in the stop token."""
    return with_steps(counted_length=lambda s, path: length(s, s.length(path), path[-1] == s.stop))


def at_every_step(extend: Callable[[float, float, float], float]) -> Change:
    """`extend` gets the parent's score, the token's log-probability and the divisor."""
    return with_steps(
        extend=lambda s, score, prob: extend(score, s.log(prob), s.divisor(len(s.history) + 1)),
        score=lambda s, score, path: score,
    )


def endings_within(ranks: Callable[[int], int | None]) -> Change:
    def split(search: Search, candidates: Beam) -> Step:
        kept, pruned, ended = search.right.split(candidates)
        extra = search.by_ending(candidates[search.width : ranks(search.width)])[1]
        return Step(kept, pruned, ended + extra)

    return with_steps(split=split)


def reading_mode_as(modes: dict[bool | str, bool | str]) -> Change:
    return with_arguments(early_stopping=lambda a: modes.get(a.early_stopping, a.early_stopping))


def hopeless_at(length: Callable[[Search], int]) -> Callable[[Search, Beam], bool]:
    return lambda s, beam: beam[0][0] / s.divisor(length(s)) <= s.leaders()[-1][0]


def raw_score(search: Search, score: float, path: Path) -> float:
    return next(log_prob for log_prob, finished in search.finished if finished == path)


MISTAKES = [
    Mistake(
        "length-counts-prompt", "lengths", "Which length",
        "Your length appears to include the prompt. L counts only generated tokens. Otherwise the "
        "penalty would have almost no effect after a long prompt.",
        [with_length(lambda s, L, ended: L + len(s.prompt))],
    ),
    Mistake(
        "length-off-by-one", "lengths", OTHER_MISTAKES,
        "Your length appears to be one too large or too small, for some sequences or for all. L "
        "counts every generated token, including a stop token, and nothing else.",
        [with_length(lambda s, L, ended: L - ended), with_length(lambda s, L, ended: L - 1),
         with_length(lambda s, L, ended: L + (not ended)), with_length(lambda s, L, ended: L + 1)],
    ),
    Mistake(
        "divides-each-term", "lengths", "Divide once",
        "Your code appears to divide each token's log-probability as it is added. Divide the "
        "whole sum once, when the sequence finishes.",
        [at_every_step(lambda score, term, divisor: score + term / divisor)],
    ),
    Mistake(
        "renormalises-every-step", "lengths", "Divide once",
        "Your code appears to divide a score that was already divided. An active sequence keeps "
        "its plain log-probability. Divide that once, when the sequence finishes.",
        [at_every_step(lambda score, term, divisor: (score + term) / divisor),
         with_steps(divisor=lambda s, L: L ** (2 * s.alpha))],
    ),
    Mistake(
        "one-divisor-for-all", "lengths", OTHER_MISTAKES,
        "Your code appears to divide every result by the same number, which does not change their "
        "order. Use each sequence's own length.",
        [with_length(lambda s, L, ended: s.steps), with_length(lambda s, L, ended: len(s.history))],
    ),
    Mistake(
        "skips-penalty", "lengths", OTHER_MISTAKES,
        "Some or all of your scores appear to be plain log-probabilities. Rank and return every "
        "finished sequence with its divided score, including those that reached max_token.",
        [with_length(lambda s, L, ended: 1), with_length(lambda s, L, ended: L if ended else 1),
         with_steps(reported_score=raw_score)],
    ),
    Mistake(
        "wrong-formula", "lengths", "Another formula",
        "Your code appears to use another formula for length, such as ((5 + L) / 6) to the power "
        "alpha, a plain average or a product. Divide by `L ** alpha`.",
        [with_steps(divisor=lambda s, L: ((5 + L) / 6) ** s.alpha),
         with_steps(divisor=lambda s, L: L), with_steps(divisor=lambda s, L: L**-s.alpha),
         with_steps(divisor=lambda s, L: L * s.alpha)],
    ),
    Mistake(
        "every-ending-finishes", "finishing", "Which candidates finish",
        "Your code appears to finish candidates that are not among the best beam_size of their "
        "step. Those are dropped, even if they end in the stop token.",
        [endings_within(lambda width: None), endings_within(lambda width: 2 * width),
         endings_within(lambda width: width + 1)],
        right_for="callback-beam",
    ),
    Mistake(
        "beam-not-refilled", "finishing", OTHER_MISTAKES,
        "Your beam appears to get narrower when a sequence finishes. The next best unfinished "
        "candidates should take the free places.",
        [with_steps(split=wrong.cut_before_split), with_steps(split=wrong.cut_to_free_slots)],
        right_for="shrinking-beam",
    ),
    Mistake(
        "drops-cut-offs", "basics", OTHER_MISTAKES,
        "Your result appears to leave out sequences that reached max_token without a stop token. "
        "They count as finished, and are ranked together with those that have one.",
        [NO_CUT_OFFS,
         NO_CUT_OFFS & with_steps(contenders=lambda s, beam: s.leaders() or s.scored(beam))],
    ),
    Mistake(
        "keeps-first-finished", "stopping", OTHER_MISTAKES,
        "Your code appears to keep the first beam_size sequences to finish, not the best. A later "
        "one can score higher, and then replaces the worst.",
        [with_steps(leaders=lambda s: s.scored(s.finished[: s.width]))],
    ),
    Mistake(
        "returns-all-finished", "stopping", OTHER_MISTAKES,
        "Your result appears to hold everything that finished. Only the best beam_size are kept.",
        [with_steps(contenders=lambda s, beam: s.scored(s.finished)),
         with_steps(leaders=lambda s: s.scored(s.finished))],
        cost=SMALL_COST,
    ),
    Mistake(
        "stops-when-leader-ends", "stopping", OTHER_MISTAKES,
        "Your search appears to end when a step's best candidate ends in the stop token. With a "
        "length penalty, a sequence that is behind now can score higher once it is longer.",
        [with_steps(can_stop=lambda s, b: s.right.can_stop(b) or wrong.leader_has_ended(s, b))],
    ),
    Mistake(
        "confuses-stopping-modes", "stopping", "When to stop",
        "Your code appears to treat one value of early_stopping like another. There are three, "
        "each with its own rule, and the string \"never\" counts as true in an `if`.",
        [reading_mode_as({"never": True}), reading_mode_as({"never": False}),
         reading_mode_as({True: False}), reading_mode_as({True: "never", False: "never"})],
    ),
    Mistake(
        "wrong-stopping-test", "stopping", OTHER_MISTAKES,
        "With early_stopping=False, your code appears to stop at the wrong time. Score the best "
        "active sequence with the length that it has now. Go on only if that beats the worst of "
        "the kept finished sequences.",
        [with_steps(looks_hopeless=test) for test in [
            lambda s, beam: False, lambda s, beam: True,
            hopeless_at(lambda s: 1), hopeless_at(lambda s: len(s.history) + 1),
            lambda s, beam: s.score(*beam[0]) <= s.leaders()[0][0],
            lambda s, beam: s.score(*beam[-1]) <= s.leaders()[-1][0]]],
    ),
    Mistake(
        "bound-ignores-sign", "stopping", "Stopping sooner, safely",
        "With \"never\", your code appears to assume that the longest length gives the best score. "
        "When alpha is negative it gives the worst, so the search ends too soon.",
        [with_steps(cannot_improve=hopeless_at(lambda s: s.steps))],
    ),
    Mistake(
        "bound-off-by-one", "stopping", "Stopping sooner, safely",
        "With \"never\", your search appears to stop too soon, because of a length that is off by "
        "one. An active sequence can still finish at any length from the next step's up to and "
        "including max_token.",
        [with_steps(cannot_improve=hopeless_at(length)) for length in [
            lambda s: s.steps - 1 if s.alpha > 0 else len(s.history),
            lambda s: s.steps if s.alpha >= 0 else len(s.history) + 2]],
    ),
    usual("shortlist-per-parent", "finishing", variants=[wrong.shortlisting(lambda width: width)]),
    usual("unsorted-results", variants=[with_steps(in_order=lambda s, leaders: leaders[::-1])]),
    usual("greedy-search", "finishing"),
    usual("width-off-by-one", "finishing"),
    usual("stop-token-not-scored"),
    usual("returns-only-best"),
    usual("keeps-the-wrong-ones", "finishing"),
    *IN_EVERY_VARIANT,
    *WITH_SCORES,
]  # fmt: skip

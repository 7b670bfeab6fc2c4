"""Known mistakes in `early-stop`."""

from collections.abc import Callable

from beamjudge.authoring.steps import Change, with_arguments, with_steps
from beamjudge.problem import (
    LARGE_COST,
    MODERATE_COST,
    OTHER_MISTAKES,
    SMALL_COST,
    Attempt,
    Mistake,
)
from beamjudge.tree import Path

from .._shared import callback_changes as wrong
from .._shared.callback_mistakes import IN_EVERY_VARIANT, usual
from .._shared.callback_search import Beam
from .._shared.callbacks import log_prob
from .._shared.scored_results import impossibility
from .search import SettledSearch as Search


def settled_when(test: Callable[[Search, Beam], bool]) -> Change:
    """`test` is asked only once something has finished."""
    return with_steps(can_stop=lambda s, beam: bool(s.finished) and test(s, beam))


def k_endings_lead(search: Search, beam: Beam) -> bool:
    return sum(score >= beam[0][0] for score, _ in search.finished) >= search.width


def beats_the_parents(search: Search, beam: Beam) -> bool:
    return len(search.history) > 1 and search.best() >= search.history[-2].kept[0][0]


def asks_twice(search: Search, path: Path) -> list[float]:
    search.model(path)
    return search.model(path)


def latest_endings(search: Search, beam: Beam) -> Beam:
    return next((step.ended for step in reversed(search.history) if step.ended), beam)


def last_found(search: Search) -> tuple[float, Path]:
    """The ending of the lowest-ranked parent, in the last step that had one."""
    steps = search.history
    at = max(at for at, step in enumerate(steps) if step.ended)
    parents = [path for _, path in steps[at - 1].kept] if at else [search.prompt]
    return max(steps[at].ended, key=lambda ending: parents.index(ending[1][:-1]))


def needing_a_leader(error: type[Exception]) -> Change:
    def select(search: Search, candidates: Beam) -> Beam:
        beam: Beam = search.right.select(candidates)
        if not beam:
            raise error
        return beam

    return with_steps(select=select)


def repeats_itself(attempt: Attempt) -> bool:
    distinct = {repr(call) for call in attempt.calls}
    return attempt.got == attempt.expected and len(distinct) + 1 < len(attempt.calls)


def beats_the_beam(attempt: Attempt) -> bool:
    if attempt.error or impossibility(attempt.got, attempt.args):
        return False
    prompt, model = attempt.args.input_seq, attempt.args.next_token_fn
    is_finished = attempt.args.stop_word_id in attempt.got[len(prompt) :]
    yours, right = (log_prob(model, prompt, each) for each in (attempt.got, attempt.expected))
    return is_finished and yours > right


MISTAKES = [
    Mistake(
        "never-stops", "budget", "The safe rule",
        "Your code appears to run the full search. The best result is certain some steps earlier. "
        "Think about whether a score can rise when a sequence gets longer.",
        [with_steps(can_stop=lambda s, beam: False)],
        cost=2 * MODERATE_COST,
    ),
    Mistake(
        "stops-late", "budget", "Safe, but late",
        "Your code appears to stop safely, but later than it could. One finished sequence can be "
        "enough to make the result certain, and it may have finished at an earlier step.",
        [*map(settled_when, [
            wrong.leader_has_ended, k_endings_lead, beats_the_parents,
            lambda s, beam: len(s.finished) >= s.width and s.right.can_stop(beam)])],
    ),
    Mistake(
        "repeats-calls", "budget", "Safe, but late",
        "Your code appears to ask the model about the same sequence more than once. One call "
        "gives the probabilities of all the tokens.",
        [with_steps(ask=asks_twice)],
        repeats_itself,
    ),
    usual("stops-at-first-finish", "safety", "Early, but wrong"),
    Mistake(
        "stops-at-k-finished", "safety", "Early, but wrong",
        "Your search appears to end once beam_size sequences have finished. That is too soon: all "
        "of them may be worse than one that is still active.",
        [wrong.STOPS_AT_K_FINISHED],
    ),
    Mistake(
        "compares-with-worst", "safety", "Early, but wrong",
        "Your search appears to end when a finished sequence beats one of the active sequences. "
        "Any active sequence with a higher score could still win.",
        [settled_when(lambda s, beam: s.best() >= beam[-1][0])],
    ),
    Mistake(
        "forgets-earlier-endings", "budget", OTHER_MISTAKES,
        "Your code appears to return the best sequence of the last step. One that finished "
        "earlier can be better, and has to be remembered.",
        [with_steps(contenders=lambda s, beam: (s.history and s.history[-1].ended)
                    or s.right.contenders(beam)),
         with_steps(can_stop=wrong.leader_has_ended, contenders=latest_endings),
         with_steps(best=lambda s: last_found(s)[0],
                    contenders=lambda s, beam: [last_found(s)] if s.finished else beam)],
    ),
    Mistake(
        "reversed-comparison", "safety", OTHER_MISTAKES,
        "Your stopping test appears to be the wrong way round. It stops while an active "
        "hypothesis is ahead, and goes on once a finished sequence leads.",
        [settled_when(lambda s, beam: s.best() <= beam[0][0])],
    ),
    Mistake(
        "best-starts-at-zero", "basics", OTHER_MISTAKES,
        "Your best score so far appears to start at 0. Scores are log-probabilities, which are "
        "never above 0, so nothing can beat it. Start from -inf.",
        [with_steps(can_stop=lambda s, beam: True, contenders=lambda s, beam: beam)],
    ),
    Mistake(
        "ignores-width", "pruning", OTHER_MISTAKES,
        "Your search appears to keep sequences that the beam would drop. It may find a likelier "
        "sequence that way, but you must return what the full search finds at this beam_size.",
        [with_arguments(beam_size=lambda args: 40)],
        beats_the_beam,
    ),
    Mistake(
        "prefers-unfinished", "basics", OTHER_MISTAKES,
        "Your code appears to return an active sequence when it has a higher score than the "
        "finished ones. Return an active sequence only if none finished.",
        [wrong.FINISHED_AND_ACTIVE],
    ),
    Mistake(
        "no-fallback", "basics", OTHER_MISTAKES,
        "Your code appears to have no answer when nothing finishes. In that case, return the best "
        "active sequence.",
        [with_steps(result=lambda s, beam: s.right.result(beam) if s.finished else None),
         with_steps(contenders=lambda s, beam: [max(s.finished)]), wrong.ONLY_FINISHED,
         with_steps(contenders=lambda s, beam: s.finished or [(0.0, s.prompt)])],
        cost=SMALL_COST,
    ),
    Mistake(
        "empty-beam", "edges", OTHER_MISTAKES,
        "Your code appears to fail when no sequence is left active. If only the stop token is "
        "possible, the beam becomes empty, and there is no best active score to compare with.",
        [*map(needing_a_leader, [IndexError, ValueError])],
        cost=SMALL_COST,
    ),
    usual("finished-take-slots"),
    usual("shortlist-per-parent", variants=[wrong.shortlisting(lambda width: width)]),
    usual("prunes-per-beam"),
    # Not the stock mistake: here a width of 1 acts just as a cache keyed on the length does.
    Mistake(
        "greedy-search", "pruning", OTHER_MISTAKES,
        "Your code appears to follow a single sequence, which is greedy decoding. Beam search "
        "keeps the best beam_size at every step.",
        [wrong.ONE_SEQUENCE], cost=LARGE_COST,
    ),
    usual("width-off-by-one"),
    usual("stop-token-not-scored", "safety"),
    usual("returns-pairs"),
    usual("keeps-the-wrong-ones"),
    *IN_EVERY_VARIANT,
]  # fmt: skip

"""Known mistakes in `greedy-trap`. Constructions differ, so each is recognised by a sign."""

from beamjudge.authoring.steps import with_steps
from beamjudge.compare import close
from beamjudge.problem import LARGE_COST, Attempt, Mistake

from .._shared.construction_mistakes import HALF_DONE_COST, UNIFORM, invalid_models, meant_model
from .._shared.constructions import clearly_worse
from .._shared.tables import TableSearch
from .trap import found_and_best


def best_is_shared(attempt: Attempt, from_behind: bool = False) -> bool:
    """The beam's score is also reached by a sequence that it pruned, or by one that trailed."""
    if not (model := meant_model(attempt)):
        return False
    (_, T, B), (start, trans) = attempt.args, model
    if clearly_worse(*found_and_best(start, trans, T, B)):
        return False
    search = TableSearch.solved(start, trans, T, B)
    # The most that can still be gained after each token, with 0, 1, 2... steps left.
    ahead = [[0.0] * len(start)]
    for _ in range(T - 1):
        ahead.append([max(map(sum, zip(row, ahead[-1]))) for row in trans])
    return any(
        close(score + ahead[T - len(path)][path[-1]], search.answer[1])
        for cut in search.cuts[:-1]
        for path, score in cut.ranked[B:]
        if not from_behind or clearly_worse(score, cut.ranked[B - 1][1])
    )


def traps(attempt: Attempt, T: int, B: int) -> bool:
    model = meant_model(attempt)
    return bool(model and clearly_worse(*found_and_best(*model, T, B)))


def beats_only_greedy(attempt: Attempt) -> bool:
    _, T, B = attempt.args
    return traps(attempt, T, 1) and not traps(attempt, T, 2) and not traps(attempt, T, B)


def is_one_decoy_short(attempt: Attempt) -> bool:
    _, T, B = attempt.args
    if not meant_model(attempt) or traps(attempt, T, B):
        return False
    return traps(attempt, T, B - 1) if B > 1 else not needs_more_steps(attempt)


def needs_more_steps(attempt: Attempt) -> bool:
    _, T, B = attempt.args
    is_too_short = not traps(attempt, T, B) and traps(attempt, T + 8, B)
    return is_too_short and not best_is_shared(attempt, from_behind=True)


def only_ties(attempt: Attempt) -> bool:
    # Spare decoys tie with each other, which is not what is wrong with a slow trap.
    return best_is_shared(attempt) and not needs_more_steps(attempt)


MISTAKES = [
    *invalid_models("first-step", "Rows must sum to 1", found_and_best),
    Mistake(
        "only-a-tie", "first-step", "A tie is not a miss",
        "The sequence that the search prunes only ties with the one that it finds. To be a miss, "
        "it must score higher.",
        [with_steps(best_start_weight=lambda self: 1 / self.V), UNIFORM],
        only_ties, cost=LARGE_COST,
    ),
    Mistake(
        "never-catches-up", "first-step", "How one trap works",
        "Your model would be a trap with more steps. In only T steps, the pruned sequence does not "
        "get ahead. Let it start only slightly behind the sequences that the beam keeps.",
        [with_steps(best_start_weight=lambda self: 0.1)],
        needs_more_steps,
    ),
    Mistake(
        "ignores-width", "wider", "Wider beams",
        "Your model is a trap for greedy decoding, but a beam of width 2 keeps the best sequence. "
        "At some step, B other sequences must rank above it.",
        [with_steps(decoy_count=lambda self: 1)], beats_only_greedy, cost=HALF_DONE_COST,
    ),
    Mistake(
        "width-off-by-one", "wider", "Wider beams",
        "Your model is a trap for a beam of width B - 1, but width B still has room for the best "
        "sequence. At some step, B other sequences must rank above it.",
        [with_steps(decoy_count=lambda self: self.B - 1)],
        is_one_decoy_short,
    ),
]  # fmt: skip

"""How `grid-beam` is judged."""

import math
from dataclasses import replace
from itertools import chain
from random import Random

from beamjudge.compare import close
from beamjudge.inputs import ListOf, LogProb, PrefixModel, Steps, Token, Vocabulary, Width
from beamjudge.inputs.kind import Sizes
from beamjudge.models import Model, TableModel
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem

from .._shared.floats import sums_are_exact
from . import cases
from .picture import grid_tree, lost_in_tree, why_nothing_finishes
from .search import GridSearch, holds

V = Vocabulary(2, 16)


def short_phrases(rng: Random, sizes: Sizes) -> list[list[int]]:
    """Few and short enough that a random search often finishes."""
    lengths = rng.choices([1, 1, 2, 3], k=rng.randint(0, 3))
    return [rng.choices(range(sizes[V]), k=length) for length in lengths]


def is_fair(model: Model, phrases: object, steps: int, width: int, stop: int) -> bool:
    """Whether every sum is exact. The terms of a `NoisyModel` always add exactly."""
    if not isinstance(model, TableModel):
        return True
    terms = {term for row in (*model.rows.values(), model.otherwise) for term in row} - {-math.inf}
    return sums_are_exact(terms, max(steps, 1))


def illegal(attempt: Attempt) -> str | None:
    """Why no search under the rules could return this sequence, or None."""
    (model, phrases, steps, _, stop), sequence = attempt.args, attempt.got[0]
    if not all(0 <= token < model.vocabulary for token in sequence):
        return f"Your sequence has a token outside 0 to {model.vocabulary - 1}."
    if len(sequence) > steps:
        return f"Your sequence has {len(sequence)} tokens, but max_token is {steps}."
    if sequence[-1] != stop or stop in sequence[:-1]:
        return f"The stop token, {stop}, should come at the end of your sequence, and only there."
    if not holds(sequence, phrases):
        return "Your sequence does not hold every phrase, unbroken and in positions of its own."
    if true_score(attempt) == -math.inf:
        return "Your sequence takes a token whose log-probability is -inf."
    return None


def true_score(attempt: Attempt) -> float:
    model, sequence = attempt.args.log_probs_fn, attempt.got[0]
    return float(sum(model(sequence[:at])[token] for at, token in enumerate(sequence)))


def check(attempt: Attempt) -> str | None:
    (sequence, score), (expected, wanted) = attempt.got, attempt.expected
    if sequence == expected:
        return None if close(score, wanted) else f"Your score is {score!r}; expected {wanted!r}."
    if not sequence:
        return "You found no sequence, but the search finishes one."
    if fault := illegal(attempt):
        return fault
    if (-true_score(attempt), sequence) < (-wanted, expected):
        return "Your sequence holds the phrases, but the grid prunes it before it finishes."
    if true_score(attempt) == wanted:
        return "Your sequence ties with the expected one, which ranks first under rule 7."
    return "Your sequence holds the phrases, but the grid finds one that scores higher."


def explain(attempt: Attempt) -> Explanation:
    search, yours = GridSearch.solved(*attempt.args), tuple(attempt.got[0])
    if yours and not illegal(attempt):
        tree, note = lost_in_tree(search, yours)
    else:
        tree, note = replace(grid_tree(search), marked=yours or None), None
    if tree.winner:
        return Explanation([note], tree)
    # As a note of the report, it shows even where the tree is empty or cut short.
    return Explanation([note, why_nothing_finishes(search)], replace(tree, step_notes=()))


PROBLEM = Problem(
    function="grid_beam_search",
    returns=tuple[list[int], float],
    examples=cases.EXAMPLES,
    groups=[
        Group("words", 0.15, cases.words),
        Group("phrases", 0.2, cases.phrases),
        Group("overlaps", 0.15, cases.overlaps),
        Group("pruning", 0.2, cases.pruning),
        Group("impossible", 0.1, cases.impossible),
        Group("ties", 0.1, cases.ties),
        Group("limits", 0.1, cases.limits),
    ],
    method=GridSearch,
    usual_cost=MODERATE_COST,
    inputs={
        "log_probs_fn": PrefixModel(ListOf(LogProb(-1e12, 0, also=[-math.inf]), V)),
        "phrases": ListOf(ListOf(Token(V), (1, 4)), (0, 4), simplest=0)
        .where("must have at most 8 tokens in all", lambda a: sum(map(len, a.phrases)) <= 8)
        .where("must not hold the stop token", lambda a: a.stop_word_id not in chain(*a.phrases))
        .drawn_by(short_phrases),
        "max_token": Steps(0, 20).drawn_by(lambda rng, sizes: rng.randint(0, 9)),
        "beam_size": Width(1, 8),
        "stop_word_id": Token(V),
    },
    allowed=is_fair,
    check=check,
    trace=lambda *args: grid_tree(GridSearch.solved(*args)),
    explain=explain,
    seconds=4,
)

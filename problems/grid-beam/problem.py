"""How `grid-beam` is judged."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from beamjudge.compare import close
from beamjudge.models import TableModel
from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from . import cases
from .models import NoisyModel
from .picture import grid_tree, lost_in_tree, why_nothing_finishes
from .search import GridSearch, holds

GridModel = TableModel | NoisyModel
Phrases = list[list[int]]

_MOST_ROWS = 40


def allowed(model: GridModel, phrases: Phrases, steps: int, width: int, stop: int) -> bool:
    tokens = [token for phrase in phrases for token in phrase]
    if not (2 <= model.vocabulary <= 16 and 0 <= steps <= 20 and 1 <= width <= 8):
        return False
    if len(phrases) > 4 or len(tokens) > 8 or not all(1 <= len(p) <= 4 for p in phrases):
        return False
    if stop in tokens or max([stop, *tokens]) >= model.vocabulary:
        return False
    if isinstance(model, NoisyModel):
        return True
    terms = {term for row in (*model.rows.values(), model.otherwise) for term in row} - {-math.inf}
    lowest = min(terms, default=0.0)
    # Sums are exact when every term is a whole number of the largest sum's last bit.
    last_bit = math.ulp(max(steps, 1) * lowest)
    return lowest >= -1e12 and all(term <= 0 and term % last_bit == 0 for term in terms)


def smaller(
    model: GridModel, phrases: Phrases, steps: int, width: int, stop: int
) -> Iterator[Args]:
    yield from ((model, phrases, fewer, width, stop) for fewer in range(steps))
    yield from ((model, phrases, steps, narrower, stop) for narrower in range(1, width))
    for i, phrase in enumerate(phrases):
        for rest in ([], [phrase[1:]], [phrase[:-1]]):
            yield model, [*phrases[:i], *rest, *phrases[i + 1 :]], steps, width, stop
    if isinstance(model, NoisyModel):
        yield replace(model, ripe=model.ripe // 2), phrases, steps, width, stop
        columns = GridSearch.solved(model, phrases, steps, width, stop).columns[:-1]
        if len(asked := {path: None for column in columns for _, path, _ in column}) <= _MOST_ROWS:
            rows = {path: model(path) for path in asked}
            yield TableModel(rows, [-9.0] * model.vocabulary), phrases, steps, width, stop
        return
    for gone in set(range(model.vocabulary)).difference([stop], *phrases):
        yield _without(gone, model, phrases, steps, width, stop)
    for path in reversed(list(model.rows)):
        others = {other: row for other, row in model.rows.items() if other != path}
        yield TableModel(others, model.otherwise), phrases, steps, width, stop
    for grid in (1, 4):
        rounded = {
            path: [
                max(round(term * grid) / grid, -9.0) if term > -math.inf else term for term in row
            ]
            for path, row in model.rows.items()
        }
        if rounded == model.rows:
            break
        yield TableModel(rounded, model.otherwise), phrases, steps, width, stop


def _without(
    gone: int, model: TableModel, phrases: Phrases, steps: int, width: int, stop: int
) -> Args:
    def renumbered(tokens: Sequence[int]) -> list[int]:
        return [token - (token > gone) for token in tokens]

    def narrowed(row: Sequence[float]) -> list[float]:
        return [*row[:gone], *row[gone + 1 :]]

    rows = {tuple(renumbered(p)): narrowed(row) for p, row in model.rows.items() if gone not in p}
    table = TableModel(rows, narrowed(model.otherwise))
    return table, list(map(renumbered, phrases)), steps, width, stop - (stop > gone)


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
    size=lambda model, phrases, steps, width, stop: (
        (model.vocabulary * (steps + 1) + width + sum(map(len, phrases)))
        * (4 if isinstance(model, NoisyModel) else 1)
    ),
    allowed=allowed,
    smaller=smaller,
    check=check,
    trace=lambda *args: grid_tree(GridSearch.solved(*args)),
    explain=explain,
    seconds=4,
)

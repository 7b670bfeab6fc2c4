"""Known mistakes in `wider-is-worse`. Constructions differ, so each is recognised by a sign."""

from collections.abc import Callable
from functools import lru_cache

from beamjudge.authoring.steps import with_steps
from beamjudge.problem import LARGE_COST, Attempt, Mistake

from .._shared.construction_mistakes import HALF_DONE_COST, UNIFORM, invalid_models, meant_model
from .._shared.constructions import clearly_worse
from .._shared.tables import Row, Table, TableSearch
from .problem import wide_and_narrow

# Token B is the best, and only the wider beam holds it.
GREEDY_TRAP = with_steps(
    start_weights=lambda self: self.only(*range(self.B + 1)),
    next_weights=lambda self, token: self.only(token) if token == self.B else [1.0] * self.V,
)
# Token 0 starts in slot B + 1 at half the weight, and gains just that factor at step 2.
TIED = with_steps(
    start_weights=lambda self: [1.0] + [2.0] * self.B + [0.0] * (self.V - self.B - 1),
    next_weights=lambda self, token: self.only(1, 2) if token else self.only(1),
)


@lru_cache(maxsize=256)
def shortfall(start: Row, trans: Table, T: int, B: int) -> str | None:
    """How a model falls short: the first of these accounts that fits."""

    def hurts(length: int, width: int) -> bool:
        return clearly_worse(*wide_and_narrow(start, trans, length, width))

    narrow, narrow_score = TableSearch.solve(start, trans, T, B)
    wide, wide_score = TableSearch.solve(start, trans, T, B + 1)
    if clearly_worse(wide_score, narrow_score):
        return None
    if any(hurts(length, B) for length in range(3, T)):
        return "ignores-length"
    if B > 1 and hurts(T, 1):
        return "ignores-width"
    if hurts(T, B + 1) or (B > 2 and hurts(T, B - 1)):
        return "width-off-by-one"
    if clearly_worse(narrow_score, wide_score):
        return "wider-is-better"
    return "never-pushed-out" if narrow == wide else "only-a-tie"


def falls_short(account: str) -> Callable[[Attempt], bool]:
    def sign(attempt: Attempt) -> bool:
        if not (model := meant_model(attempt)):
            return False
        (_, T, B), (start, trans) = attempt.args, model
        return shortfall(tuple(start), tuple(map(tuple, trans)), T, B) == account

    return sign


MISTAKES = [
    *invalid_models("three-steps", "Rows must sum to 1", wide_and_narrow),
    Mistake(
        "wider-is-better", "three-steps", "A trap for greedy decoding does the opposite",
        "On your model, width B + 1 does better than width B. It must do worse. The extra slot "
        "must lead to sequences that score well at first, and badly later.",
        [GREEDY_TRAP], falls_short("wider-is-better"), cost=LARGE_COST,
    ),
    Mistake(
        "never-pushed-out", "widest", "One new candidate is not enough",
        "Both widths end with the same sequence. The wider beam has one extra slot. Count how many "
        "new candidates must rank above the narrow beam's winner before the wider beam prunes it.",
        [UNIFORM, with_steps(rival_count=lambda self: 2 if self.B < 6 else 1)],
        falls_short("never-pushed-out"), cost=LARGE_COST,
    ),
    Mistake(
        "only-a-tie", "three-steps", "A tie is not worse",
        "The two widths end with different sequences, but their scores are equal. The wider "
        "beam's score has to be lower.",
        [TIED], falls_short("only-a-tie"), cost=LARGE_COST,
    ),
    Mistake(
        "ignores-length", "greedy", "The narrow beam must stay ahead",
        "Your model works for a smaller T, but with more steps the wider beam is no longer behind. "
        "The narrow beam's winner must stay ahead at every later step.",
        [with_steps(after_prize=lambda self: self.prize() + 1)],
        falls_short("ignores-length"),
    ),
    Mistake(
        "ignores-width", "wider", "Any width",
        "Your model makes width 2 worse than width 1, whatever B is. The loss has to come between "
        "widths B and B + 1.",
        [with_steps(width=lambda self: 1)],
        falls_short("ignores-width"), cost=HALF_DONE_COST,
    ),
    Mistake(
        "width-off-by-one", "wider", "Any width",
        "On your model, the score falls one width too early or too late. Width B must still keep "
        "the winning sequence, and width B + 1 must prune it.",
        [with_steps(width=lambda self: self.B + 1), with_steps(width=lambda self: self.B - 1)],
        falls_short("width-off-by-one"),
    ),
]  # fmt: skip

"""The authoring API: what a problem's `problem.py` and `mistakes.py` are written in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from .authoring.declaration import Declaration
from .authoring.steps import Change as Change
from .authoring.steps import Method as Method
from .authoring.steps import with_arguments as with_arguments
from .authoring.steps import with_result as with_result
from .authoring.steps import with_steps as with_steps
from .compare import TOLERANCE, difference
from .grid import Grid
from .inputs.kind import BrokenRule, Kind
from .tree import Tree

Args = tuple[Any, ...]
# For each input wanted. If one draw in 2,000 is accepted, one seed in 10**10 runs out.
_MOST_DRAWS = 50_000
_MOST_REFUSALS = 2000

# What a mistake costs: a slip of form or precision, one broken rule, or a missing method.
SMALL_COST, MODERATE_COST, LARGE_COST = 0.1, 0.25, 0.8


class Attempt(NamedTuple):
    """What a solution did on one input. Results are plain: lists, numbers and strings."""

    # A tuple, whose items can also be read by the parameters' names: `attempt.args.beam_size`.
    args: Any
    expected: Any
    got: Any
    # The name of the exception that it raised, or "OutOfTime"; `got` is then None.
    error: str | None = None
    # The parameters whose values it changed, among those that must stay `unchanged`.
    changed: tuple[str, ...] = ()
    # The arguments of its calls to callbacks, in order. All of them for a `metered` callback;
    # otherwise only in `explain`, and none if there were more than a few hundred.
    calls: Sequence[list[Any]] = ()


class Explanation(NamedTuple):
    """What a tutor would point at: a sentence or two, and the search or table to draw."""

    notes: Sequence[str | None] = ()
    tree: Tree | None = None
    grid: Grid | None = None


class Group(NamedTuple):
    """Cases that are marked together, all or nothing. The weights of a problem sum to 1."""

    name: str
    weight: float
    cases: Callable[[Random], Iterable[Args]]


# The section of the mistakes that a lesson only lists, with `beamjudge.lesson.other_mistakes`.
OTHER_MISTAKES = "Other mistakes"


class Mistake(NamedTuple):
    """A known misunderstanding, recognised by what a solution does."""

    id: str
    # The group that is built to expose it.
    group: str
    # The heading of the notebook section that teaches it, or OTHER_MISTAKES.
    section: str
    # What the code appears to do and why that is wrong, without giving the solution away.
    explanation: str
    # One for each form that the mistake takes: a change to the problem's method, or a whole
    # wrong solution. They run in the judge.
    variants: Sequence[Change | Callable[..., Any]]
    # Recognises a failure that no variant can predict exactly. Results that reach it have the
    # problem's form, or are None after an error.
    sign: Callable[[Attempt], bool] | None = None
    # The share of the marks that it loses, if that is not the problem's `usual_cost`.
    cost: float | None = None
    # Where it is a sound method under another convention: the problem that uses that convention.
    right_for: str | None = None
    # For a slip that leaves a construction readable, such as rows that do not sum to 1: whether a
    # result that shows the sign is otherwise right. If not, the judge looks for a second mistake.
    is_only_fault: Callable[[Attempt], bool] | None = None


class Stock(NamedTuple):
    """In a list of mistakes: one that the engine derives from `Problem.inputs`, and explains."""

    # loses-precision, adds-epsilon, floors-scores, cuts-context, cache-key-collides,
    # mutates-input or greedy-search. With `off_by_one`, any id.
    id: str
    group: str
    section: str
    # Further forms of it, and what to use in place of the engine's sign and explanation.
    variants: Sequence[Change | Callable[..., Any]] = ()
    sign: Callable[[Attempt], bool] | None = None
    explanation: str = ""
    # The name of a whole-number argument that the solution takes to be one more, or one fewer.
    off_by_one: str = ""


class Exploration(NamedTuple):
    """What the site's explorer shows, where `trace` and the spec's examples are not enough."""

    # Several searches to draw for one input, by title, in place of `trace`.
    trees: Callable[..., Mapping[str, Tree]] | None = None
    # Further inputs to start from, by name.
    presets: Mapping[str, Args] = {}
    # The kinds of the values that a visitor edits, in place of the problem's `inputs`.
    inputs: Mapping[str, Kind] | None = None
    # Where those values are not the function's arguments: a sentence in place of its result.
    # The explorer then starts from `presets` alone.
    outcome: Callable[..., str] | None = None


def same_result(attempt: Attempt) -> str | None:
    """The default checker: the result must agree with the reference's."""
    return difference(attempt.got, attempt.expected)


@dataclass(frozen=True, kw_only=True)
class Problem:
    """How one problem is judged. Its functions never change the arguments that they are given."""

    function: str
    # The form of a result, such as `tuple[list[int], float]`. Others never reach `check`.
    returns: Any
    # The arguments of the spec's examples, in the spec's order.
    examples: Sequence[Args]
    # Run in this order, so heavy groups go last.
    groups: Sequence[Group]
    # The right method in named steps, which the variants of known mistakes replace.
    method: type[Method] | None = None
    # The cost of a mistake that states none. Without one, it loses the groups that it fails.
    usual_cost: float | None = None
    # The kind of each argument, by parameter and in order. See `beamjudge.inputs`.
    inputs: Mapping[str, Kind] = field(default_factory=dict)
    # The group that also gets the engine's constructed cases for a `PrefixModel`.
    shared_cases: str | None = None
    # The next three are for what `inputs` cannot say.
    # How much work an input is. Small ones run first, and make the counterexamples.
    size: Callable[..., float] | None = None
    # Whether an input that `inputs` accepts is valid under the spec and fair in floating point.
    allowed: Callable[..., bool] = lambda *args: True
    # Simpler inputs to try in place of a failing one, boldest first. Invalid ones are skipped.
    smaller: Callable[..., Iterable[Args]] = lambda *args: ()
    # What is wrong with a result, or None.
    check: Callable[[Attempt], str | None] = same_result
    # How far a number may be from the expected one, as a share of the larger of them.
    tolerance: float = TOLERANCE
    # Where the learner constructs something: words to show in place of the reference's answer.
    wanted: str | None = None
    # Parameters whose values a solution must not change.
    unchanged: tuple[str, ...] = ()
    # Callbacks whose calls `check` gets in `Attempt.calls`. For a mark, they stay in the judge.
    metered: tuple[str, ...] = ()
    # Whether `check` counts the calls on an input. If not, they are spared the trip to the judge.
    counted: Callable[..., bool] = lambda *args: True
    # The right search on an input, for `beamjudge.lesson.draw`.
    trace: Callable[..., Tree] | None = None
    # What `draw` shows in place of a search, where there is none.
    grid: Callable[..., Grid] | None = None
    exploration: Exploration = field(default_factory=Exploration)
    # Explains a result that has the right form.
    explain: Callable[[Attempt], Explanation] = lambda attempt: Explanation()
    # Processor time for one call, and memory for the whole run.
    seconds: float = 2
    megabytes: int = 512

    def __post_init__(self) -> None:
        if not (self.inputs or self.size):
            raise TypeError("a Problem needs `inputs`, or failing that `size`")

    @property
    def has_explorer(self) -> bool:
        return bool(self.trace or self.exploration.trees)

    @cached_property
    def declared(self) -> Declaration | None:
        return Declaration(self.inputs) if self.inputs else None

    def broken_rule(self, args: Args) -> BrokenRule | None:
        """The first declared rule that an input breaks."""
        return self.declared.broken_rule(args) if self.declared else None

    def accepts(self, args: Args) -> bool:
        """Whether the judge could use this input: it is valid, and fair."""
        return not self.broken_rule(args) and bool(self.allowed(*args))

    def size_of(self, args: Args) -> float:
        if self.size:
            return self.size(*args)
        assert self.declared
        return self.declared.work(args)

    def random_inputs(self, rng: Random) -> Iterator[Args]:
        """Small accepted inputs. They end only if almost none are accepted, or none declared."""
        while declared := self.declared:
            draws = (declared.draw(rng) for _ in range(_MOST_REFUSALS))
            if (args := next(filter(self.accepts, draws), None)) is None:
                return
            yield args

    def edge_inputs(self, rng: Random) -> Iterator[Args]:
        """An accepted input at each end of each declared range, where one is found."""
        for draws in self.declared.edges(rng) if self.declared else ():
            if args := next(filter(self.accepts, draws), None):
                yield args


def drawn(draw: Callable[[], Args], accept: Callable[..., object], count: int = 1) -> list[Args]:
    """Draws inputs until `count` are accepted: a way to get cases that bite at every seed."""
    found: list[Args] = []
    for _ in range(count):
        draws = (draw() for _ in range(_MOST_DRAWS))
        if (args := next((each for each in draws if accept(*each)), None)) is None:
            raise ValueError(f"{accept} accepts almost nothing that {draw} draws")
        found.append(args)
    return found

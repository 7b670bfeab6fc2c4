"""A problem's search on any input, beside what a much wider beam finds."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from itertools import chain
from math import inf
from random import Random
from typing import NamedTuple

from ...authoring.declaration import Declaration
from ...inputs import Kind, Width
from ...judging.suite import Suite
from ...problem import Args
from ...runner.protocol.plain import plain
from ...tree import Tree
from .controls import BadEdit, changed_fields, edited, fields, is_formula, refusal, shuffled
from .search import Search, compared, prunes

TOO_LARGE = "That search is too large to draw. Try smaller numbers."

# What a person can work by hand.
_MOST_FIELDS = 45
_LARGEST_ENTRY = 20
_MOST_DECIMALS = 3
_STEPS = range(2, 6)
_BEST_NODES = 18
# A wider search is tried only while the last one stayed within these.
_MOST_NODES = 4000
_MOST_WIDTH = 256
# In the units of `Declaration.work`: about the number of candidates in a search.
_MOST_WORK = 5000
_SHUFFLED_CASES, _SHUFFLES = 24, 10


class Outcome(NamedTuple):
    sentence: str
    # The function's result as Python, which ends the sentence.
    result: str
    # Whether the judge would use this input.
    allowed: bool


class Explorer:
    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._problem = problem = suite.problem
        self._own = problem.exploration
        declared = self._own.inputs or problem.inputs
        self._declared = Declaration(declared) if declared else None
        self.kinds = declared or dict.fromkeys(suite.task.parameters, Kind())
        # The position of the width, where a wider search only prunes less.
        self.width: int | None = None
        for position, kind in enumerate(self.kinds.values()):
            if isinstance(kind, Width) and not kind.changes_scores:
                self.width = position

    @cached_property
    def presets(self) -> dict[str, Args]:
        """The inputs to start from, by name."""
        if self._own.outcome:
            return dict(self._own.presets)
        examples = enumerate(self._problem.examples, start=1)
        return {
            **({"A beam loses the best path": self.trap} if self.trap else {}),
            **self._own.presets,
            **{f"Example {number} of the spec": args for number, args in examples},
        }

    def read(self, preset: str, texts: Mapping[str, str]) -> Args:
        """A preset as the visitor has edited it. Raises BadEdit if it cannot be searched."""
        start = self.presets[preset]
        args = edited(self.kinds, start, texts)
        if declared := self._declared:
            if broken := declared.broken_rule(args):
                raise refusal(broken, fields(self.kinds, start))
            if declared.work(args) > max(_MOST_WORK, declared.work(start)):
                changed = changed_fields(self.kinds, start, texts)
                raise BadEdit(TOO_LARGE, [field.name for field in changed if not field.in_table])
        return args

    def outcome(self, args: Args) -> Outcome:
        if self._own.outcome:
            return Outcome(self._own.outcome(*args), "", allowed=True)
        result = plain(self._suite.entry.reference(*deepcopy(args)))
        return Outcome(
            f"{self._problem.function} returns", repr(result), self._problem.accepts(args)
        )

    @cached_property
    def trap(self) -> Args | None:
        """The clearest small input on which the best path is pruned, if there is one."""
        if self._own.trees:
            return None
        ranked = sorted(self._narrowed(), key=lambda pair: self._dullness(*pair))
        rng = Random(0)
        for rank, (args, _) in enumerate(ranked):
            # Few cases are built to be traps, but many become one when their rows are shuffled.
            count = _SHUFFLES if rank < _SHUFFLED_CASES else 0
            shuffles = (shuffled(self.kinds, args, rng) for _ in range(count))
            for trial in chain([args], shuffles):
                if self._problem.accepts(trial) and self.searches(trial)[0].is_clear_loss():
                    return trial
        return None

    def searches(self, args: Args) -> list[Search]:
        trees = wide = self._trees(args)
        if self.width is None:
            return [Search(title, tree) for title, tree in trees.items()]
        width = args[self.width]
        while any(map(prunes, wide.values())) and 0 < width < _MOST_WIDTH:
            if sum(len(tree.nodes) for tree in wide.values()) > _MOST_NODES:
                break
            wider = self._tried(_with(args, self.width, 4 * width))
            if wider is None or wider == wide:
                break
            wide, width = wider, 4 * width
        return [compared(title, tree, wide[title], width) for title, tree in trees.items()]

    def _trees(self, args: Args) -> Mapping[str, Tree]:
        if self._own.trees:
            return self._own.trees(*args)
        assert self._problem.trace
        return {"": self._problem.trace(*args)}

    @cached_property
    def _small_searches(self) -> list[tuple[Args, Tree]]:
        cases = sorted(self._suite.cases, key=lambda case: case.size)
        on_paper = [case.args for case in cases[: len(cases) * 3 // 4] if self._fits(case.args)]
        searches = [(args, self._trees(args)[""]) for args in on_paper]
        return [(args, tree) for args, tree in searches if len(tree.steps()) in _STEPS]

    def _narrowed(self) -> Iterator[tuple[Args, Tree]]:
        """The small cases at the widths that lose most."""
        if self.width is not None:
            for args, _ in self._small_searches:
                for narrow in (_with(args, self.width, 1), _with(args, self.width, 2)):
                    if (trees := self._tried(narrow)) and prunes(trees[""]):
                        yield narrow, trees[""]

    def _dullness(self, args: Args, tree: Tree) -> tuple[bool, bool, int]:
        greedy = args[self.width or 0] == 1
        return greedy, len(tree.steps()) < 3, abs(len(tree.nodes) - _BEST_NODES)

    def _fits(self, args: Args) -> bool:
        if any(map(is_formula, args)):
            return False
        shown = fields(self.kinds, args)
        entries = [field.value for field in shown if field.in_table]
        return len(shown) <= _MOST_FIELDS and all(map(_is_ordinary, entries))

    def _tried(self, args: Args) -> Mapping[str, Tree] | None:
        """The search on an input that no case has, and that the problem may not support."""
        try:
            return self._trees(args)
        except (ArithmeticError, LookupError, ValueError):
            return None


def _with(args: Args, position: int, value: int) -> Args:
    return (*args[:position], value, *args[position + 1 :])


def _is_ordinary(entry: float) -> bool:
    """Short, and neither huge nor tiny."""
    return entry == -inf or (abs(entry) <= _LARGEST_ENTRY and round(entry, _MOST_DECIMALS) == entry)

"""A problem's search on any input, beside what a much wider beam finds."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain
from math import inf
from random import Random
from typing import NamedTuple

from ...inputs import Kind, Width
from ...judging.suite import Suite
from ...problem import Args
from ...tree import Node, Tree
from .controls import BadEdit, edited, fields, is_formula, refusal, shuffled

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
# A difference of scores that shows in a picture.
_CLEAR_GAP = 0.01


class Preset(NamedTuple):
    name: str
    args: Args


class Search(NamedTuple):
    tree: Tree
    # Whether the judge would use this input.
    allowed: bool
    # The same search with a much wider beam, where the problem has a width.
    wide: Tree | None = None
    wide_width: int = 0

    @property
    def exhaustive(self) -> bool:
        return self.wide is not None and not _prunes(self.wide)

    @property
    def casualty(self) -> Node | None:
        """The candidate whose pruning cost this search the wide one's result."""
        tree = self.tree
        return next((n for n in tree.nodes if n.fate == "pruned" and tree.is_marked(n.path)), None)

    def is_clear_loss(self) -> bool:
        """Whether a better path fell behind early. Losing a tie teaches something else."""
        if not (self.wide and self.exhaustive and (lost := self.casualty)):
            return False
        scores = {node.path: node.score for node in (*self.wide.nodes, *self.tree.nodes)}
        best, found = self.wide.winner or (), self.tree.winner or ()
        kept = [n for n in self.tree.nodes if n.fate == "kept" and len(n.path) == len(lost.path)]
        clearly_behind = all(node.score > lost.score + _CLEAR_GAP for node in kept)
        clearly_better = scores.get(best, -inf) > scores.get(found, inf) + _CLEAR_GAP
        return lost.path != best and clearly_behind and clearly_better


class Explorer:
    def __init__(self, suite: Suite) -> None:
        assert suite.problem.trace is not None
        self._suite = suite
        self._trace = suite.problem.trace
        self.kinds = suite.problem.inputs or dict.fromkeys(suite.task.parameters, Kind())
        # The position of the width, where a wider search only prunes less.
        self.width: int | None = None
        for position, kind in enumerate(self.kinds.values()):
            if isinstance(kind, Width) and not kind.changes_scores:
                self.width = position

    @cached_property
    def presets(self) -> list[Preset]:
        examples = enumerate(self._suite.problem.examples, start=1)
        presets = [Preset(f"Example {number} of the spec", args) for number, args in examples]
        return [Preset("A beam loses the best path", self.trap), *presets] if self.trap else presets

    def read(self, preset: int, texts: Mapping[str, str]) -> Args:
        """A preset as the visitor has edited it. Raises BadEdit if it cannot be searched."""
        start = self.presets[preset].args
        args = edited(self.kinds, start, texts)
        if declared := self._suite.problem.declared:
            if broken := declared.broken_rule(args):
                raise refusal(broken, fields(self.kinds, start))
            if declared.work(args) > max(_MOST_WORK, declared.work(start)):
                raise BadEdit(TOO_LARGE)
        return args

    @cached_property
    def trap(self) -> Args | None:
        """The clearest small input on which the best path is pruned, if there is one."""
        ranked = sorted(self._narrowed(), key=lambda pair: self._dullness(*pair))
        rng = Random(0)
        for rank, (args, _) in enumerate(ranked):
            # Few cases are built to be traps, but many become one when their rows are shuffled.
            count = _SHUFFLES if rank < _SHUFFLED_CASES else 0
            shuffles = (shuffled(self.kinds, args, rng) for _ in range(count))
            for trial in chain([args], shuffles):
                if self._suite.problem.accepts(trial) and self.search(trial).is_clear_loss():
                    return trial
        return None

    def search(self, args: Args) -> Search:
        tree = wide = self._trace(*args)
        allowed = self._suite.problem.accepts(args)
        if self.width is None:
            return Search(tree, allowed)
        width = args[self.width]
        while _prunes(wide) and len(wide.nodes) <= _MOST_NODES and 0 < width < _MOST_WIDTH:
            wider = self._tried(_with(args, self.width, 4 * width))
            if wider is None or wider == wide:
                break
            wide, width = wider, 4 * width
        if wide.winner != tree.winner:
            label = "wider" if _prunes(wide) else "best"
            tree = replace(tree, marked=wide.winner, marked_label=label, winner_label="found")
        return Search(tree, allowed, wide, width)

    @cached_property
    def _small_searches(self) -> list[tuple[Args, Tree]]:
        cases = sorted(self._suite.cases, key=lambda case: case.size)
        on_paper = [case.args for case in cases[: len(cases) * 3 // 4] if self._fits(case.args)]
        searches = [(args, self._trace(*args)) for args in on_paper]
        return [(args, tree) for args, tree in searches if len(tree.steps()) in _STEPS]

    def _narrowed(self) -> Iterator[tuple[Args, Tree]]:
        """The small cases at the widths that lose most."""
        if self.width is not None:
            for args, _ in self._small_searches:
                for narrow in (_with(args, self.width, 1), _with(args, self.width, 2)):
                    if (tree := self._tried(narrow)) and _prunes(tree):
                        yield narrow, tree

    def _dullness(self, args: Args, tree: Tree) -> tuple[bool, bool, int]:
        greedy = args[self.width or 0] == 1
        return greedy, len(tree.steps()) < 3, abs(len(tree.nodes) - _BEST_NODES)

    def _fits(self, args: Args) -> bool:
        if any(map(is_formula, args)):
            return False
        shown = fields(self.kinds, args)
        entries = [field.value for field in shown if field.in_table]
        return len(shown) <= _MOST_FIELDS and all(map(_is_ordinary, entries))

    def _tried(self, args: Args) -> Tree | None:
        """The search on an input that no case has, and that the problem may not support."""
        try:
            return self._trace(*args)
        except (ArithmeticError, LookupError, ValueError):
            return None


def _with(args: Args, position: int, value: int) -> Args:
    return (*args[:position], value, *args[position + 1 :])


def _is_ordinary(entry: float) -> bool:
    """Short, and neither huge nor tiny."""
    return entry == -inf or (abs(entry) <= _LARGEST_ENTRY and round(entry, _MOST_DECIMALS) == entry)


def _prunes(tree: Tree) -> bool:
    return any(node.fate == "pruned" and node.score > -inf for node in tree.nodes)

"""A search, recorded so that it can be drawn and compared with a learner's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Path = tuple[int, ...]

_MOST_TOKENS = 8


def score_digits(scores: Iterable[float]) -> int:
    """Four, or more where a near tie would otherwise look like a tie."""
    scores = set(scores)
    distinct = len({f"{score:.12g}" for score in scores})
    return next(n for n in range(4, 13) if len({f"{s:.{n}g}" for s in scores}) >= distinct)


class Node(NamedTuple):
    """A candidate. It competes only within its `row`, which is named as a reader should see it:
    "row 2", "group 0". `note` is a few words to show beside the score."""

    path: Path
    score: float
    fate: Literal["kept", "pruned", "finished"]
    row: str = ""
    note: str = ""
    # The row and path of each parent, where `path[:-1]` does not say: it has several parents, or
    # several rows hold that path.
    parents: tuple[tuple[str, Path], ...] = ()
    # The tokens to show in place of the path: the labels that it spells, or the path unpadded.
    shown_as: Path | None = None

    def may_follow(self, other: "Node") -> bool:
        if self.parents:
            return (other.row, other.path) in self.parents
        return other.path == self.path[:-1]


def by_row(nodes: Iterable[Node]) -> dict[str, list[Node]]:
    """The rows in the order in which they first appear."""
    rows: dict[str, list[Node]] = {}
    for node in nodes:
        rows.setdefault(node.row, []).append(node)
    return rows


@dataclass(frozen=True)
class Tree:
    """Every candidate of a search, in rank order within each step and row.

    Paths begin with `root`. `step_notes` has a sentence for each step, or "" for none.
    """

    nodes: tuple[Node, ...]
    root: Path = ()
    winner: Path | None = None
    marked: Path | None = None
    winner_label: str = "winner"
    marked_label: str = "yours"
    words: Sequence[str] | Mapping[int, str] | None = None
    step_notes: tuple[str, ...] = ()
    # Where several rows hold the marked path: the one that is meant.
    marked_row: str = ""
    # Whether a finished candidate takes one of the beam's slots.
    finished_take_slots: bool = False
    # False where the scores are plain probabilities.
    scores_are_logs: bool = True
    # What the winner stands for and its final score, where they are not its path and its node's.
    final: tuple[str, float] | None = None

    def steps(self) -> list[list[Node]]:
        by_length: dict[int, list[Node]] = {}
        for node in self.nodes:
            by_length.setdefault(len(node.path), []).append(node)
        return [by_length[length] for length in sorted(by_length)]

    def rows(self) -> list[str]:
        """Their names in order. A row that first appears late goes where that step lists it."""
        names: list[str] = []
        for step in self.steps():
            place = len(names)
            for name in reversed(by_row(step)):
                if name not in names:
                    names.insert(place, name)
                place = names.index(name)
        return names

    def step_note(self, number: int) -> str:
        """The note on a step, counted from 1."""
        return self.step_notes[number - 1] if number <= len(self.step_notes) else ""

    def survives_elsewhere(self, node: Node) -> bool:
        """Whether this row prunes the node while another row keeps the same path."""
        return node.fate == "pruned" and node.path in self._surviving_paths

    @cached_property
    def _surviving_paths(self) -> set[Path]:
        return {node.path for node in self.nodes if node.fate != "pruned"}

    def word(self, token: int) -> str:
        try:
            return str(token) if self.words is None else self.words[token].replace("\n", "\\n")
        except LookupError:
            return str(token)

    def name(self, path: Path) -> str:
        """A path as short text. A long one keeps its end, which is where siblings differ."""
        path = self._shown_as.get(path, path)
        words = [self.word(token) for token in path[-_MOST_TOKENS:]]
        return f"[{'..,' * (len(path) > _MOST_TOKENS)}{','.join(words)}]"

    @cached_property
    def _shown_as(self) -> dict[Path, Path]:
        return {node.path: node.shown_as for node in self.nodes if node.shown_as is not None}

    def wins(self, path: Path) -> bool:
        """Whether the path leads to the winner."""
        return self.winner is not None and self.winner[: len(path)] == path

    def is_marked(self, path: Path) -> bool:
        return self.marked is not None and self.marked[: len(path)] == path

    @cached_property
    def winning_route(self) -> list[Node]:
        return self._route([node for node in self.nodes if self.wins(node.path)])

    @cached_property
    def marked_route(self) -> list[Node]:
        return self._route([n for n in self.nodes if self.is_marked(n.path)], self.marked_row)

    def _route(self, on_path: list[Node], last_row: str = "") -> list[Node]:
        """Of the nodes on one path, those that led to its furthest point, from there backwards."""
        route: list[Node] = []
        for node in sorted(on_path, key=lambda node: -len(node.path)):
            children = [later for later in route if len(later.path) > len(node.path)]
            if children:
                belongs = node.fate != "pruned" and any(c.may_follow(node) for c in children)
            elif last_row:
                belongs = node.row == last_row
            else:
                belongs = not self.survives_elsewhere(node)
            if belongs:
                route.append(node)
        return route

    def labels(self, node: Node) -> list[str]:
        """What to write beside a node. The marked path is labelled as far as the search took it."""
        labels = []
        if node in self.winning_route and node.path == self.winner:
            labels.append(self.winner_label)
        if node in self.marked_route and node.path == self.marked_route[0].path:
            labels.append(self.marked_label)
        return labels

    def where_lost(self, path: Path) -> str | None:
        """Says where the search dropped `path`, or None if it never did."""
        for number, step in enumerate(self.steps(), start=1):
            for node in step:
                is_dropped = node.fate == "pruned" and not self.survives_elsewhere(node)
                if not is_dropped or path[: len(node.path)] != node.path:
                    continue
                if kept := [n for n in step if self.takes_slot(n) and n.row == node.row]:
                    return f"At step {number}, {self.why_pruned(node, kept[-1])}."
        return None

    def takes_slot(self, node: Node) -> bool:
        return node.fate == "kept" or (node.fate == "finished" and self.finished_take_slots)

    def why_pruned(self, node: Node, last_kept: Node) -> str:
        form = f".{score_digits([node.score, last_kept.score])}g"
        loser, rival = f"{self.name(node.path)} ({node.score:{form}})", self.name(last_kept.path)
        slot = f"the last slot in {node.row}" if node.row else "the last slot"
        if node.score == last_kept.score:
            return f"{loser} ties with {rival} for {slot}, and loses the tie"
        return f"{loser} is pruned: {rival} ({last_kept.score:{form}}) has {slot}"

    def first_difference(self, asked: Iterable[Sequence[int]]) -> str | None:
        """Says where the prefixes that a solution asked its model about leave this beam."""
        prefixes = set(map(tuple, asked))
        if self.root not in prefixes:
            return None
        for number, step in enumerate(self.steps()[:-1], start=1):
            right = {node.path for node in step if node.fate == "kept"}
            theirs = {path for path in prefixes if len(path) == len(self.root) + number}
            lead = f"Your calls to the model first differ after step {number}:"
            if theirs != right:
                # In a wide beam, only the differences are worth reading.
                shared = theirs & right if len(right) > 3 else set()
                also = f" (besides {len(shared)} in common)" if shared else ""
                return (
                    f"{lead} you extended {self._listed(theirs - shared)}, but the beam holds "
                    f"{self._listed(right - shared)}{also}."
                )
        return None

    def _listed(self, paths: set[Path], most: int = 4) -> str:
        shown = " ".join(map(self.name, sorted(paths)[:most]))
        return (
            f"{shown} and {len(paths) - most} more" if len(paths) > most else shown
        ) or "nothing"

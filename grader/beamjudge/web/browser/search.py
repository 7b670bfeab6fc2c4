"""One search in the explorer, and what there is to say about it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ...compare import agree
from ...tree import Node, Tree, by_row

# A difference of scores that shows in a picture.
_CLEAR_GAP = 0.01


class Search(NamedTuple):
    # Empty unless the input has several searches.
    title: str
    tree: Tree
    # The same search with a much wider beam, where the problem has a width.
    wide: Tree | None = None
    wide_width: int = 0
    # The candidate whose pruning cost this search the wide one's result.
    casualty: Node | None = None

    @property
    def exhaustive(self) -> bool:
        return self.wide is not None and not prunes(self.wide)

    @property
    def misses_the_best(self) -> bool:
        """A wider beam's result may also be only as good as this one's, or worse."""
        best, found = self.wide and ending(self.wide), ending(self.tree)
        return bool(self.exhaustive and best and (not found or best[1] > found[1]))

    def is_clear_loss(self) -> bool:
        """Whether a better path fell behind early. Losing a tie teaches something else."""
        if not (self.wide and self.exhaustive and (lost := self.casualty)):
            return False
        best, found = ending(self.wide), ending(self.tree)
        kept = [node for node in _rivals(self.tree, lost) if node.fate == "kept"]
        clearly_behind = all(node.score > lost.score + _CLEAR_GAP for node in kept)
        clearly_better = bool(best and found and best[1] > found[1] + _CLEAR_GAP)
        return lost.path != self.wide.winner and clearly_behind and clearly_better

    def why_lost(self) -> str:
        tree, lost = self.tree, self.casualty
        assert lost
        lead = f"At step {len(lost.path) - len(tree.root)}"
        kept = list(filter(tree.takes_slot, _rivals(tree, lost)))
        if not kept or kept[-1].score < lost.score:
            # It fell to a rule of the problem's own, and not to the last slot's holder.
            return f"{lead}, {tree.name(lost.path)} is pruned."
        if kept[-1].path == lost.path:
            rival = f"the same sequence with {kept[-1].note}"
            return f"{lead}, {tree.name(lost.path)} with {lost.note} loses its slot to {rival}."
        return f"{lead}, {tree.why_pruned(lost, kept[-1])}."

    def ties(self, step: list[Node]) -> Iterator[str]:
        """A sentence for each decision between scores that are equal, or look equal."""
        for row in by_row(step).values():
            for first, second in pairwise(row):
                is_cut = self.tree.takes_slot(first) and second.fate == "pruned"
                is_first_place = first.path == self.tree.winner and first.fate == second.fate
                names = f"{self.tree.name(first.path)} and {self.tree.name(second.path)}"
                if not (is_cut or is_first_place) or first.path == second.path:
                    continue
                if first.score == second.score:
                    yield f"{names} tie exactly, so the tie rule decides."
                elif agree(first.score, second.score):
                    yield (
                        f"{names} look tied, but floating point rounds their scores to "
                        f"{first.score!r} and {second.score!r}. These differ, so the tie rule "
                        "does not apply."
                    )


def compared(title: str, tree: Tree, wide: Tree, wide_width: int) -> Search:
    """With the wide search's result marked in the tree, if it is another one."""
    if wide.winner is None or _is_same_ending(tree, wide):
        return Search(title, tree, wide, wide_width)
    lost = _casualty(tree, wide)
    label = "best" if Search(title, tree, wide).misses_the_best else "wider beam's result"
    if all(node.path != wide.winner for node in tree.nodes):
        label = f"leads to the {label}"
    marked, row = (lost.path, lost.row) if lost else (wide.winner, "")
    tree = replace(tree, marked=marked, marked_row=row, marked_label=label, winner_label="found")
    return Search(title, tree, wide, wide_width, lost)


def ending(tree: Tree) -> tuple[str, float] | None:
    """The winner's name and score, unless nothing finished or there were no steps."""
    winners = (node for node in tree.winning_route if node.path == tree.winner)
    return tree.final or next(((tree.name(node.path), node.score) for node in winners), None)


def prunes(tree: Tree) -> bool:
    impossible = -inf if tree.scores_are_logs else 0
    return any(node.fate == "pruned" and node.score > impossible for node in tree.nodes)


def _is_same_ending(tree: Tree, wide: Tree) -> bool:
    """Several paths may stand for one result, as the spellings of a text do."""
    if tree.final and wide.final and tree.final[0] == wide.final[0]:
        return True
    return tree.winner == wide.winner


def _casualty(tree: Tree, wide: Tree) -> Node | None:
    """The pruned candidate on the wide winner's route, at the last step that has any of it."""
    steps = tree.steps()
    for step in reversed(steps):
        on_route = [n for n in step if any(_is_same_node(n, other) for other in wide.winning_route)]
        pruned = [node for node in on_route if node.fate == "pruned"]
        if on_route:
            # The search may simply have stopped while the route was still in its beam.
            is_cut_short = step is steps[-1] and len(pruned) < len(on_route)
            return pruned[0] if pruned and not is_cut_short else None
    return None


def _is_same_node(node: Node, other: Node) -> bool:
    """A row may hold one path twice, in states that only the notes tell apart."""
    is_same_state = not (node.row and node.note and other.note) or node.note == other.note
    return (node.row, node.path) == (other.row, other.path) and is_same_state


def _rivals(tree: Tree, node: Node) -> list[Node]:
    return [n for n in tree.nodes if (n.row, len(n.path)) == (node.row, len(node.path))]

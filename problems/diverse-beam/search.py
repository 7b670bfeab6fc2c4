"""The search of `diverse-beam`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from beamjudge.tree import Node, Tree

from .._shared.callback_search import Beam, CallbackSearch


class DiverseSearch(CallbackSearch):
    """`width` and `finished` are those of one group. `history` has an entry for each turn."""

    winner_label = "first result"

    def __init__(self, *args: Any) -> None:
        *plain, groups, diversity = args
        super().__init__(*plain)
        self.groups: int = groups
        self.diversity: float = diversity
        self.width //= groups
        self.pools: list[Beam] = [[] for _ in range(groups)]
        # For each turn, how many times each token is charged for.
        self.counts: list[Counter[int]] = []

    def run(self) -> Any:
        self.beams = [self.start() for _ in self.turns()]
        for _ in range(self.steps):
            self.move_every_group()
            if self.over():
                break
        return [self.result(self.beams[group]) for group in self.turns()]

    def turns(self) -> Iterator[int]:
        """Makes each group in turn the current one."""
        for group, pool in enumerate(self.pools):
            self.group, self.finished = group, pool
            yield group

    def move_every_group(self) -> None:
        for _ in self.turns():
            self.move()

    def move(self) -> None:
        self.counts.append(Counter(path[-1] for _, path in self.rivals()))
        self.beams[self.group] = self.advance(self.beams[self.group])

    def rivals(self) -> Beam:
        """The hypotheses whose last tokens this group pays for."""
        return [hypothesis for beam in self.beams[: self.group] for hypothesis in beam]

    def advance(self, beam: Beam) -> Beam:
        return self.select(self.charged(self.candidates(beam), self.diversity))

    def charged(self, hypotheses: Beam, price: float) -> Beam:
        counts = self.counts[-1]
        return [(score - price * counts.get(path[-1], 0), path) for score, path in hypotheses]

    def over(self) -> bool:
        return not any(self.beams)

    def wanted(self, ranked: Beam) -> Beam:
        return self.cut(ranked, self.width)[0]

    def nodes(self, index: int) -> list[Node]:
        row = f"group {index % self.groups}"
        nodes = []
        for node in super().nodes(index):
            penalty = self.diversity * self.counts[index][node.path[-1]]
            note = f"penalty {penalty:g}" if penalty else ""
            nodes.append(node._replace(row=row, note=note, parents=((row, node.path[:-1]),)))
        return nodes


def group_trees(*args: Any) -> dict[str, Tree]:
    """Each group has a result of its own, so each gets a tree with its own winner."""
    search = DiverseSearch.solved(*args)
    whole, trees = search.tree(), {}
    for group, result in enumerate(search.answer):
        row = f"group {group}"
        nodes = tuple(node._replace(row="", parents=()) for node in whole.nodes if node.row == row)
        winner = tuple(result[0][0])
        trees[row] = replace(whole, nodes=nodes, winner=winner, winner_label="group's best")
    return trees

"""Models with a story planted in them, so that one decision of the search settles the answer.

Planted steps cost a few units; every other step costs over 32, and never competes. All entries
are binary fractions, so every order of addition gives the same scores.
"""

from collections.abc import Sequence
from itertools import pairwise, product
from random import Random

from beamjudge.problem import Args

_WALLS = [-32 - step / 64 for step in range(512)]
_SEQUENCE_START = -1


class _Planting:
    def __init__(self, rng: Random, V: int) -> None:
        self.rng = rng
        self.spare = rng.sample(range(V), V)
        # The last row, at index -1, is `start`.
        self.rows = [rng.choices(_WALLS, k=V) for _ in range(V + 1)]

    def take(self, count: int) -> list[int]:
        return [self.spare.pop() for _ in range(count)]

    def lead_in(self, length: int) -> int:
        """Plants a lone path from the start, and returns its last token."""
        path = [_SEQUENCE_START, *self.take(length)]
        for before, after in pairwise(path):
            self.cost(before, after, self.usual())
        return path[-1]

    def usual(self) -> float:
        return 2 + self.rng.randrange(16) / 64

    def cost(self, before: int, after: int, cost: float) -> None:
        self.rows[before][after] = 0.0 - cost

    def case(self, T: int, B: int) -> Args:
        return self.rows[-1], self.rows[:-1], T, B


def late_bloomer(
    rng: Random, V: int, T: int, B: int, step: int, rank: int, parents: int = 1
) -> Args:
    """The best sequence has this `rank` at this `step`, behind children of several `parents`."""
    model = _Planting(rng, V)
    (hero,) = model.take(1)
    if step == 1:
        sources = [_SEQUENCE_START]
    else:
        fork, sources = model.lead_in(step - 2), model.take(parents)
        for source in sources:
            model.cost(fork, source, model.usual())
    others = [token for token in range(V) if token != hero]
    for source, rival in rng.sample(list(product(sources, others)), rank - 1):
        model.cost(source, rival, model.usual())
    model.cost(rng.choice(sources), hero, 3)
    model.cost(hero, hero, 0.125)
    return model.case(T, B)


def dead_heat(
    rng: Random, V: int, T: int, B: int, step: int, twist: int, head_start: float = 0.0
) -> Args:
    """Two sequences tie at this `step`: for the last slot, or at step T for first place.

    The bits of `twist` choose whether the smaller one has the larger last token, the worse
    parent, and the better future. The larger one gets a `head_start`.
    """
    model = _Planting(rng, V)
    if step == 1:
        parents, ends, gap = [_SEQUENCE_START] * 2, sorted(model.take(2)), 0.0
    else:
        fork, parents = model.lead_in(step - 2), sorted(model.take(2))
        ends, gap = sorted(model.take(2), reverse=bool(twist & 1)), 0.5 if twist & 2 else -0.5
        model.cost(fork, parents[0], 2 + gap)
        model.cost(fork, parents[1], 2)
    model.cost(parents[0], ends[0], 3 - gap)
    model.cost(parents[1], ends[1], 3 - head_start)
    if step < T:
        leaders = list(product(sorted(set(parents)), model.spare))
        for parent, leader in rng.sample(leaders, B - 1):
            model.cost(parent, leader, 2)
        model.cost(ends[0], ends[0], 0.0 if twist & 4 else 0.25)
        model.cost(ends[1], ends[1], 0.125)
    return model.case(T, B)


def crowded_cut(rng: Random, V: int, step: int, parents: int = 1) -> Args:
    """Many candidates tie across the cut at this `step`, and the answer shows which were kept.

    A larger token has a better future, so keeping any but the smallest changes the winner.
    """
    model = _Planting(rng, V)
    sources = [_SEQUENCE_START]
    if step > 1:
        fork, sources = model.lead_in(step - 2), model.take(parents)
        for source in sources:
            model.cost(fork, source, 2)
    tied = rng.sample(model.spare, rng.randint(max(len(model.spare) // 2, 2), len(model.spare)))
    leaders = [token for token in model.spare if token not in tied][: rng.randint(0, 3)]
    for source in sources:
        for token in tied + leaders:
            model.cost(source, token, 3 if token in tied else 2.5)
    for token in tied:
        model.cost(token, token, 1 - token / 32)
    return model.case(
        step + 1, max(len(sources) * len(leaders) + rng.randrange(1, len(tied)), parents)
    )


def photo_finish(
    rng: Random,
    V: int,
    first: list[int],
    second: list[int],
    at_a_cut: bool,
    trunk: Sequence[int] = (),
) -> Args:
    """Two sequences that share only a `trunk` tie, the second leading until its last step."""
    model = _Planting(rng, V)
    shared = [_SEQUENCE_START, *trunk]
    for before, after in pairwise(shared):
        model.cost(before, after, 2)
    for path, lead in ((first, 0.0), (second, 0.5)):
        for before, after in pairwise([shared[-1], *path]):
            model.cost(before, after, 2 - lead * (after == path[0]) + lead * (after == path[-1]))
        model.cost(path[-1], path[-1], 1 - lead)
    if at_a_cut:
        leader = rng.choice([token for token in range(V) if token not in first + second + shared])
        model.cost(second[-2], leader, 1)
    return model.case(len(trunk) + len(first) + at_a_cut, 2)


def twins(rng: Random, step: int, gap: float) -> Args:
    """Two sequences, `gap` apart, differ in their first token alone and fill the beam at `step`.

    Merging them would free a slot for the best sequence.
    """
    model = _Planting(rng, step + 2)
    first, second, hero, *shared = model.take(step + 2)
    for token, cost in ((first, 2), (second, 2 + gap)):
        model.cost(_SEQUENCE_START, token, cost)
        model.cost(token, shared[0], 2)
    for before, after in pairwise(shared):
        model.cost(before, after, model.usual())
    model.cost([first, *shared][-2], hero, 3)
    model.cost(hero, hero, 0.125)
    return model.case(step + 1, 2)


def outnumbered(rng: Random, V: int, B: int, step: int) -> Args:
    """However wide the beam is beside V, the other tokens crowd out the best by this `step`."""
    model = _Planting(rng, V)
    (hero,) = model.take(1)
    for before, after in product([_SEQUENCE_START, *model.spare], model.spare):
        model.cost(before, after, 2 + rng.randrange(256) / 1024)
    model.cost(_SEQUENCE_START, hero, 2.25 * step)
    model.cost(hero, hero, 1 / 64)
    return model.case(step + 1, B)


def tortoise(rng: Random, T: int, lead: float) -> Args:
    """Two tokens repeat, in a beam that looks settled. The one behind ends with this `lead`."""
    model = _Planting(rng, 2)
    slow, fast = model.take(2)
    for token, first, later in ((fast, 1, 1), (slow, 1 + (T - 1) / 2 - lead, 0.5)):
        model.cost(_SEQUENCE_START, token, first)
        model.cost(token, token, later)
    return model.case(T, 2)


def free_step(rng: Random, step: int, at_a_cut: bool) -> Args:
    """A parent that only ties with a full pool wins by a step that costs nothing."""
    model = _Planting(rng, step + 3)
    fork, (behind, ahead) = model.lead_in(step - 2), sorted(model.take(2))
    hero, rival, leader = model.take(3)
    model.cost(fork, ahead, 2)
    model.cost(fork, behind, 3)
    model.cost(ahead, leader, 0.5 if at_a_cut else 1)
    model.cost(ahead, rival, 1)
    model.cost(behind, hero, 0)
    model.cost(hero, hero, 0.125)
    return model.case(step + at_a_cut, 2)

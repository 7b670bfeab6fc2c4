"""The hidden cases. Every slot ends up in the result, so each one is part of the answer."""

from collections.abc import Iterator
from random import Random

from beamjudge.models import TableModel
from beamjudge.problem import Args

from .._shared import callback_cases as shared
from .._shared.callback_cases import Draw, going_on, hundredths, some_zeros, then, uneven
from .search import ShrinkingSearch

_EARLY = [0.5, 0.2, 0.3]
EXAMPLE = ([1], TableModel({(1,): _EARLY, (1, 0): _EARLY}, [0.1, 0.1, 0.8]), 5, 2, 2)


def _cut_off_leads(search: ShrinkingSearch) -> bool:
    return bool(search.finished) and search.answer[0][0][-1] != search.stop


def _cuts_after(search: ShrinkingSearch, endings: int) -> bool:
    """Whether this many finish in one step, and the next cut shows the width that is left."""
    steps = zip(search.history, search.history[1:])
    return any(len(ended) >= endings and pruned for (_, _, ended), (_, pruned, _) in steps)


def _ending_misses_the_cut(search: ShrinkingSearch) -> bool:
    """And it would have been in the result, were it kept."""
    lost = [ending for _, pruned, _ in search.history for ending in search.by_ending(pruned)[1]]
    return any(score > search.answer[-1][1] for score, _ in lost)


def _ending_falls_behind(search: ShrinkingSearch) -> bool:
    """So that, had it stayed in the beam, a later cut would have pushed it out."""
    return any(
        pruned and score < pruned[0][0]
        for (_, _, ended), (_, pruned, _) in zip(search.history, search.history[1:])
        for score, _ in ended
    )


def _empty_slot_is_filled(search: ShrinkingSearch) -> bool:
    steps = zip(search.history, search.history[1:])
    return any(len(kept + ended) > len(before) for (before, _, _), (kept, _, ended) in steps)


def basics(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, ShrinkingSearch)
    yield from shared.unpruned(draw)
    yield from draw.tables([(2, 2, 3), (2, 3, 4), (3, 2, 7)] * 2, bites=_cut_off_leads)


def pruning(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, ShrinkingSearch)
    # Nothing finishes before the last step, so that the width stays as it is.
    for V, steps, width in [(3, 2, 1), (3, 3, 1), (4, 2, 2), (3, 3, 2), (4, 3, 3)] * 3:
        yield draw.table((V, steps, width), then(going_on, steps - 1, hundredths))
    yield from draw.tables([(3, 2, 2)] * 6, going_on, shared.one_parent_fills_the_beam)
    for V, steps, width in [(5, 4, 3), (6, 3, 4), (4, 6, 2), (8, 3, 6)] * 2:
        yield draw.table((V, steps, width), then(uneven(0), steps - 1, uneven(2)))


def shrinking(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, ShrinkingSearch)
    yield EXAMPLE
    for _ in range(5):
        yield draw.table((3, 2, 2), bites=lambda search: _cuts_after(search, 1))
        yield draw.table((4, 3, 3), bites=lambda search: _cuts_after(search, 1))
        yield draw.table((3, 3, 3), then(going_on, 1, hundredths), lambda s: _cuts_after(s, 2))
        yield draw.table((3, 3, 2), bites=_ending_misses_the_cut)
        yield draw.table((3, 2, 3), bites=_ending_falls_behind)
    for shape in [(4, 4, 4), (4, 5, 3), (5, 4, 5), (3, 8, 3), (4, 100, 4), (6, 5, 6)] * 2:
        yield draw.hashed(shape)


def small_pools(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, ShrinkingSearch)
    for shape in [(3, 2, 4), (3, 2, 5), (4, 2, 5), (3, 3, 6)] * 2:
        yield draw.table(shape, bites=_empty_slot_is_filled)
        yield draw.table(shape, then(going_on, 1, hundredths), _empty_slot_is_filled)
    yield from draw.tables([(3, 2, 2), (3, 3, 3), (4, 3, 3)] * 3, some_zeros, _empty_slot_is_filled)


def edges(rng: Random) -> list[Args]:
    return shared.edges(Draw(rng, ShrinkingSearch))


def precision(rng: Random) -> Iterator[Args]:
    return shared.precision(Draw(rng, ShrinkingSearch))


def limits(rng: Random) -> Iterator[Args]:
    draw = Draw(rng, ShrinkingSearch)
    yield draw.hashed((22, 1, 20))
    yield draw.hashed((22, 2, 20))
    yield draw.hashed((50, 4, 20), stop=49)
    yield draw.hashed((20, 12, 20), stop=0)
    yield draw.hashed((20, 100, 2), stop=7, never=(7,))
    yield draw.table((4, 40, 3), then(uneven(0), 35, uneven(2)))
    yield from shared.limits(draw)

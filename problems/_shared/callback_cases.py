"""Drawing fair cases for `callback-beam` and its variants, and the cases that they share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from random import Random
from typing import Any, Generic, TypeVar

from beamjudge.models import HashedModel, TableModel
from beamjudge.problem import Args, drawn
from beamjudge.tree import Path

from . import callback_stories as stories
from .callback_search import CallbackSearch
from .round_models import round_shares

Search = TypeVar("Search", bound=CallbackSearch)
# Vocabulary, steps and width.
Shape = tuple[int, int, int]
# Draws a row, given the vocabulary, the stop token and the number of tokens generated so far.
Row = Callable[[Random, int, int, int], list[float]]


def _hundredths(rng: Random, V: int, zeros: Sequence[int]) -> list[float]:
    """No two are equal. Tenths would often tie in a wrong search, and hide which one it is."""
    while True:
        parts = round_shares(rng, V - len(zeros), 100)
        if len(set(parts)) == len(parts):
            return [0.0 if token in zeros else parts.pop() for token in range(V)]


def hundredths(rng: Random, V: int, stop: int, depth: int) -> list[float]:
    return _hundredths(rng, V, [])


def going_on(rng: Random, V: int, stop: int, depth: int) -> list[float]:
    return _hundredths(rng, V, [stop])


def some_zeros(rng: Random, V: int, stop: int, depth: int) -> list[float]:
    return _hundredths(rng, V, rng.sample(range(V), rng.randint(1, V - 1)))


def uneven(stop_weight: float) -> Row:
    """Rows that never tie, in which the stop token is about `stop_weight` times another."""

    def row(rng: Random, V: int, stop: int, depth: int) -> list[float]:
        weights = [0.01 + rng.random() ** 2 for _ in range(V)]
        weights[stop] *= stop_weight
        total = sum(weights)
        return [weight / total for weight in weights]

    return row


def then(first: Row, count: int, later: Row) -> Row:
    """`first` for `count` steps, and `later` after that."""
    return lambda rng, V, stop, depth: (first if depth < count else later)(rng, V, stop, depth)


def nearly_equal(rng: Random, V: int, stop: int, depth: int) -> list[float]:
    """Four tokens whose scores differ by about one part in 1e10, however deep the search is."""
    return [0.25 + step * (depth + 1) * 2e-11 for step in rng.sample([-3, -1, 1, 3], V)]


@dataclass(frozen=True)
class Draw(Generic[Search]):
    rng: Random
    search: type[Search]
    # Given a shape's width, draws (beam_size, *options).
    options: Callable[[int], Args] = lambda width: (width,)

    def given(self, prompt: list[int], model: Any, steps: int, width: int, stop: int) -> Args:
        beam_size, *options = self.options(width)
        return prompt, model, steps, beam_size, stop, *options

    def table(
        self,
        shape: Shape,
        row: Row = hundredths,
        bites: Callable[[Search], object] = lambda search: True,
        prompt: Callable[[int], list[int]] | None = None,
    ) -> Args:
        """A fair table on which the search `bites`. `prompt` is given the stop token."""
        V, steps, width = shape
        rng = self.rng

        def draw() -> Args:
            stop = rng.randrange(V)
            start = prompt(stop) if prompt else self._prompt(V, stop)
            rows: dict[Path, list[float]] = {}

            # Rows are drawn as the search asks for them, so a deep table stays small.
            def growing(path: Path) -> list[float]:
                if path not in rows:
                    rows[path] = row(rng, V, stop, len(path) - len(start))
                return rows[path]

            return rows, *self.given(start, growing, steps, width, stop)

        def accept(rows: object, *args: Any) -> bool:
            search = self.search.solved(*args)
            return bool(search.fair() and bites(search))

        rows, start, _, *rest = drawn(draw, accept)[0]
        return start, TableModel(rows, row(rng, V, rest[2], steps)), *rest

    def tables(
        self,
        shapes: Sequence[Shape],
        row: Row = hundredths,
        bites: Callable[[Search], object] = lambda search: True,
    ) -> list[Args]:
        return [self.table(shape, row, bites) for shape in shapes]

    def hashed(
        self, shape: Shape, stop: int | None = None, prompt: Sequence[int] = (), **options: Any
    ) -> Args:
        V, steps, width = shape
        end = self.rng.randrange(V) if stop is None else stop

        def draw() -> Args:
            model = HashedModel(V, self.rng.getrandbits(62), **options)
            return self.given(list(prompt) or self._prompt(V, end), model, steps, width, end)

        # A near tie is a chance in many millions. So is a score near 0, over many tokens.
        if V >= 20 or not self.search.returns_scores:
            return draw()
        return drawn(draw, lambda *args: self.search.solved(*args).fair())[0]

    def _prompt(self, V: int, stop: int) -> list[int]:
        return [(stop + self.rng.randrange(1, V)) % V for _ in range(self.rng.choice([1, 1, 2]))]


def one_parent_fills_the_beam(search: CallbackSearch) -> bool:
    """At the second step."""
    return len({path[:-1] for _, path in search.history[1].kept}) == 1


def later_ending_leads(search: CallbackSearch) -> bool:
    lengths = [len(path) for _, path in search.ranked(search.finished)]
    return lengths != sorted(lengths)


def unpruned(draw: Draw[Any]) -> Iterator[Args]:
    """Beams that hold everything, so that the cut plays no part."""
    yield from draw.tables([(2, 1, 2), (3, 1, 3), (2, 2, 3), (3, 2, 7), (2, 3, 4), (3, 3, 15)] * 3)
    yield from draw.tables([(2, 2, 3), (2, 3, 4), (3, 2, 7)] * 2, bites=later_ending_leads)
    # Equal scores among the results, of the same length and of different ones.
    yield draw.given([0], TableModel({(0,): [0.5, 0.5]}, [0.0, 1.0]), 2, 2, 1)
    yield draw.given([0], TableModel({}, [0.25, 0.25, 0.5]), 2, 7, 2)
    yield draw.given([1], TableModel({}, [0.25, 0.25, 0.25, 0.25]), 2, 13, 0)


def prompts(draw: Draw[Any]) -> Iterator[Args]:
    """Stop tokens in the prompt, long prompts, and the fewest steps."""
    odd_prompts: list[Callable[[int], list[int]]] = [
        lambda stop: [stop],
        lambda stop: [(stop + 1) % 3, stop],
        lambda stop: [stop, (stop + 1) % 3],
    ]
    for prompt in odd_prompts:
        for steps in range(draw.search.step_limits.start, 3):
            yield draw.table((3, steps, 2), prompt=prompt)
        yield draw.table((3, 2, 2), then(going_on, 1, hundredths), prompt=prompt)
    for length in (5, 70, 1000):
        # Every token of a long prompt matters, and none of them counts as generated.
        yield draw.hashed((5, 3, 2), 2, draw.rng.choices(range(5), k=length), never=(2,))
    longest = draw.rng.choices(range(2), k=1000)
    yield draw.given(longest, TableModel({tuple(longest): [0.3, 0.7]}, [1.0, 0.0]), 1, 1, 1)


def zeros(draw: Draw[Any]) -> Iterator[Args]:
    """Tokens with probability 0, and beams that empty."""
    yield draw.given([0], TableModel({}, [1.0]), 3, 2, 0)
    most_steps = draw.search.step_limits[-1]
    for width in (1, 3):
        # Stops at once; stops for certain at step 2; has one way to go, and never stops.
        yield draw.given([1], TableModel({}, [1.0, 0.0]), 3, width, 0)
        yield draw.given([0], TableModel({(0,): [0.6, 0.4]}, [0.0, 1.0]), most_steps, width, 1)
        yield draw.given([0], TableModel({}, [0.0, 0.0, 1.0]), 2, width, 0)
    shapes = [(3, 1, 3), (3, 2, 2), (3, 2, 5), (4, 2, 3), (3, 3, 2), (3, 3, 5)]
    yield from draw.tables(shapes * 2, some_zeros)


def lookalikes(draw: Draw[Any]) -> Iterator[Args]:
    """Different hypotheses that a cache or a merge could take for one."""
    for first, second in permutations([[0.1, 0.0, 0.9], [0.4, 0.0, 0.6]]):
        # Two with the same score are still two.
        yield draw.given([0], TableModel({(0,): [0.5, 0.5, 0.0], (0, 0): first}, second), 2, 2, 2)
    yield draw.given(*stories.twins(4))
    yield draw.given(*stories.same_digits())


def edges(draw: Draw[Any]) -> list[Args]:
    return [*prompts(draw), *zeros(draw), *lookalikes(draw)]


def precision(draw: Draw[Any]) -> Iterator[Args]:
    """Probabilities below any epsilon, products below any float, and close scores."""
    for exponent in (17, 30, 50, 100, 170, 200, 250, 320):
        for flip in (1, -1):
            # Only two unlikely hypotheses ever finish, and the product of two steps ranks them.
            a, b, c, d = (float(f"{digit}e-{exponent}") for digit in (2, 3, *(7, 1)[::flip]))
            rows = {(0,): [1.0, a, b, 0.0], (0, 1): [1.0, 0.0, 0.0, c], (0, 2): [1.0, 0.0, 0.0, d]}
            yield draw.given([0], TableModel(rows, [0.6, 0.4, 0.0, 0.0]), 2, 6, 3)
    yield draw.given(*stories.lone_straggler(2))
    yield draw.given(*stories.distant_runners_up())
    for steps, width in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2)] * 2 + [(12, 1), (25, 2)]:
        yield draw.table((4, steps, width), then(uneven(0), steps - 1, nearly_equal))
    for gap, row in product([1e-10, -1e-10], [[0.0, 1.0], [1.0, 0.0]]):
        # Two results of different lengths, a hair apart.
        yield draw.given([0], TableModel({(0,): [0.5 + gap, 0.5 - gap]}, row), 2, 2, 1)
    for steps in (1, 1, 2, 2, 3, 15):
        # The close call is at a cut, and shows only a step later.
        close_cut = then(uneven(0), steps - 1, then(_close_and_going_on, steps, uneven(3)))
        yield draw.table((5, steps + 1, 1), close_cut)


def limits(draw: Draw[Any]) -> Iterator[Args]:
    """The longest memory, the lowest score, over 1,024 tokens, and the last token of all."""
    yield draw.given(*stories.twins(draw.search.step_limits[-1]))
    yield draw.given(*stories.lone_straggler(18))
    yield draw.given(*stories.long_context(26))
    yield draw.given([0], TableModel({}, [0.0] + [0.01] * 48 + [0.52]), 3, 1, 0)


def _close_and_going_on(rng: Random, V: int, stop: int, depth: int) -> list[float]:
    row = nearly_equal(rng, V - 1, stop, depth)
    return [*row[:stop], 0.0, *row[stop:]]

"""The hidden cases. Most are built from how many tokens each request takes, and how it ends."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from random import Random

from beamjudge.problem import Args

from .models import HashedTokens, TableTokens

_COUNTDOWN = {(3,): 2, (3, 2): 1, (3, 2, 1): 0, (1,): 0, (4,): 3, (4, 3): 2}
EXAMPLE: Args = TableTokens(5, _COUNTDOWN, 1), [[3], [1], [4]], [5, 5, 2], 2, 0

_ENDINGS = "stop", "limit", "both"


def _built(
    rng: Random, lengths: Sequence[int], slots: int, ending: str = "", stop_in_prompt: int = 0
) -> Args:
    """Request i takes `lengths[i]` tokens. `stop_in_prompt` is a place from the prompt's end."""
    vocabulary = len(lengths) + 3
    stop_id, *others = rng.sample(range(vocabulary), vocabulary)
    prompts, limits = [], []
    rows: dict[tuple[int, ...], int] = {}
    # Each prompt has its own first token, so no two requests share a row of the table.
    for first, length in zip(others, lengths):
        prompt = [first, *rng.choices(others, k=rng.randint(0, 2) + stop_in_prompt)]
        if stop_in_prompt:
            prompt[-stop_in_prompt] = stop_id
        ends_by = (ending or rng.choice(_ENDINGS)) if length else "limit"
        new = rng.choices(others, k=length)
        if ends_by != "limit":
            new[-1] = stop_id
        rows |= {(*prompt, *new[:at]): token for at, token in enumerate(new)}
        prompts.append(prompt)
        limits.append(length + (rng.randint(1, 3) if ends_by == "stop" else 0))
    return TableTokens(vocabulary, rows, others[-1]), prompts, limits, slots, stop_id


def alone(rng: Random) -> Iterator[Args]:
    for length, slots, ending in product((1, 2, 3, 4), (1, 2, 3), _ENDINGS):
        yield _built(rng, [length], slots, ending)


def together(rng: Random) -> Iterator[Args]:
    for lengths, ending in product(product((1, 2, 3), repeat=2), _ENDINGS):
        yield _built(rng, lengths, rng.randint(2, 3), ending)
    for lengths in [*permutations((1, 2, 3)), (1, 1, 2), (2, 1, 1), (2, 2, 2), (1, 2, 1, 2)]:
        yield _built(rng, lengths, len(lengths))
        yield _built(rng, lengths, len(lengths) + 1, "limit")


def refill(rng: Random) -> Iterator[Args]:
    yield EXAMPLE
    for lengths in [*product((1, 2), repeat=2), *permutations((1, 2, 3))]:
        yield _built(rng, lengths, 1)
    for lengths in product((1, 2, 3), repeat=3):
        yield _built(rng, lengths, 2)
    # Several slots become free in one call: side by side, apart, or all of them.
    for first, later in product([(1, 1, 3), (1, 3, 1), (3, 1, 1), (2, 2, 2)], [(1, 2), (2, 1, 1)]):
        for ending in ("stop", "limit"):
            yield _built(rng, first + later, 3, ending)
    for lengths in permutations((1, 2, 3, 4)):
        if lengths[0] <= 2:
            yield _built(rng, [*lengths, 2], 3)
    # One slot changes hands many times while another request runs.
    for lengths in [(5, 1, 1, 1, 1), (1, 5, 1, 2, 1), (1, 1, 1, 1, 4), (2, 2, 1, 1, 2, 2)]:
        yield _built(rng, lengths, 2)


def edges(rng: Random) -> Iterator[Args]:
    zeros = [(), (0,), (0, 0), (0, 2), (2, 0), (1, 0, 1), (0, 0, 1, 2), (2, 1, 0, 0, 1), (1, 1, 0)]
    for lengths, slots in product(zeros, (1, 2)):
        yield _built(rng, lengths, slots)
    for lengths, place, ending in product([(2,), (3, 1, 2)], (1, 2), _ENDINGS):
        yield _built(rng, lengths, 2, ending, stop_in_prompt=place)
    for limits, slots in product([(2, 2), (1, 3), (3, 1, 3)], (1, 2, 3)):
        model, (prompt,), _, _, stop_id = _built(rng, [3], slots)
        yield model, [prompt] * len(limits), list(limits), slots, stop_id
    # One request's prompt is what another reaches, and then they repeat the same token.
    for token, slots in product((0, 1), (1, 2)):
        yield TableTokens(2, {}, token), [[token], [token, token]], [3, 2], slots, 1 - token


def limits(rng: Random) -> Iterator[Args]:
    for requests, slots, vocabulary, longest in [(100, 32, 4, 6), (40, 31, 2, 3), (20, 7, 50, 5)]:
        prompts = [rng.choices(range(vocabulary), k=rng.randint(1, 5)) for _ in range(requests)]
        most = [rng.randint(1, longest) for _ in prompts]
        yield HashedTokens(vocabulary, rng.getrandbits(20)), prompts, most, slots, vocabulary - 1
    yield _built(rng, [50, 1, 30, 2], 2, "limit")
    # All the limits at once: the most calls and tokens, and then the fullest batch.
    for requests, slots in [(100, 1), (32, 32)]:
        prompts = [rng.choices(range(50), k=50) for _ in range(requests)]
        model = HashedTokens(50, rng.getrandbits(20), skips_last_token=True)
        yield model, prompts, [50] * requests, slots, 49

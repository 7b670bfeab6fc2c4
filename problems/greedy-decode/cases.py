"""The hidden cases. In most groups the window holds everything, and no probabilities tie."""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from random import Random

from beamjudge.models import HashedModel, TableModel
from beamjudge.problem import Args, drawn

from .loop import Loop, Tokens
from .models import Follower
from .scripts import peaked, replaying, saying

EXAMPLES: list[Args] = [
    ([0], Follower(-1, 1), 8, 5, []),
    ([0], Follower(-1, 1), 8, 9, [[0, 1]]),
    ([3, 1, 2], Follower(0, 0), 2, 4, []),
]

_ROOMY = 100


def _scripted(
    prompt: Tokens, script: Tokens, stops: list[Tokens], steps: int = 0, context: int = _ROOMY
) -> Args:
    return prompt, saying(prompt, script, context, stops), context, steps or len(script), stops


def _story(rng: Random, prompt: str, script: str, stops: str, spare: int = 2, **rest: int) -> Args:
    """Letters stand for tokens, dealt afresh. There are `spare` steps beyond the script."""
    letters = sorted(set(prompt + script + stops) - {" "})
    tokens = dict(zip(letters, rng.sample(range(len(letters)), len(letters))))
    first, second, *others = (
        [tokens[c] for c in word] for word in (prompt, script, *stops.split())
    )
    return _scripted(first, second, others, len(script) + spare, **rest)


def _tokens(rng: Random, length: int, vocabulary: int = 2) -> Tokens:
    return rng.choices(range(vocabulary), k=length)


def basics(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[0]
    for length in (1, 2, 3):
        yield _tokens(rng, length), TableModel({}, [0.3, 0.7]), _ROOMY, 0, []
        yield [0] * length, TableModel({}, [1.0]), _ROOMY, length, []
        for steps in (1, 2, 3, 5, 8):
            yield _scripted(_tokens(rng, length), _tokens(rng, steps), [])
            yield _tokens(rng, length), HashedModel(5, rng.getrandbits(32)), _ROOMY, steps, []
    # No token ends the response of its own accord, and neither does a repeat.
    for token in range(3):
        yield _scripted([1], [token] * 4, [])


def window(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[2]
    for context in (1, 2, 3, 5):
        # The prompt falls short of the window, fills it, or overflows it.
        for length in sorted({1, context - 1, context, context + 1, 2 * context + 1} - {0}):
            for steps in (2, context + 2):
                yield _scripted(_tokens(rng, length, 3), _tokens(rng, steps, 3), [], 0, context)
    for context in (1, 2, 3, 4):
        tokens = rng.sample(range(context + 3), context + 3)
        yield _scripted(tokens[:-2], tokens[-2:], [], 0, context)
        yield _scripted(tokens[:1], tokens[1:], [], 0, context)
    # A script answers all wrong windows alike. These tell one mistake from another.
    for context, length, steps in product((1, 2, 3), (1, 2, 4, 6), (4, 5, 6)):
        yield _tokens(rng, length, 6), HashedModel(6, rng.getrandbits(32)), context, steps, []


def ties(rng: Random) -> Iterator[Args]:
    def case(*rows: list[float]) -> Args:
        prompt = _tokens(rng, 1)
        return prompt, replaying(prompt, rows, _ROOMY), _ROOMY, len(rows), []

    def shared(vocabulary: int, leaders: Tokens, lead: float = 0.0) -> list[float]:
        weights = [2.0 if token in leaders else 1.0 for token in range(vocabulary)]
        weights[max(leaders)] *= 1 + lead
        total = sum(weights)
        return [weight / total for weight in weights]

    yield case([0.5, 0.5])
    for vocabulary in (3, 4):
        for leaders in (*combinations(range(vocabulary), 2), range(vocabulary)):
            yield case(shared(vocabulary, list(leaders)))
    for lead in (1e-3, 1e-6, 1e-8, 2e-10):
        yield case([0.5 - lead / 4, 0.5 + lead / 4])
        yield case(peaked(3, 0), shared(3, rng.sample(range(3), 2), lead))
    # Sorts that are only stable when short, and tokens compared as text.
    yield case(shared(12, [2, 10]))
    for vocabulary in (5, 20, 70):
        yield case(*(shared(vocabulary, rng.sample(range(vocabulary), 4)) for _ in range(4)))


def stops(rng: Random) -> Iterator[Args]:
    for script, listed in [
        ("a", "a"), ("xa", "a"), ("xxa", "a"), ("ab", "ab"), ("xab", "ab"), ("xabc", "abc"),
        # Its tokens alone, apart or in another order do not stop anything.
        ("bxab", "ab"), ("axab", "ab"), ("axbxab", "ab"), ("baxab", "ab"), ("bcxabc", "abc"),
        ("axcxabc", "abc"), ("xx", "a"), ("xx", "ab"),
        # Any of several may come first.
        ("xb", "a b"), ("xab", "a b"), ("xba", "a b"), ("xbc", "a bc"), ("xa", "bc a"),
        ("adxcd", "ab cd"), ("xac", "ab ac"),
    ] * 2:  # fmt: skip
        yield _story(rng, "x", script, listed)
    # Token 0 stops like any other.
    yield _scripted([1], [1, 0], [[0]], 4)


def overlaps(rng: Random) -> Iterator[Args]:
    for script, listed in [
        ("aab", "ab"), ("aaab", "aab"), ("aaaab", "aab"), ("aaaab", "aaab"), ("ababac", "abac"),
        ("abaabab", "abab"), ("aabaaabaaac", "aabaaac"), ("abcd", "abx bcd"), ("axaa", "aa"),
        ("aabc", "abc"), ("abab", "abc bab"), ("bab", "ab abb"),
    ] * 2:  # fmt: skip
        yield _story(rng, "x", script, listed)
    for script, words in [
        ("ab", "b ab"), ("xab", "b ab"), ("xabc", "c bc abc"), ("xab", "ab ab"),
        ("xabc", "ab abc"), ("xabc", "b abc"),
    ]:  # fmt: skip
        for order in permutations(words.split()):
            yield _story(rng, "x", script, " ".join(order))


def boundaries(rng: Random) -> Iterator[Args]:
    yield EXAMPLES[1]
    for _ in range(2):
        for prompt, script, listed in [
            ("a", "x", "a"), ("ab", "x", "ab"), ("ax", "xa", "a"), ("a", "bx", "ab"),
            ("a", "bxab", "ab"), ("ab", "cx", "abc"), ("a", "bcx", "abc"), ("a", "aa", "aa"),
            ("a", "xb", "axb b"),
        ]:  # fmt: skip
            yield _story(rng, prompt, script, listed)
        # Complete at the last step, or cut short by it.
        for script, listed in [("a", "a"), ("xa", "a"), ("ab", "ab"), ("xab", "ab")]:
            yield _story(rng, "x", script, listed, spare=0)
        for script, listed in [("a", "ab"), ("xa", "ab"), ("xab", "abc")]:
            yield _story(rng, "x", script + listed[-1], listed, spare=-1)
        for context, script, listed in [
            (1, "ab", "ab"), (1, "abc", "bc"), (2, "xabc", "abc"), (1, "ab", "ccc ab d"),
        ]:  # fmt: skip
            yield _story(rng, "x", script, listed, context=context)
    yield [0], TableModel({}, [0.7, 0.3]), 1, 0, [[0]]


def limits(rng: Random) -> Iterator[Args]:
    def hashed(vocabulary: int, length: int, context: int, steps: int, zeros: float = 0) -> Args:
        model = HashedModel(vocabulary, rng.getrandbits(32), zeros=zeros)
        return _tokens(rng, length, vocabulary), model, context, steps, []

    yield hashed(4, 1, 400, 300)
    yield hashed(6, 500, 400, 20)
    yield hashed(6, 390, 400, 30)
    yield hashed(300, 5, 8, 8)
    yield from drawn(lambda: hashed(4, 2, 3, 5, zeros=0.7), lambda p, model, *_: 0 in model(p))
    # The longest stop sequence, listed last, ends at the last step. The others miss by one token.
    prompt, model, context, steps, _ = hashed(9, 3, 16, 300)
    ending = Loop.solve(prompt, model, context, steps, [])[-20:]
    misses = [[*ending[:at], (ending[at] + 1) % 9, *ending[at + 1 :]] for at in range(0, 20, 3)]
    yield prompt, model, context, steps, [*misses, ending]
    early = [0, *_tokens(rng, 19)]
    yield _scripted([2], [2, *early], [early, *([3, *early[:at]] for at in range(7))], 25)
    yield _scripted([0], [3, 0], [[0, 0], *([token] for token in (1, 2, 4, 5, 6, 7, 0))], 4)
    # Tokens are whole numbers: not digits, and not bytes.
    for script in ([11, 2, 0], [1, 21, 0], [12, 0], [11, 2, 1, 2]):
        yield _scripted([0], script, [[1, 2]], len(script) + 1)
    yield _scripted([0], [1, 2, 0], [[12]])
    yield _scripted([297], [1, 42, 257, 298, 0], [[257, 298]])
    # Nor are they characters, some of which mean more than themselves in a pattern.
    for token in b"\n$(*.[\\|":
        yield _scripted([0], [1, 2, 1, token, 0], [[1, token]])
    yield [0], TableModel({}, peaked(300, 299)), _ROOMY, 2, []
    # Windows that a careless cache confuses: as digits, as bytes, or by their last tokens.
    yield _scripted([1, 11], [1, 2], [], context=2)
    yield _scripted([1], [257, 2], [], context=1)
    yield _scripted([1, *[0] * 399], [0, 2], [], context=400)
    # However long the model repeats itself, that ends nothing.
    yield [0], TableModel({}, [0.3, 0.7]), 1, 300, []

"""Valid inputs that are not among the hidden cases, for finding what those cases miss."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any

from ..judging.suite import Case, Suite
from ..problem import Args

_MOST_DRAWS = 5000


def probes(suite: Suite, count: int) -> list[Case]:
    """Up to `count` different inputs, each valid and fair, and none of them large."""
    rng = Random(f"{suite.seed} {suite.entry.id} probes")
    problem = suite.problem
    sources = [problem.edge_inputs(rng), problem.random_inputs(rng), _of_other_seeds(suite)]
    # Only a declaration can tell whether arguments that were changed blindly still fit together.
    if problem.inputs:
        sources.append(_perturbed(suite, rng))
    seen = {case.pickled for case in suite.cases if not case.metered}
    found: list[Case] = []
    for args in chain.from_iterable(zip_longest(*(islice(each, count) for each in sources))):
        if args is not None and problem.size_of(args) <= suite.large_size:
            case = Case(suite, args)
            if case.metered or case.pickled not in seen:
                seen.add(case.pickled)
                found.append(case)
        if len(found) == count:
            break
    return found


def _of_other_seeds(suite: Suite) -> Iterator[Args]:
    for seed in (suite.seed + 1, suite.seed + 2):
        yield from (tuple(case.args) for case in Suite(suite.entry, seed).cases)


def _perturbed(suite: Suite, rng: Random) -> Iterator[Args]:
    known = [tuple(case.args) for case in suite.cases if not case.is_large]
    for _ in range(_MOST_DRAWS):
        args = list(rng.choice(known))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(args))
            args[at] = rng.choice(known)[at] if rng.random() < 0.4 else _nudged(args[at], rng)
        if suite.problem.accepts(tuple(args)):
            yield tuple(args)


def _nudged(value: Any, rng: Random) -> Any:
    """The value with one small part changed."""
    if type(value) is bool:
        return not value
    if type(value) is int:
        return value + rng.choice((-2, -1, 1, 2))
    if type(value) is float:
        return rng.choice((0.0, 1.0, -value, value / 2, value * 2, value - 0.25))
    if type(value) not in (list, str) or not value:
        return value
    at, other = rng.randrange(len(value)), rng.randrange(len(value))
    choices = [value[:0], value[other : other + 1], value[at : at + 1] + value[other : other + 1]]
    if type(value) is list:
        choices += 2 * [[_nudged(value[at], rng)]]
    return value[:at] + rng.choice(choices) + value[at + 1 :]

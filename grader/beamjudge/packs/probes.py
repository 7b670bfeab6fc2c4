"""Valid inputs that are not among the hidden cases, for finding what those cases miss."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from ..judging.suite import Case, Suite
from ..problem import Args

_DRAWS_A_PROBE = 20


def probes(suite: Suite, count: int) -> list[Case]:
    """Up to `count` different inputs, each valid and fair."""
    rng = Random(f"{suite.seed} {suite.entry.id} probes")
    seen = {repr(tuple(case.args)) for case in suite.cases}
    found: list[Case] = []
    for args in islice(_candidates(suite, rng), _DRAWS_A_PROBE * count):
        # A problem's own functions need not cope with arguments that do not fit together.
        with suppress(Exception):
            if repr(args) not in seen and suite.problem.allowed(*args):
                seen.add(repr(args))
                case = Case(suite, args)
                if case.size <= suite.large_size and case.expected is not None:
                    found.append(case)
        if len(found) == count:
            break
    return found


def _candidates(suite: Suite, rng: Random) -> Iterator[Args]:
    known = [tuple(case.args) for case in suite.cases if not case.is_large]
    while True:
        args = list(rng.choice(known))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(args))
            args[at] = rng.choice(known)[at] if rng.random() < 0.4 else _nudged(args[at], rng)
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

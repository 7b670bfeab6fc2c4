"""Calls with a difference, which a runner is sent in place of plain arguments."""

import pickle
from typing import Any, NamedTuple

from .outcome import Input

MOST_PASSES = 5


class Patch(NamedTuple):
    """Call the solution with one function, or one top-level constant, written another way."""

    filename: str
    # Where the function begins, counting its decorators. None for a constant.
    first_line: int | None
    name: str
    # The `def` with its own indentation, or the constant's new value.
    source: str


class Loop(NamedTuple):
    """Return, in place of the answer, the variables before this loop and after each pass."""

    filename: str
    header: int
    body: range


class Experiment(NamedTuple):
    pickled_args: bytes
    # With neither, the call returns what ran: see `experiments._what_ran`.
    subject: Patch | Loop | None
    # How many lines of the solution's own code may run. Only a Patch can go without a limit.
    most_lines: int | None


class ExperimentInput(NamedTuple):
    args: tuple[Any, ...]
    metered: tuple[int, ...]
    pickled: bytes
    pickled_callbacks: bytes


def experiment(case: Input, subject: Patch | Loop | None, most_lines: int | None) -> Input:
    pickled = pickle.dumps(Experiment(case.pickled, subject, most_lines))
    return ExperimentInput(case.args, case.metered, pickled, case.pickled_callbacks)

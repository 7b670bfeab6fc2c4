"""The one immutable result of judging. Every view of it is in `render`."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..grid import Grid
from ..tree import Tree

Verdict = Literal[
    "accepted",
    "wrong-answer",
    "runtime-error",
    "time-limit",
    "memory-limit",
    "not-attempted",
    "invalid-submission",
]


class GroupResult(NamedTuple):
    name: str
    passed: bool
    weight: float
    # False when a limit ended the run before the group was decided.
    reached: bool = True
    # For a failed group: what it tests, and whether the named mistakes explain all its failures.
    subject: str = ""
    explained: bool = False


class NamedMistake(NamedTuple):
    id: str
    explanation: str
    section: str = ""
    # The share of the marks that it loses. Without one, it loses the groups that it fails.
    cost: float | None = None
    # The problem whose convention the code follows, if it is right by another one.
    right_for: str | None = None
    counterexample: "ShownCase | None" = None


class Deduction(NamedTuple):
    # A mistake's id, or words such as "the ties group".
    reason: str
    cost: float


class FaultyLine(NamedTuple):
    """A line where one small edit makes the solution pass every hidden case."""

    # From 1, within the file or the cell.
    number: int
    text: str
    cell: int | None
    # What to call the file or cell.
    source: str
    # The edit in words. It gives the answer away, so views show it only on request.
    edit: str
    # Whether the edit is enough only once the code has stopped using float32.
    in_float64: bool = False


class LoopPass(NamedTuple):
    # Such as "after pass 2".
    when: str
    # Such as "beam = [(-0.5, [1])]".
    variables: tuple[str, ...]
    # What the right search has then, or "" where the problem draws no search.
    right: str


class LoopRun(NamedTuple):
    """The solution's main loop on the counterexample."""

    line: int
    passes: tuple[LoopPass, ...]


class ShownCase(NamedTuple):
    """One input, and what the solution did with it."""

    # By parameter name. A callback is a dict: a table of its rows.
    arguments: dict[str, Any]
    expected: Any
    got: Any
    # Python that makes this call, callbacks included.
    reproduce: str
    passed: bool = False
    # False when the call raised or was stopped, so that `got` means nothing.
    returned: bool = True
    # Shown in place of `expected` where the learner constructs something.
    wanted: str | None = None
    notes: tuple[str, ...] = ()
    tree: Tree | None = None
    traceback: str = ""
    printed: str = ""
    # The arguments themselves, for running this input again.
    args: tuple[Any, ...] = ()
    # The form of a result, such as `tuple[list[int], float]`.
    returns: Any = None
    grid: Grid | None = None


@dataclass(frozen=True, repr=False)
class Report:
    problem: str
    verdict: Verdict
    score: float
    cases: int
    seed: int
    message: str
    groups: tuple[GroupResult, ...]
    # The most serious first.
    mistakes: tuple[NamedMistake, ...] = ()
    counterexample: ShownCase | None = None
    line: FaultyLine | None = None
    # Whether the learner asked for the line's edit.
    shows_edit: bool = False
    # Only where there is neither a mistake nor a line.
    loop: LoopRun | None = None
    # Why the file did not load.
    traceback: str = ""
    # Every example when only those ran; otherwise a construction that passed, if any.
    examples: tuple[ShownCase, ...] = ()
    examples_only: bool = False
    # What was taken from 1 to give the score.
    deductions: tuple[Deduction, ...] = ()
    # What else the learner should know, such as a line that was skipped.
    notes: tuple[str, ...] = ()
    # The name to give pip, when the function failed because a package is not installed.
    missing_package: str | None = None
    # A module that looks like the student's own file, and was not handed in.
    missing_helper: str | None = None

    @property
    def mistake(self) -> NamedMistake | None:
        return self.mistakes[0] if self.mistakes else None

    @property
    def accepted(self) -> bool:
        return self.verdict == "accepted"

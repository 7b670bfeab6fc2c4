"""What a review knows and keeps, and its form as JSON. Times are in seconds since 1970."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple

from ..stored import format_of, restored

FORMAT = 1
Kind = Literal["question", "hunt", "rewrite"]


class History(NamedTuple):
    """What the learner has done on one problem, outside reviews."""

    solved_at: float | None = None
    mistakes: Sequence[str] = ()
    hints: int = 0
    # Their code, the latest first. A hunt uses it only if it is still accepted.
    solutions: Sequence[str] = ()
    # For each follow-up that they missed in an interview, by its index: when they last did.
    missed: Mapping[int, float] = {}


@dataclass(frozen=True)
class Item:
    """Something to review."""

    kind: Kind
    problem: str
    # The index of a question among the problem's follow-ups.
    number: int = 0


@dataclass
class Memory:
    """How well an item is remembered, in the terms of the FSRS scheduler."""

    item: Item
    stability: float
    difficulty: float
    reviewed: float
    due: float


@dataclass
class Hunt:
    right: str
    faulty: str
    # Whether it was planted in the learner's own code, and not in the reference.
    in_own_code: bool
    # The edit that planted it, in words.
    edit: str
    # The judge's name for the fault, if it has one, and whether the learner has made that mistake.
    mistake: str | None = None
    made_before: bool = False
    # Whether it raises an error, whose traceback would show the line.
    raises: bool = False


@dataclass
class Task:
    """The item that is open."""

    item: Item
    # A name for its folder.
    name: str
    hunt: Hunt | None = None
    hints: int = 0
    failed_submissions: int = 0
    answer: str = ""


@dataclass
class Review:
    memories: list[Memory] = field(default_factory=list)
    # The latest day of review, as in "2027-01-04", and the items done and put off on it.
    day: str = ""
    done: list[Item] = field(default_factory=list)
    skipped: list[Item] = field(default_factory=list)
    task: Task | None = None
    # The edits of the latest hunts, so that the same fault does not come again soon.
    planted: list[str] = field(default_factory=list)


def to_json(review: Review) -> dict[str, Any]:
    return {"format": FORMAT, **asdict(review)}


def from_json(data: Any) -> tuple[Review, list[str]]:
    """The review, and the fields that were damaged and reset. Raises ValueError if none is left."""
    format_of(data, FORMAT)
    return restored(Review, data)

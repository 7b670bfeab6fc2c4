"""All that is known about one interview, and its form as JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ..stored import Damaged, format_of, restored

FORMAT = 2
Rating = Literal["had it", "partly", "missed"]
# What the candidate says of their own answer, and how it is recorded.
RATINGS: dict[str, Rating] = {"yes": "had it", "partly": "partly", "no": "missed"}


@dataclass
class Submission:
    # By the interview's clock.
    seconds: float = 0.0
    verdict: str = "unknown"
    score: float = 0.0
    mistakes: list[str] = field(default_factory=list)
    # The lesson's sections on those mistakes.
    sections: list[str] = field(default_factory=list)
    failed_groups: list[str] = field(default_factory=list)
    # The topics of the rules that the candidate had been told by then.
    told: list[str] = field(default_factory=list)


@dataclass
class Reply:
    answer: str = ""
    # The candidate's own mark, given after seeing the model answer.
    rating: Rating | None = None


@dataclass
class Part:
    problem: str
    minutes: int = 0
    intro: str = ""
    seconds: float = 0.0
    hints: int = 0
    example_runs: int = 0
    told: list[str] = field(default_factory=list)
    # Whether the candidate was shown the whole spec.
    read_spec: bool = False
    attempts: list[Submission] = field(default_factory=list)
    # To the problem's follow-up questions, in their order.
    replies: list[Reply] = field(default_factory=list)

    @property
    def solved(self) -> bool:
        return any(attempt.verdict == "accepted" for attempt in self.attempts)


@dataclass
class Interview:
    """An interview on a single problem has one part."""

    parts: list[Part]
    # The id of the round, or of the single problem.
    name: str = ""
    minutes: int = 45
    stage: Literal["coding", "questions", "done"] = "coding"
    # The index of the last part that has been opened.
    current: int = 0

    @property
    def is_round(self) -> bool:
        return len(self.parts) > 1

    @property
    def reached(self) -> list[Part]:
        return self.parts[: self.current + 1]

    @property
    def part(self) -> Part:
        return self.reached[-1]

    @property
    def seconds(self) -> float:
        return sum(part.seconds for part in self.parts)

    def tick(self, seconds: float) -> None:
        """The clock runs only while the candidate is coding."""
        if self.stage == "coding":
            self.part.seconds += seconds


def to_json(record: Interview) -> dict[str, Any]:
    return {"format": FORMAT, **asdict(record)}


def from_json(data: Any, name: str) -> tuple[Interview, list[str]]:
    """The record, and the fields that were damaged and reset. Raises ValueError if none is left."""
    if format_of(data, FORMAT) == 1:
        data = _from_format_1(data, name)
    record, damaged = restored(Interview, data | {"name": name})
    if not record.parts:
        raise Damaged("it has no parts")
    record.current = min(record.current, len(record.parts) - 1)
    return record, damaged


def _from_format_1(data: dict[str, Any], problem: str) -> dict[str, Any]:
    """That had one problem, whose whole spec was shown, and at most one mistake an attempt."""
    part = data | {"problem": problem, "intro": "", "told": [], "read_spec": True}
    if isinstance(attempts := data.get("attempts"), list):
        part["attempts"] = [
            each
            | {"failed_groups": [], "told": []}
            | {f"{key}s": [each[key]] if each.get(key) else [] for key in ("mistake", "section")}
            for each in attempts
            if isinstance(each, dict)
        ]
    return data | {"parts": [part], "current": 0}


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))

"""An interview's record: `interviews/<number>-<problem>/interview.json`, beside the solution."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from ...errors import CannotJudge
from ...files import write_missing, write_whole
from ...pack import Entry
from ...workspace import Workspace

FORMAT = 1
# What the candidate says of their own answer, and how it is recorded.
RATINGS = {"yes": "had it", "partly": "partly", "no": "missed"}
_FOLDER = "interviews"
_FILE = "interview.json"
_LARGEST_NUMBER = 10**12


@dataclass
class Submission:
    seconds: float
    verdict: str
    score: float
    mistake: str | None = None
    section: str = ""


@dataclass
class Reply:
    answer: str
    # The candidate's own mark, given after seeing the model answer.
    rating: str | None = None


@dataclass
class Interview:
    problem: str
    minutes: int
    stage: Literal["coding", "questions", "done"] = "coding"
    seconds: float = 0.0
    hints: int = 0
    example_runs: int = 0
    attempts: list[Submission] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)

    @property
    def solved(self) -> bool:
        return any(attempt.verdict == "accepted" for attempt in self.attempts)


def save(record: Interview, folder: Path) -> None:
    write_whole(folder / _FILE, json.dumps({"format": FORMAT, **asdict(record)}, indent=1).encode())


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keeps a second terminal out, since each would save its record over the other's."""
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise CannotJudge(
            "That interview is open in another terminal. Leave it there, or add --new."
        ) from None
    with lock:
        yield


def problem_of(folder: Path) -> str:
    return folder.name.partition("-")[2]


def load(folder: Path, minutes: int, warn: Callable[[str], object]) -> Interview:
    """What is damaged is left out, with a warning. `minutes` stands in for a damaged target."""
    data, damaged = _read(folder), list[str]()

    def sound(saved: Any, tests: Mapping[str, Callable[[Any], bool]]) -> dict[str, Any]:
        saved = saved if isinstance(saved, dict) else {}
        kept = {name: saved[name] for name in tests if name in saved and tests[name](saved[name])}
        damaged.extend(name for name in tests if name not in kept)
        return kept

    fields: dict[str, Any] = {"minutes": minutes, **sound(data, _INTERVIEW_FIELDS)}
    attempts = [sound(attempt, _SUBMISSION_FIELDS) for attempt in fields.pop("attempts", [])]
    replies = [sound(reply, _REPLY_FIELDS) for reply in fields.pop("replies", [])]
    record = Interview(problem_of(folder), **fields)
    blank: dict[str, Any] = {"seconds": 0.0, "verdict": "unknown", "score": 0.0}
    record.attempts = [Submission(**(blank | attempt)) for attempt in attempts]
    record.replies = [Reply(reply.get("answer", ""), reply.get("rating")) for reply in replies]
    if damaged:
        copy = folder / f"damaged-{_FILE}"
        write_whole(copy, (folder / _FILE).read_bytes())
        warn(
            f"Part of {folder / _FILE} is damaged and was reset: {', '.join(sorted({*damaged}))}. "
            f"The rest is kept, and {copy.name} is the file as it was."
        )
    return record


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < _LARGEST_NUMBER


def _is_count(value: Any) -> bool:
    return type(value) is int and _is_number(value)


def _is_a(*kinds: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kinds)


_INTERVIEW_FIELDS: dict[str, Callable[[Any], bool]] = {
    "minutes": _is_count,
    "stage": lambda stage: stage in ("coding", "questions", "done"),
    "seconds": _is_number,
    "hints": _is_count,
    "example_runs": _is_count,
    "attempts": _is_a(list),
    "replies": _is_a(list),
}
_SUBMISSION_FIELDS: dict[str, Callable[[Any], bool]] = {
    "seconds": _is_number,
    "verdict": _is_a(str),
    "score": _is_number,
    "mistake": _is_a(str, type(None)),
    "section": _is_a(str),
}
_REPLY_FIELDS: dict[str, Callable[[Any], bool]] = {
    "answer": _is_a(str),
    "rating": lambda rating: rating in (None, *RATINGS.values()),
}


def _read(folder: Path) -> dict[str, Any]:
    try:
        data = json.loads((folder / _FILE).read_bytes().decode("utf-8-sig", errors="replace"))
        if not isinstance(data, dict):
            raise ValueError("it holds no record")
    except (ValueError, RecursionError) as error:
        raise CannotJudge(
            f"{folder / _FILE} is damaged ({error}). Your code beside it is untouched; "
            "`beamjudge interview --new` starts afresh."
        ) from error
    if _is_count(data.get("format")) and data["format"] > FORMAT:
        raise CannotJudge(f"{folder / _FILE} is from a later beamjudge. Upgrade to open it.")
    return data


def _numbered(workspace: Workspace) -> list[tuple[int, Path]]:
    folders = (workspace.root / _FOLDER).glob("*-*")
    numbers = ((folder.name.partition("-")[0], folder) for folder in folders)
    return sorted((int(number), folder) for number, folder in numbers if number.isdecimal())


def unfinished(workspace: Workspace, problem: str | None) -> Path | None:
    """The latest interview, or the latest on this problem, if it has not reached its debrief."""
    for _, folder in reversed(_numbered(workspace)):
        if problem in (None, problem_of(folder)) and (folder / _FILE).exists():
            return folder if _read(folder).get("stage") != "done" else None
    return None


def begin(workspace: Workspace, entry: Entry, minutes: int) -> Path:
    """A new folder with a fresh starter, so that no earlier work is touched."""
    number = max((number for number, _ in _numbered(workspace)), default=0) + 1
    folder = workspace.root / _FOLDER / f"{number}-{entry.id}"
    starter, spec = entry.starter_path.read_bytes(), entry.spec_path.read_bytes()
    write_missing(folder, {f"{entry.stem}.py": starter, "spec.md": spec})
    save(Interview(entry.id, minutes), folder)
    return folder

"""An interview's record: `interviews/<number>-<problem>/interview.json`, beside the solution."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from ...errors import CannotJudge
from ...files import replacing, write_missing
from ...pack import Entry
from ...workspace import Workspace

FORMAT = 1
# What the candidate says of their own answer, and how it is recorded.
RATINGS = {"yes": "had it", "partly": "partly", "no": "missed"}
_FOLDER = "interviews"
_FILE = "interview.json"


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
    with replacing(folder / _FILE) as partial:
        partial.write_text(json.dumps({"format": FORMAT, **asdict(record)}, indent=1), "utf-8")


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


def load(folder: Path) -> Interview:
    try:
        data = json.loads((folder / _FILE).read_bytes())
        if data.pop("format") != FORMAT:
            raise CannotJudge(f"{folder / _FILE} is from a later beamjudge. Upgrade to open it.")
        data["attempts"] = [Submission(**attempt) for attempt in data["attempts"]]
        data["replies"] = [Reply(**reply) for reply in data["replies"]]
        return Interview(**data)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CannotJudge(
            f"{folder / _FILE} is damaged ({error}). Your code beside it is untouched; "
            "`beamjudge interview --new` starts afresh."
        ) from error


def _numbered(workspace: Workspace) -> list[tuple[int, Path]]:
    folders = (workspace.root / _FOLDER).glob("*-*")
    numbers = ((folder.name.partition("-")[0], folder) for folder in folders)
    return sorted((int(number), folder) for number, folder in numbers if number.isdecimal())


def unfinished(workspace: Workspace, problem: str | None) -> Path | None:
    """The latest interview, or the latest on this problem, if it has not reached its debrief."""
    for _, folder in reversed(_numbered(workspace)):
        if problem in (None, folder.name.partition("-")[2]) and (folder / _FILE).exists():
            return folder if load(folder).stage != "done" else None
    return None


def begin(workspace: Workspace, entry: Entry, minutes: int) -> Path:
    """A new folder with a fresh starter, so that no earlier work is touched."""
    number = max((number for number, _ in _numbered(workspace)), default=0) + 1
    folder = workspace.root / _FOLDER / f"{number}-{entry.id}"
    starter, spec = entry.starter_path.read_bytes(), entry.spec_path.read_bytes()
    write_missing(folder, {f"{entry.stem}.py": starter, "spec.md": spec})
    save(Interview(entry.id, minutes), folder)
    return folder

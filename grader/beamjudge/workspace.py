"""A learner's folder: starters, notebooks and progress.

Progress is a set of empty files, `.beamjudge/v1/<problem>/<fact>`, such as `score-0.75` or
`hint-2`. Making one cannot be half done, so a kill or two checks at once lose nothing. Beside them,
each accepted solution is kept as `accepted-<time>-<checksum>.py`.
"""

import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .errors import CannotJudge
from .files import write_missing, write_whole
from .judging.report import Report
from .pack import SOLUTION_SUFFIXES, Entry, Pack

_STATE = ".beamjudge"
_FORMAT = "v1"
_STARTED = ".started"


class Progress(NamedTuple):
    # None until a real attempt has been judged.
    best_score: float | None
    hints_seen: int

    @property
    def status(self) -> str:
        if self.best_score is None:
            return "not-attempted"
        return "solved" if self.best_score == 1 else "attempted"


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.state = root / _STATE / _FORMAT

    @classmethod
    def around(cls, file: Path | None = None) -> "Workspace":
        """The nearest folder that `start` made, above the file or here; else the working folder.

        A folder that only has progress in it does not claim the folders below it.
        """
        here = Path.cwd()
        spaces = map(cls, [*(file.absolute().parents if file else ()), here, *here.parents])
        return next((each for each in spaces if os.path.exists(each.state / _STARTED)), cls(here))

    def progress(self, entry: Entry) -> Progress:
        # Anything else is a stray file, such as `score-nan` or `hint-inf`.
        scores = [score for score in self._facts(entry, "score") if 0 <= score <= 1]
        hints = [int(seen) for seen in self._facts(entry, "hint") if seen.is_integer()]
        return Progress(max(scores, default=None), max([0, *hints]))

    def solved(self, pack: Pack) -> set[str]:
        return {id for id in pack.ids if self.progress(pack[id]).status == "solved"}

    def solved_at(self, entry: Entry) -> float | None:
        """When a solution was last accepted, in seconds since 1970."""
        facts = [self.state / entry.id / name for name in ("score-1.0", "score-1")]
        return max((fact.stat().st_mtime for fact in facts if fact.exists()), default=None)

    def mistakes(self, entry: Entry) -> list[str]:
        """The ids of the mistakes that the judge has named in the learner's work."""
        facts = (self.state / entry.id).glob("mistake-*")
        return sorted(fact.name.removeprefix("mistake-") for fact in facts)

    def record(self, entry: Entry, report: Report) -> None:
        if not report.examples_only and report.verdict != "not-attempted":
            self._note(entry, f"score-{report.score}")
            for mistake in report.mistakes:
                self._note(entry, f"mistake-{mistake.id}")

    def keep(self, entry: Entry, source: str) -> None:
        """Adds an accepted solution. One that is kept already becomes the latest again."""
        content = source.encode(errors="replace")
        ending = f"-{zlib.crc32(content):08x}.py"
        kept = self.kept(entry)
        if kept and kept[0].name.endswith(ending):
            return
        seconds, fraction = divmod(time.time_ns(), 10**9)
        now = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(seconds))}.{fraction // 10**6:03}"
        # As with a fact, a failure to write must not cost the learner their verdict.
        with suppress(OSError, CannotJudge):
            write_whole(self.state / entry.id / f"accepted-{now}{ending}", content)
            for path in kept:
                if path.name.endswith(ending) and path.read_bytes() == content:
                    path.unlink()

    def kept(self, entry: Entry) -> list[Path]:
        """The learner's accepted solutions, the latest first."""
        return sorted((self.state / entry.id).glob("accepted-*.py"), reverse=True)

    def next_hint(self, entry: Entry) -> str:
        text, seen = hint_after(entry, self.progress(entry).hints_seen)
        self._note(entry, f"hint-{seen}")
        return text

    def solution_files(self, entry: Entry) -> list[Path]:
        """The learner's work on a problem: in the working folder, or failing that at the top."""
        for folder in (Path.cwd(), self.root):
            files = [folder / f"{entry.stem}{suffix}" for suffix in SOLUTION_SUFFIXES]
            if found := [file for file in files if file.exists()]:
                return found
        return []

    def fill(self, pack: Pack) -> tuple[list[str], list[str]]:
        """Writes the starters and notebooks that are missing. Returns (written, kept)."""
        sources = {f"{entry.stem}.py": entry.starter_path for entry in pack.in_order()}
        sources |= {path.name: path for path in sorted(pack.root.glob("notebooks/*.ipynb"))}
        outcome = write_missing(self.root, {name: p.read_bytes() for name, p in sources.items()})
        self.state.mkdir(parents=True, exist_ok=True)
        (self.state / _STARTED).touch()
        return outcome

    def _facts(self, entry: Entry, kind: str) -> Iterator[float]:
        for path in (self.state / entry.id).glob(f"{kind}-*"):
            with suppress(ValueError):
                yield float(path.name.removeprefix(f"{kind}-"))

    def _note(self, entry: Entry, fact: str) -> None:
        # A read-only folder must not cost the learner their verdict.
        with suppress(OSError):
            (self.state / entry.id).mkdir(parents=True, exist_ok=True)
            (self.state / entry.id / fact).touch()


def numbered_hints(entry: Entry) -> list[str]:
    hints = entry.about.hints
    return [f"Hint {n} of {len(hints)}: {text}" for n, text in enumerate(hints, start=1)]


def hint_after(entry: Entry, seen: int) -> tuple[str, int]:
    """The next hint, or all of them again once all are open; and how many are then open."""
    hints = numbered_hints(entry)
    if seen >= len(hints):
        return "\n\n".join([*hints, f"There are no more hints for {entry.id}."]), len(hints)
    return hints[seen], seen + 1

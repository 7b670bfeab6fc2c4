"""Marking one student's work on every problem."""

import os
import re
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ...errors import Refusal
from ...judging.follow_up import followed_up
from ...judging.judge import refused
from ...judging.report import Report
from ...judging.submissions import judge_submission
from ...judging.suite import Suite
from ...pack import Entry
from ...render.text import report_text
from ...submission.running.stand_ins import NO_REFERENCE
from ..gradebook.records import AMBIGUOUS
from ..intake.matching import Match, Matcher, pack_source, read_code, read_sources
from ..intake.source import Source
from ..intake.student_files import Work
from .guard import Guard, GuardedRunner
from .scratch_folder import lay_out, require_room, temporary_folder
from .shape import Shape, is_telling, shape_of

MAX_RIVAL_FILES = 4
MAX_LISTED = 5


class Marked(NamedTuple):
    report: Report
    file: str = ""
    notes: Sequence[str] = ()
    copy_of_reference: bool = False
    paths: Sequence[str] = ()  # all the files with an equal claim
    is_an_attempt: bool = False
    doubt: str = ""  # why a person has to choose among them
    code: Sequence[tuple[str, str]] = ()
    shape: Shape = Shape()
    has_the_lesson: bool = False  # whether the student handed in the problem's lesson

    @property
    def feedback(self) -> Report:
        """The report for the student. Someone with only a handout has no lesson to look in."""
        if self.has_the_lesson:
            return self.report
        mistakes = tuple(mistake._replace(section="") for mistake in self.report.mistakes)
        return replace(self.report, mistakes=mistakes)


class Marker:
    """Keeps each problem's cases and answers from one student to the next."""

    def __init__(
        self,
        entries: Sequence[Entry],
        seed: int,
        guard: Guard,
        tolerances: Mapping[str, float | None] | None = None,
    ) -> None:
        guard.warm_up()
        self.seed = seed
        self.guard = guard
        self.entries = entries
        self.matcher = Matcher(entries)
        self.suite = cache(lambda entry: Suite(entry, seed, (tolerances or {}).get(entry.id)))

    def mark(self, work: Work, only: Collection[str] | None = None) -> list[Marked]:
        # Parsing students' code can warn, and the warning would quote it to the terminal.
        with temporary_folder() as own, warnings.catch_warnings(action="ignore"):
            folder = _StudentsFolder(self, work, own)
            matches = self.matcher.match(folder.sources, sorted(work.files), folder.trial)
            chosen = [entry for entry in self.entries if only is None or entry.id in only]
            return [folder.mark(entry, matches[entry.id]) for entry in chosen]


class _StudentsFolder:
    """One student's files, laid out in a folder that only their own code may read."""

    def __init__(self, marker: Marker, work: Work, own: Path) -> None:
        self._marker = marker
        self._work = work
        self._own = own
        unwritten = lay_out({**work.files, **work.beside}, own)
        self.sources, unreadable = read_sources(work.files, own)
        self._refused = [
            *work.refused,
            *(f"Could not unpack {path} ({cause})." for path, cause in unwritten.items()),
            *unreadable,
        ]
        self._reports: dict[tuple[str, str], Report] = {}

    def trial(self, path: str, entry: Entry) -> float:
        report = self._judged(path, entry)
        # A known mistake shows which problem was meant, even when it earns nothing.
        return report.score + (0.01 if report.mistake else 0)

    def mark(self, entry: Entry, match: Match) -> Marked:
        notes = self._refused[:MAX_LISTED]
        if len(self._refused) > MAX_LISTED:
            notes.append(f"{len(self._refused) - MAX_LISTED} more files were left out.")
        if match.passed_over:
            notes.append(f"Not marked, as the weaker match: {_listed(match.passed_over)}.")
        if outdated := self._work.outdated(match.paths):
            notes.append(f"Not marked, as an earlier upload: {_listed(outdated)}.")
            match = match._replace(paths=[path for path in match.paths if path not in outdated])
        if not match.paths:
            return Marked(self._invalid(entry, self._nothing_found(entry)), notes=notes)
        copied = any(_is_a_copy(s, entry) for s in self.sources if s.path in match.paths)
        if doubt := self._doubt(entry, match):
            return Marked(
                self._invalid(entry, doubt), "", [*notes, doubt], copied, match.paths, True, doubt
            )
        if len(match.paths) > 1:
            notes.append(f"Ambiguous, but all get the same mark: {_listed(match.paths)}.")
        report = self._judged(match.paths[0], entry)
        if not report.accepted:
            require_room(report_text(report, colour=False))
        if report.missing_helper:
            notes.append(f"This code imports {report.missing_helper}, which was not handed in.")
        if NO_REFERENCE in report.message:
            notes.append("This code asks beamjudge for a problem or its reference solution.")
        path = match.paths[0]
        is_an_attempt = report.score > 0 or not (
            match.is_a_last_resort or report.verdict == "not-attempted"
        )
        marked = Marked(report, path, notes, copied, match.paths, is_an_attempt)
        named = (it for it in self.sources if it.path == path or it.mentions(entry.id))
        if any(cell.from_lesson for source in named for cell in source.code.cells):
            marked = marked._replace(has_the_lesson=True)
        for source in (source for source in self.sources if source.path == path):
            cells = [cell.text for cell in source.code.cells]
            shape = shape_of(entry.problem.function, source.units, cells)
            marked = marked._replace(code=self._code_shown(source), shape=shape)
        return marked

    def _code_shown(self, source: Source) -> list[tuple[str, str]]:
        """The marked file, and the student's own modules that it imports."""
        imports = "\n".join(re.findall(r"^[ \t]*(?:from|import) .*", source.text, re.MULTILINE))
        imported = {f"{name}.py" for name in re.findall(r"\w+", imports)}
        helpers, _ = read_sources(
            {
                path: content
                for path, content in {**self._work.files, **self._work.beside}.items()
                if Path(path).name in imported and path != source.path
            },
            self._own,
        )
        cells = [cell for each in (source, *helpers) for cell in each.code.cells]
        return [(cell.label, cell.text) for cell in cells if not cell.from_lesson]

    def _doubt(self, entry: Entry, match: Match) -> str:
        """Why no mark can be given until a person chooses."""
        if match.rivals:
            problems = " or ".join(sorted([entry.id, *match.rivals]))
            return f"{AMBIGUOUS} {_listed(match.paths)} could be an answer to {problems}."
        if len(match.paths) > MAX_RIVAL_FILES:
            return f"{AMBIGUOUS} {_listed(match.paths)} all answer {entry.id}. Keep only one."
        scores = {path: self._judged(path, entry).score for path in match.paths}
        if len(set(scores.values())) == 1:
            return ""
        each = ", ".join(f"{path} would score {score:g}" for path, score in scores.items())
        return f"{AMBIGUOUS} several files answer {entry.id}: {each}. Keep only one."

    def _nothing_found(self, entry: Entry) -> str:
        if not self._work.files:
            return " ".join(self._refused[:1]) or "No files were handed in."
        return (
            f"No .py or .ipynb file defines {entry.problem.function}"
            f"({', '.join(entry.parameters)}). Handed in: {_listed(sorted(self._work.files))}."
        )

    def _invalid(self, entry: Entry, message: str) -> Report:
        return refused(self._marker.suite(entry), Refusal(message))

    def _judged(self, path: str, entry: Entry) -> Report:
        if (path, entry.id) not in self._reports:
            self._reports[path, entry.id] = self._judge(path, entry)
        return self._reports[path, entry.id]

    def _judge(self, path: str, entry: Entry) -> Report:
        suite = self._marker.suite(entry)
        try:
            code = read_code(path, self._work.files, self._own)
        except Refusal as refusal:
            return refused(suite, refusal)
        if not os.path.isdir(code.folder or ""):
            code = code._replace(folder=str(self._own))
        runner_for = partial(GuardedRunner, self._marker.guard, own=self._own)
        return followed_up(suite, judge_submission(suite, code, runner_for), thorough=False)


def _is_a_copy(source: Source, entry: Entry) -> bool:
    reference = pack_source(entry.reference_path)
    if reference is None or not reference.units:
        return False
    return all(map(source.contains, reference.units)) and is_telling(reference.units)


def _listed(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - MAX_LISTED} more" if len(paths) > MAX_LISTED else ""
    return ", ".join(paths[:MAX_LISTED]) + more

"""Opening a folder or a zip of submissions, and finding the level at which students are named."""

import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ...errors import CannotJudge
from ...pack import SOLUTION_SUFFIXES, Entry
from ..problems import known_problems
from ..store import FILE_NAME
from .listing import UNREADABLE, ListedFile, in_folder, in_zip, on_disk
from .lms_names import from_lms
from .matching import read_sources
from .student_files import MB, is_code, is_within, read_work
from .students import Handin, Student, sort_by_student

MAX_DOWNLOAD_BYTES = 20_000 * MB
# More names than this, side by side in a zip, are a class whatever they hold.
MAX_LOOSE_FILES = 10


@dataclass(frozen=True)
class Intake:
    source: Path
    problems: Sequence[Entry]
    skip: Sequence[Path]  # the instructor's own files, which may lie among the submissions
    say: Callable[[str], object]  # is told of each guess about the layout

    @contextmanager
    def open(self) -> Iterator[list[Handin]]:
        """Every student. Their files can be read until the block ends."""
        source = self.source
        if source.is_dir():
            try:
                entries = list(in_folder(source, [it.resolve() for it in self.skip], shared=True))
            except OSError as error:
                raise CannotJudge(f"Cannot read {source}: {error.strerror}.") from error
            yield self._students(self._without_results(entries))
            return
        if is_code(source.name):
            yield sort_by_student([on_disk(source)])
            return
        try:
            archive = zipfile.ZipFile(source)
        except UNREADABLE as error:
            raise CannotJudge(f"{source} is not a folder or a readable zip: {error}.") from error
        with archive:
            try:
                entries = list(in_zip(archive))
            except UNREADABLE as error:
                raise CannotJudge(f"Refusing {source}: {error}.") from error
            if sum(entry.size for entry in entries) > MAX_DOWNLOAD_BYTES:
                limit = MAX_DOWNLOAD_BYTES // MB
                raise CannotJudge(f"Refusing {source}: it expands past the limit of {limit:,} MB.")
            yield self._students(entries)

    def _without_results(self, entries: list[ListedFile]) -> list[ListedFile]:
        """Another run's --out, inside the submissions folder, is nobody's work."""
        paths = {entry.path for entry in entries}
        for path in sorted(paths):
            folder, _, name = path.rpartition("/")
            if name != FILE_NAME or f"{folder}/feedback" not in paths or from_lms(_top(folder)):
                continue
            inside = {each for each in paths if is_within(each, folder)}
            if not any(map(is_code, inside)):
                self.say(f"Left out {folder}/, which holds the results of another run.")
                above = set(map(str, PurePosixPath(folder).parents))
                entries = [e for e in entries if e.path not in inside and e.path not in above]
        return entries

    def _students(self, entries: list[ListedFile]) -> list[Handin]:
        if not entries:
            raise CannotJudge(f"There are no submissions in {self.source}.")
        top, inside = _top(entries[0].path), _inside_the_only_folder(entries)
        for level in (entries, inside):
            if any(map(from_lms, _names(level))):
                return sort_by_student(level)
        name = self.source.name
        if self.source.is_dir():
            return sort_by_student(entries)
        if self._is_a_workspace(entries, inside) or self._answers_once(inside or entries):
            self.say(
                f"Reading {name} as one student's work. If it is a class, "
                "unzip it and grade the folder of students into a new --out."
            )
            return sort_by_student(entries if inside else [on_disk(self.source)])
        if len(_names(inside)) > 1 or (inside and top == self.source.stem):
            self.say(
                f"Reading each name in {top}/ as a student. If it is one student's work, "
                f"put {name} in a folder and grade that folder into a new --out."
            )
            return sort_by_student(inside)
        return sort_by_student(entries)

    def _is_a_workspace(self, entries: list[ListedFile], inside: list[ListedFile]) -> bool:
        known = known_problems(self.problems)
        starters = {f"{it.stem}{suffix}" for it in known for suffix in SOLUTION_SUFFIXES}
        # One stray starter at the top of a zip does not make a class one student.
        names = _names(entries)
        return bool(starters & _names(inside)) or 2 * len(starters & names) >= len(names)

    def _answers_once(self, entries: list[ListedFile]) -> bool:
        """A class answers a problem many times. One student's loose files answer it once."""
        if not 1 < len(_names(entries)) <= MAX_LOOSE_FILES:
            return False
        answers = {
            (handin.student, (problem.problem.function, len(definition.parameters)))
            for handin in sort_by_student(entries)
            for source in read_sources(read_work(handin).files, Path())[0]
            for problem in self.problems
            if (definition := source.definition(problem.problem.function, problem.parameters))
        }
        loose = {Student(PurePosixPath(name).stem) for name in _names(entries) if is_code(name)}
        return (
            0 < len(answers) <= len(self.problems)
            and len({signature for _, signature in answers}) == len(answers)
            and all(student in loose for student, _ in answers)
        )


def _top(path: str) -> str:
    return path.partition("/")[0]


def _names(entries: list[ListedFile]) -> set[str]:
    return {_top(entry.path) for entry in entries}


def _inside_the_only_folder(entries: list[ListedFile]) -> list[ListedFile]:
    """What zipping a folder wraps. Nothing, if anything lies beside that folder."""
    if len(_names(entries)) > 1 or any("/" not in e.path and not e.is_folder for e in entries):
        return []
    return [replace(e, path=e.path.partition("/")[2]) for e in entries if "/" in e.path]

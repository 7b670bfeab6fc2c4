"""Opening a folder or a zip of submissions, and finding the level at which students are named."""

import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...errors import CannotJudge
from ...pack import SOLUTION_SUFFIXES, Entry
from ..gradebook.store import FILE_NAME
from ..problems import known_problems
from .layouts import (
    BRIGHTSPACE,
    CANVAS,
    GRADESCOPE,
    GRADESCOPE_NAMES,
    LAYOUTS,
    MOODLE_NAME,
    PLAIN,
    Readings,
    is_same_name,
    read_names,
    shared_attachments,
)
from .listing import UNREADABLE, ListedFile, in_folder, in_zip, on_disk
from .matching import read_sources
from .student_files import MB, is_code, is_within, read_work
from .students import Handin, Student, sort_by_student

MAX_DOWNLOAD_BYTES = 20_000 * MB
# More names than this, side by side in a zip, are a class whatever they hold.
MAX_LOOSE_FILES = 10
MAX_NAMES_BYTES = 200 * MB
_RECEIPT_BYTES = 1000


class Download(NamedTuple):
    layout: str
    handins: list[Handin]


@dataclass(frozen=True)
class Intake:
    source: Path
    problems: Sequence[Entry]
    skip: Sequence[Path]  # the instructor's own files, which may lie among the submissions
    say: Callable[[str], object]  # is told of each guess about the layout
    layout: str | None = None  # by default, the one that the names fit
    known: Mapping[str, str] = field(default_factory=dict)  # the class's names, by LMS id
    graded: Collection[Student] = ()  # those who have a row from an earlier run

    @contextmanager
    def open(self) -> Iterator[Download]:
        """Every student. Their files can be read until the block ends."""
        source = self.source
        if source.is_dir():
            yield self._students(self._without_results(self._in_folder(shared=True)))
            return
        if is_code(source.name):
            entries = [on_disk(source)]
            yield self._from_an_lms([entries]) or _plain(entries)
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

    def all_of_it_for(self, student: Student) -> Handin:
        """The file, zip or folder as one student's work, whatever it is called."""
        entries = self._in_folder(shared=False) if self.source.is_dir() else [on_disk(self.source)]
        if not (files := {entry.path: entry for entry in entries if not entry.is_folder}):
            raise CannotJudge(f"There are no files in {self.source}.")
        return Handin(student, None, files)

    def _in_folder(self, shared: bool) -> list[ListedFile]:
        try:
            return list(in_folder(self.source, [it.resolve() for it in self.skip], shared=shared))
        except OSError as error:
            raise CannotJudge(f"Cannot read {self.source}: {error.strerror}.") from error

    def _without_results(self, entries: list[ListedFile]) -> list[ListedFile]:
        """Another run's --out, inside the submissions folder, is nobody's work."""
        paths = {entry.path for entry in entries}
        for path in sorted(paths):
            folder, _, name = path.rpartition("/")
            is_handed_in = MOODLE_NAME.fullmatch(_top(folder))
            if name != FILE_NAME or f"{folder}/feedback" not in paths or is_handed_in:
                continue
            inside = {each for each in paths if is_within(each, folder)}
            if not any(map(is_code, inside)):
                self.say(f"Left out {folder}/, which holds the results of another run.")
                above = set(map(str, PurePosixPath(folder).parents))
                entries = [e for e in entries if e.path not in inside and e.path not in above]
        return entries

    def _students(self, entries: list[ListedFile]) -> Download:
        if not entries:
            raise CannotJudge(f"There are no submissions in {self.source}.")
        top, inside = _top(entries[0].path), _inside_the_only_folder(entries)
        if download := self._from_an_lms([entries, inside]):
            return download
        name = self.source.name
        if self.source.is_dir():
            return _plain(entries)
        level = inside or entries
        if self._are_graded_students(level):
            return _plain(level)
        if not self.layout and (self._is_a_workspace(entries, inside) or self._answers_once(level)):
            self.say(
                f"Reading {name} as one student's work. If it is a class, "
                "grade it with --layout plain into a new --out."
            )
            return _plain(entries if inside else [on_disk(self.source)])
        if len(_names(inside)) > 1 or (inside and top == self.source.stem):
            self.say(
                f"Reading each name in {top}/ as a student. If it is one student's work, "
                f"put {name} in a folder and grade that folder into a new --out."
            )
            return _plain(inside)
        return _plain(entries)

    def _from_an_lms(self, levels: Sequence[list[ListedFile]]) -> Download | None:
        """By the layout that was asked for, or else by one that at least half of the names fit."""
        if self.layout == PLAIN:
            return None
        # Canvas is last, because its pattern is the loosest.
        layouts = [self.layout] if self.layout else [*LAYOUTS[2:], CANVAS]
        for entries, layout in product(levels, layouts):
            made_by_lms = {GRADESCOPE: GRADESCOPE_NAMES, BRIGHTSPACE: "index.html"}.get(layout)
            peek = partial(_peek, {entry.path: entry for entry in entries})
            readings = read_names(layout, _names(entries), peek, self.known)
            theirs = [entry for entry in entries if entry.path != made_by_lms]
            others = sorted(_names(theirs) - readings.keys())
            if not readings or (len(others) > len(readings) and not self.layout):
                continue
            if layout == CANVAS and not (self.layout or self._is_really_canvas(theirs, readings)):
                continue
            if others:
                self.say(
                    f"Not named in {layout.title()}'s way, so each is read as a student's own "
                    f"name: {', '.join(others[:5])}{', ...' if others[5:] else ''}"
                )
            return Download(layout, sort_by_student(theirs, readings))
        if self.layout:
            raise CannotJudge(
                f"Nothing in {self.source} is named as {self.layout.title()} does it."
            )
        return None

    def _is_really_canvas(self, entries: list[ListedFile], readings: Readings) -> bool:
        """Other names fit its pattern too, such as `cs_101_2026_ada.py`."""
        said = [reading for (reading,) in readings.values()]
        # Canvas makes no folders, so a folder named in its way is a zip that someone unpacked.
        has_files = any(entry.path in readings and not entry.is_folder for entry in entries)
        if not has_files or shared_attachments(said):
            return False
        if len({it.name for it in said}) > 1 or said[0].name == "anon":
            return True
        if all(
            it.lms_id in self.known and is_same_name(it.name, self.known[it.lms_id]) for it in said
        ):
            return True
        for handin in sort_by_student([e for e in entries if _top(e.path) in readings], readings):
            files = read_work(handin).files
            texts = [text for path, text in files.items() if path not in handin.replaced_by]
            functions = Counter(entry.problem.function for entry in self.problems)
            if any(
                sum(f"def {it}".encode() in t for t in texts) > n for it, n in functions.items()
            ):
                raise CannotJudge(
                    f"The files in {self.source} could be those of one Canvas student, "
                    f"{handin.student.name}, or each of a different student. "
                    "Give --layout canvas or --layout plain."
                )
        return True

    def _are_graded_students(self, entries: list[ListedFile]) -> bool:
        """A few students' corrections can look like one student's answers to several problems."""
        return sum(handin.student in self.graded for handin in _plain(entries).handins) > 1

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
            for handin in _plain(entries).handins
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


def _plain(entries: list[ListedFile]) -> Download:
    return Download(PLAIN, sort_by_student(entries, {}))


def _peek(files: Mapping[str, ListedFile], name: str) -> str:
    with suppress(*UNREADABLE):
        if name in files and (open_it := files[name].open):
            with open_it() as file:
                data = file.read(MAX_NAMES_BYTES if name == GRADESCOPE_NAMES else _RECEIPT_BYTES)
            return data.decode("utf-8-sig", errors="replace")
    return ""


def _top(path: str) -> str:
    return path.partition("/")[0]


def _names(entries: list[ListedFile]) -> set[str]:
    return {_top(entry.path) for entry in entries}


def _inside_the_only_folder(entries: list[ListedFile]) -> list[ListedFile]:
    """What zipping a folder wraps. Nothing, if anything lies beside that folder."""
    if len(_names(entries)) > 1 or any("/" not in e.path and not e.is_folder for e in entries):
        return []
    return [replace(e, path=e.path.partition("/")[2]) for e in entries if "/" in e.path]

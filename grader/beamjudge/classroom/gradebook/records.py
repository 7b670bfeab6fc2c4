"""What an --out folder remembers of the assignment and of each student."""

from dataclasses import dataclass, field
from typing import Any

from ..intake.students import Student

JUDGE_ERROR = "judge-error"
# Begins the note on a mark that a person has to settle.
AMBIGUOUS = "Ambiguous:"
TYPED = "This was typed into the LMS, or is a link, and no code file came with it."

# One `check --json` object, with `file`, `notes`, `copy_of_reference`, `earlier_scores`, and
# `withheld`: why it cannot count yet, if it cannot.
Mark = dict[str, Any]


@dataclass
class Version:
    """One of a student's hand-ins."""

    fingerprint: str
    # The digest of each file, by path. None in a folder of format 1, which kept no files.
    files: dict[str, str] | None
    # For each file, the number of the version in which it was new. The greatest is the latest.
    since: dict[str, int] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)
    replaced_by: dict[str, str] = field(default_factory=dict)
    late: bool | None = None
    time: str = ""
    # Its names in the download. A file that the instructor attached has none.
    origins: list[str] = field(default_factory=list)
    # Where it was read from, unless that was a zip: a place that the instructor may edit.
    folder: str = ""


@dataclass
class Answer:
    """A student's answer to one problem, as the judge marked it."""

    mark: Mark
    html: str = ""  # the report
    text: str = ""
    code: list[tuple[str, str]] = field(default_factory=list)  # each file or cell, with its name
    version: int = 0
    is_an_attempt: bool = False
    # Whether mending its faulty line is enough only once it has stopped using float32.
    needs_float64: bool = False
    # A digest of all that the mark depends on but the tolerance. Empty if it must be made again.
    basis: str = ""
    tolerance: float | None = None
    # Equal for answers that differ only in names, and the text that it was made from.
    shape: str = ""
    shape_text: str = ""


@dataclass
class StudentRecord:
    student: Student
    layout: str
    # Whether the id in the download's names is a guess.
    is_a_guess: bool = False
    # The file to which Canvas can attach feedback: its number and its name.
    attachment: tuple[int, str] | None = None
    versions: list[Version] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)  # by problem
    # What the last Moodle worksheet said, for a run without one.
    late_on_roster: bool | None = None

    @property
    def marked_versions(self) -> list[Version]:
        """Those that the marks come from."""
        used = {answer.version for answer in self.answers.values() if answer.mark["file"]}
        return [self.versions[number] for number in sorted(used)] or self.versions[-1:]


@dataclass
class Run:
    seed: int
    # By problem. None where no points were given.
    points: dict[str, float | None]
    pack: str = ""
    # By LMS id, the shares of full marks that upload.csv has held, in order. None is an excusal.
    uploaded: dict[str, list[float | None]] = field(default_factory=dict)

"""The forms in which a submission is handed to a runner."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..errors import LIMITS, Refusal

# Where a top-level statement is: the index of its cell, and its index within the cell.
Place = tuple[int, int]

# A class of this name may hold the function as a method.
WRAPPER = "Solution"
# A top-level statement is stopped after this long, unless the function turns out to need it.
DEMO_SECONDS = 1.0

_IMPORTED = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., ]+))", re.MULTILINE)


class Cell(NamedTuple):
    """A notebook's code cell, or a whole file."""

    # What a report calls it.
    label: str
    text: str
    # Its number in the notebook, counting from 1. A file has none.
    number: int | None = None
    # Whether it came with a lesson, and has not been changed since.
    from_lesson: bool = False
    # Where Python rejects `text`: the same lines, with IPython's magics turned into Python.
    python: str | None = None


class Reading(NamedTuple):
    """One way to run a submission's top-level statements."""

    # The statements to run, in order. None is all of them.
    places: tuple[Place, ...] | None = None
    # As Python runs a script and Jupyter a cell: it is `__main__`, and an error ends it.
    as_script: bool = False
    # Slow statements that get all the time that loading may take.
    patient_with: frozenset[Place] = frozenset()
    # Whether none of these statements imports PyTorch, which takes seconds.
    skips_torch: bool = False


class Code(NamedTuple):
    """Source text: a file is one cell, a notebook many."""

    name: str
    cells: tuple[Cell, ...]
    notebook: bool = False
    # Where its helper modules are.
    folder: str | None = None
    reading: Reading = Reading()

    @property
    def imports(self) -> set[str]:
        """The top-level modules that the learner's cells seem to import."""
        return imported_by(cell.text for cell in self.cells if not cell.from_lesson)

    @property
    def uses_torch(self) -> bool:
        return "torch" in self.imports and not self.reading.skips_torch


def imported_by(texts: Iterable[str]) -> set[str]:
    lists = ("".join(found) for text in texts for found in _IMPORTED.findall(text))
    imports = (each.strip() for names in lists for each in names.split(","))
    return {each.partition(" ")[0].partition(".")[0] for each in imports}


class Live(NamedTuple):
    """A pickled function, and the text of the files and cells that it came from."""

    pickled: bytes
    sources: Mapping[str, Cell]
    folder: str
    import_path: tuple[str, ...]
    # The caller's settings, such as the recursion limit: a module, its setter, a pickled value.
    settings: tuple[tuple[str, str, bytes], ...] = ()
    # Whether it is certain that the order of its calls cannot matter.
    is_stateless: bool = False

    @property
    def uses_torch(self) -> bool:
        return b"torch" in self.pickled


class Setback(NamedTuple):
    """A top-level statement that did not run to its end."""

    place: Place
    # The name of its exception: "OutOfTime" if it was stopped, and "NotRun" for a shell command.
    error: str
    summary: str = ""
    traceback: str = ""

    @property
    def is_an_error(self) -> bool:
        """Whether Python would have stopped here too."""
        return self.error not in ("OutOfTime", "NotRun")


class LoadingEnded(Refusal):
    """A top-level statement took the whole run with it, so the next run must leave it out."""

    def __init__(self, setback: Setback) -> None:
        limit = LIMITS.get(setback.error)
        cause = f"It went over the {limit.replace('-', ' ')}." if limit else setback.summary
        message = f"Your code did not finish loading. {cause}"
        super().__init__(message, setback.traceback, limit or "runtime-error")
        self.setback = setback

"""Deciding which of a student's files answers which problem, whatever they are called."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...errors import CannotJudge, Refusal
from ...pack import Entry
from ...submission.code import Code
from ...submission.files import parse_submission, read_submission
from ...submission.reading.definitions import Definition
from ..problems import known_problems, packs_of
from .source import Source, is_named_for
from .student_files import is_code

# The score of a file on a problem. Asked only when nothing in the text settles the matter.
Trial = Callable[[str, Entry], float]


class Signature(NamedTuple):
    entry: Entry
    function: str
    parameters: tuple[str, ...]


class Match(NamedTuple):
    """The files with an equal claim to be the answer to one problem."""

    paths: Sequence[str] = ()
    # Attempts with a weaker claim, such as a draft that does not parse.
    passed_over: Sequence[str] = ()
    # Other problems that these files could as well be answering.
    rivals: Sequence[str] = ()
    # Whether it was taken only because no file defines the function.
    is_a_last_resort: bool = False


class _Claim(NamedTuple):
    rank: int
    path: str
    rivals: Sequence[str] = ()


ATTEMPT, UNCLEAR, FLAWED, BY_NAME, STUB = range(5)


class Matcher:
    def __init__(self, graded: Sequence[Entry]) -> None:
        roots = [pack.root for pack in packs_of(graded)]
        self._lessons = {path.name: path for it in roots for path in it.glob("notebooks/*.ipynb")}
        self._graded = list(graded)
        # The other problems matter too: a workspace holds answers to some that are not graded.
        # Their starters say enough, and cost far less to read than the problems do to load.
        self._signatures = [
            Signature(entry, entry.problem.function, entry.parameters) for entry in graded
        ] + [
            Signature(entry, function, definition.parameters)
            for entry in known_problems(graded)
            if entry not in graded and (starter := pack_source(entry.starter_path))
            for function, definition in starter.stubs().items()
        ]

    def match(
        self, sources: Sequence[Source], paths: Sequence[str], trial: Trial
    ) -> dict[str, Match]:
        """`paths` has all of the student's files, and `sources` those that hold code."""
        claims: dict[str, list[_Claim]] = {entry.id: [] for entry in self._graded}
        taken: set[str] = set()
        for function in sorted({entry.problem.function for entry in self._graded}):
            found = [(s, it) for s in sources for it in self._definitions(s, function)]
            lessons = [each for each in found if self._came_with_a_lesson(*each, function)]
            taken.update(source.path for source, _ in lessons)
            defined = [each for each in found if each not in lessons]
            for source, definition in defined:
                owners = self._owners(source, definition, function, trial, len(defined) > 1)
                graded = [owner for owner in owners if owner.entry in self._graded]
                for owner in graded:
                    rivals = [other.entry.id for other in graded if other is not owner]
                    rank = self._rank(source, definition, owner, rivals)
                    claims[owner.entry.id].append(_Claim(rank, source.path, rivals))
                    taken.add(source.path)
        spare = [path for path in paths if path not in taken]
        return {
            entry.id: _best(claims[entry.id], spare, entry)
            or _last_resort(sources, spare, entry, nothing_matched=not taken)
            for entry in self._graded
        }

    def _definitions(self, source: Source, function: str) -> list[Definition]:
        """One file can answer several problems under one name."""
        found = (
            source.definition(function, entry.parameters)
            for entry in self._graded
            if entry.problem.function == function
        )
        # A broken cell's header is parsed anew each time, so its nodes never compare equal.
        return list({it.parameters: it for it in found if it}.values())

    def _owners(
        self, source: Source, definition: Definition, function: str, trial: Trial, crowded: bool
    ) -> list[Signature]:
        """The problems that a definition may be for, after the evidence, strongest first."""
        owners = [signature for signature in self._signatures if signature.function == function]
        names = definition.parameters

        def keep_best(evidence: Callable[[Signature], float]) -> None:
            if len(owners) > 1:
                scores = [evidence(owner) for owner in owners]
                owners[:] = [owner for owner, score in zip(owners, scores) if score == max(scores)]

        keep_best(lambda owner: definition.takes(len(owner.parameters)))
        keep_best(lambda owner: names[: len(owner.parameters)] == owner.parameters)
        graded = sum(owner.entry in self._graded for owner in owners)
        if graded > 1 or (graded and crowded):
            keep_best(lambda owner: trial(source.path, owner.entry))
        keep_best(lambda owner: source.mentions(owner.entry.id))
        keep_best(lambda owner: len({*names} & {*owner.parameters}))
        return owners

    def _rank(
        self, source: Source, definition: Definition, owner: Signature, rivals: Sequence[str]
    ) -> int:
        if definition.is_stub:
            return STUB
        if rivals:
            return UNCLEAR
        if definition.is_broken or not definition.takes(len(owner.parameters)):
            return FLAWED
        return FLAWED if self._is_a_helper(source, owner) else ATTEMPT

    def _is_a_helper(self, source: Source, owner: Signature) -> bool:
        """Whether the file is about something else, and only uses this function on the way."""
        name = source.code.name
        if name != owner.entry.notebook_path.name and name in self._lessons:
            return True
        return not source.mentions(owner.entry.id) and any(
            other.function != owner.function
            and source.definition(other.function)
            and source.mentions(other.entry.id)
            for other in self._signatures
        )

    def _came_with_a_lesson(self, source: Source, definition: Definition, function: str) -> bool:
        """Whether one of the pack's notebooks brought this definition, as a worked example."""
        if not source.code.notebook or definition.node is None or definition.is_stub:
            return False
        return any(
            function in lesson.text and lesson.contains(definition.node)
            for path in self._lessons.values()
            if (lesson := pack_source(path))
        )


def _last_resort(
    sources: Sequence[Source], spare: Sequence[str], entry: Entry, nothing_matched: bool
) -> Match:
    """A file that nothing else wants, so that the judge can say what is wrong with it."""
    choices = [[path for path in spare if is_named_for(path, entry.id)]]
    if nothing_matched:
        mentioning = [source.path for source in sources if entry.problem.function in source.text]
        choices = [mentioning, *choices, [path for path in spare if is_code(path)] or list(spare)]
    return next((Match(it, is_a_last_resort=True) for it in choices if len(it) == 1), Match())


def _best(claims: Sequence[_Claim], spare: Sequence[str], entry: Entry) -> Match | None:
    if not claims:
        return None
    # An attempt that is damaged, or whose function was renamed, still comes before a starter.
    names = (f"{entry.stem}.py", f"{entry.stem}.ipynb")
    named = [_Claim(BY_NAME, path) for path in spare if Path(path).name in names]
    # A file with several definitions keeps only its strongest claim.
    claims = sorted({c.path: c for c in sorted([*claims, *named], reverse=True)}.values())
    best = [claim for claim in claims if claim.rank == claims[0].rank]
    if claims[0].rank == STUB:
        return Match([claims[0].path])
    weaker = [claim.path for claim in claims[len(best) :] if claim.rank < BY_NAME]
    return Match([claim.path for claim in best], weaker, claims[0].rivals)


def read_sources(files: Mapping[str, bytes], root: Path) -> tuple[list[Source], list[str]]:
    """The files that hold code, and the reason for each that should and does not."""
    sources, unreadable = [], []
    for path in sorted(files):
        # Browsers and mail programs add to the name. An empty __init__.py is no fault.
        if is_code(path.removesuffix(".txt").removesuffix(".json")) and files[path].strip():
            try:
                sources.append(Source(path, read_code(path, files, root)))
            except Refusal as refusal:
                unreadable.append(str(refusal))
    return sources, unreadable


def read_code(path: str, files: Mapping[str, bytes], root: Path) -> Code:
    location = root / path
    return parse_submission(location.name, files[path], str(location.parent))


@cache
def pack_source(path: Path) -> Source | None:
    try:
        return Source(path.name, read_submission(path))
    except (CannotJudge, Refusal):
        return None

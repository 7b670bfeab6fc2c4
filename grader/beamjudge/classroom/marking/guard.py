"""Choosing the guards around students' code, and proving on this machine that they hold."""

import os
import pickle
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import CannotJudge, Refusal
from ...pack import Entry, builtin_root
from ...runner.confine import Isolation
from ...runner.confine.readable import Readable, python_without
from ...runner.host import hosts
from ...runner.host.process import ProcessRunner
from ...runner.protocol.job import Task
from ...runner.protocol.outcome import Session
from ...submission.code import Cell, Code, Live
from .scratch_folder import scratch_folder, temporary_folder

PACK_FOLDERS = ("problems", "solutions", "notebooks")

_PROBE = """
import os

def probe(hidden):
    import fractions, numpy.linalg, numpy.polynomial, tempfile
    tempfile.TemporaryFile().close()
    reached = []
    for path in hidden:
        try:
            os.close(os.open(path, os.O_RDONLY))
            reached.append(path)
        except OSError:
            pass
    return reached
"""


class CannotConfine(CannotJudge):
    pass


@dataclass(frozen=True)
class Guard:
    """The part of isolation that is the same for every student. The default guards nothing."""

    readable: Readable | None = None
    syscalls: bytes | None = None
    user: int | None = None

    @property
    def preload(self) -> tuple[str, ...]:
        return hosts.FOR_GRADING if self == Guard() else hosts.FOR_CONFINED_GRADING

    def warm_up(self) -> None:
        hosts.warm_up(self.preload)


class GuardedRunner(NamedTuple):
    """Runs `code` from `own`, the folder of one student's files."""

    guard: Guard
    code: Code | Live
    own: Path

    @contextmanager
    def open(self, task: Task) -> Iterator[Session]:
        guard = self.guard
        # New for every run, or a submission could save the hidden cases and print them in the
        # fresh run that its feedback shows.
        with scratch_folder() as scratch:
            if guard.user is not None:
                self.own.chmod(0o755)
                os.chown(scratch, guard.user, guard.user)
            isolation = Isolation(
                str(self.own), str(scratch), guard.readable, guard.syscalls, guard.user
            )
            with ProcessRunner(self.code, isolation, guard.preload).open(task) as session:
                yield session


def confinement(problems: Sequence[Entry], hidden: Iterable[Path]) -> Guard:
    """Landlock and seccomp, around everything but Python. Raises CannotConfine without both."""
    roots = {builtin_root(), *(entry.pack.root for entry in problems)}
    packs = [root / name for root in roots for name in PACK_FOLDERS]
    guard = Guard(landlock([*packs, *hidden]), seccomp())
    return prove(guard, [entry.reference_path for entry in problems])


def landlock(hidden: Iterable[Path]) -> Readable:
    if sys.platform != "linux":
        raise CannotConfine("confinement needs Linux")
    import landlockpy

    try:
        supported = landlockpy.supported()
    except OSError:  # a container's own filter refuses the call
        supported = False
    if not supported:
        raise CannotConfine("this kernel or container has no Landlock")
    return python_without([*hidden, Path(tempfile.gettempdir())])


def seccomp() -> bytes:
    from ...runner.confine.syscalls import compile_filter

    try:
        return compile_filter()
    except (RuntimeError, OSError) as error:
        raise CannotConfine(f"the libseccomp library is not usable ({error})") from error


class _Case(NamedTuple):
    args: tuple[Any, ...]
    pickled: bytes
    metered: tuple[int, ...] = ()
    pickled_callbacks: bytes = b""


def prove(guard: Guard, hidden: Iterable[Path]) -> Guard:
    """Raises CannotConfine unless guarded code can import packages, and cannot open `hidden`."""
    args = ([str(path) for path in hidden],)
    task = Task("probe", ("hidden",), (), (), {}, seconds=30, megabytes=512)
    with temporary_folder() as own:
        code = Code("probe.py", (Cell("probe.py", _PROBE),), folder=str(own))
        try:
            with GuardedRunner(guard, code, own).open(task) as session:
                (outcome,) = session.run([_Case(args, pickle.dumps(args))])
        except (CannotJudge, Refusal) as error:
            raise CannotConfine(f"a trial run failed ({error})") from error
    if outcome.error:
        raise CannotConfine(f"a trial run failed ({outcome.summary})")
    if outcome.value:
        raise CannotConfine(f"a trial run could still read {outcome.value[0]}")
    return guard

"""Keeping other people's code away from the pack, the results and the rest of the machine.

The judge builds an isolation object and sends it with a job. The runner's child calls `enter()`
just before it loads the submission. A guard that cannot be set raises, so nothing runs without it.
"""

import os
import sys
from dataclasses import dataclass

from .readable import Readable

MAX_FILE_BYTES = 16 * 2**20
MAX_OPEN_FILES = 64
MAX_TASKS = 256
NOBODY = 65534


@dataclass(frozen=True)
class Isolation:
    """Which guards to set around one submission.

    `own` holds its files, and `scratch` is the only place where it may write.
    """

    own: str
    scratch: str
    readable: Readable | None = None  # Landlock: all that it may read besides its own files
    syscalls: bytes | None = None  # seccomp: the compiled filter
    user: int | None = None

    def enter(self) -> None:
        os.environ["HOME"] = os.environ["TMPDIR"] = self.scratch
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = self.scratch
        if self.readable is None and self.syscalls is None and self.user is None:
            return

        from . import kernel

        kernel.require_one_thread()
        kernel.limit_resources(MAX_FILE_BYTES, MAX_OPEN_FILES)
        if self.readable is not None:
            kernel.restrict_files(self.readable, self.own, self.scratch)
        if self.user is not None:
            kernel.become(self.user, MAX_TASKS)
        kernel.drop_privileges()
        if self.syscalls is not None:
            kernel.filter_syscalls(self.syscalls)

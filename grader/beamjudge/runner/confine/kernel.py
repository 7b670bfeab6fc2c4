"""The irreversible steps that the runner's child takes on itself. Linux only.

The warm process imports this once, so that a fork pays only for the system calls.
"""

import ctypes
import os
import resource
import signal
import struct
from contextlib import suppress

import landlockpy
from landlockpy import AccessFS

from . import semaphores
from .readable import Readable
from .syscalls import OWN_PID

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION = 0x20080522
BPF_INSTRUCTION_BYTES = 8

READ = AccessFS.READ_FILE | AccessFS.READ_DIR
WRITE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
MANAGE = (
    AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
    | AccessFS.REFER
)

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


def require_one_thread() -> None:
    """Landlock and seccomp bind the calling thread, and any other would be a way out."""
    if len(os.listdir("/proc/self/task")) != 1:
        raise OSError("the process already has other threads")


def limit_resources(file_bytes: int, open_files: int) -> None:
    _lower(resource.RLIMIT_CORE, 0)
    _lower(resource.RLIMIT_FSIZE, file_bytes)
    _lower(resource.RLIMIT_NOFILE, open_files)


def restrict_files(readable: Readable, own: str, scratch: str) -> None:
    # Rights newer than the kernel are dropped; the system call filter refuses those actions too.
    with landlockpy.Ruleset() as rules:
        for folder in (*readable.folders, own):
            rules.allow_path(folder, READ)
        for file in readable.files:
            rules.allow_path(file, AccessFS.READ_FILE)
        for folder in readable.listings:
            rules.allow_path(folder, AccessFS.READ_DIR)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | WRITE)
        rules.allow_path(scratch, READ | WRITE | MANAGE)
        rules.restrict()


def become(user: int, tasks: int) -> None:
    _lower(resource.RLIMIT_NPROC, tasks)
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)


def drop_privileges() -> None:
    """Give up every capability for good, and do not outlive the warm process."""
    header = ctypes.create_string_buffer(struct.pack("Ii", CAPABILITY_VERSION, 0))
    _checked(_libc.capset(header, bytes(24)))
    _checked(_libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
    _checked(_libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))


def filter_syscalls(program: bytes) -> None:
    program = program.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
    code = ctypes.create_string_buffer(program)
    length = len(program) // BPF_INSTRUCTION_BYTES
    header = ctypes.create_string_buffer(struct.pack("HP", length, ctypes.addressof(code)))
    _checked(_libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(header), 0, 0))
    semaphores.keep_private()


def _lower(kind: int, limit: int) -> None:
    _, hard = resource.getrlimit(kind)
    if hard != resource.RLIM_INFINITY:
        limit = min(limit, hard)
    resource.setrlimit(kind, (limit, limit))


def _checked(status: int) -> None:
    if status != 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))


# On first use, landlockpy runs ldconfig and builds its flags. Pay for that here, once.
with suppress(OSError):
    landlockpy.Ruleset().close()

"""Locks for `multiprocessing` that need no file. Linux only.

Even its ThreadPool makes locks in /dev/shm, which all students would share. A confined submission
cannot start another process, so locks in its own memory do just as well.
"""

import ctypes
from importlib import import_module
from typing import Any

_multiprocessing: Any = import_module("_multiprocessing")
_SEMAPHORE_BYTES = 128  # sizeof(sem_t) in the C library that needs most
_SemLock: Any = _multiprocessing.SemLock
# Never freed, because Python would close them as if they had files.
_kept: list[object] = []


class _PrivateSemLock(_SemLock):  # type: ignore[misc]
    def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
        memory = ctypes.create_string_buffer(_SEMAPHORE_BYTES)
        if ctypes.CDLL(None).sem_init(memory, 0, value) != 0:
            raise ValueError(f"a semaphore cannot start at {value}")
        lock = _SemLock._rebuild(ctypes.addressof(memory), kind, maxvalue, None)
        _kept.append((memory, lock))
        return lock


def keep_private() -> None:
    _multiprocessing.SemLock = _PrivateSemLock

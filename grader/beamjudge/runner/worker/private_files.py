"""Sends what a submission writes to a scratch folder, so that a check changes nobody's files.

The submission still reads what it wrote. This guards against accidents, such as a demo that saves
over a file. It is confinement that guards against attacks.
"""

import builtins
import genericpath
import io
import os
import stat
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

_READS = ("stat", "lstat", "listdir", "scandir", "access")
_CHANGES = ("mkdir", "remove", "unlink", "rmdir", "truncate", "chmod", "utime")
_CHANGES_TWO_PATHS = ("rename", "replace", "link", "symlink")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_STARTS_A_PROGRAM = {
    *("os.system", "os.exec", "os.spawn", "os.posix_spawn", "subprocess.Popen"),
    *("os.startfile", "_winapi.CreateProcess"),
}

_stat, _mkdir, _open, _chdir = os.stat, os.mkdir, io.open, os.chdir


def _exists(path: str) -> bool:
    try:
        return bool(_stat(path))
    except (OSError, ValueError):
        return False


def _is_folder(path: str) -> bool:
    try:
        return stat.S_ISDIR(_stat(path).st_mode)
    except (OSError, ValueError):
        return False


def _make_folders(path: str) -> None:
    if not _exists(path):
        _make_folders(os.path.dirname(path))
        _mkdir(path, 0o700)


class PrivateFiles:
    """Each path under `root` has a twin inside `scratch`, which is made when it is first needed."""

    def __init__(self, scratch: str, root: str = "") -> None:
        self._scratch = scratch
        self._root = root
        self._twins = os.path.join(scratch, "files")
        self._opened: dict[int, str] = {}
        self._has_moved_in = False

    def install(self) -> None:
        builtins.open = io.open = self._open
        os.open = self._open_descriptor(os.open)
        os.chdir = self._change_folder
        for names, choosers in [
            (_READS, [self._to_read]),
            (_CHANGES, [self._to_change]),
            (_CHANGES_TWO_PATHS, [self._to_change, self._to_replace]),
        ]:
            for name in names:
                setattr(os, name, self._redirected(getattr(os, name), choosers))
        if sys.platform == "win32":
            import _winapi

            # These would go straight to the system, and not through the functions above.
            for name in ("exists", "isfile", "isdir"):
                setattr(os.path, name, getattr(genericpath, name))
            vars(_winapi).pop("CopyFile2", None)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def move_in(self) -> None:
        """Works from the folder's twin, since C code such as `torch.save` opens files itself."""
        twin = self._both(os.curdir)[1]
        _make_folders(twin)
        _chdir(twin)
        self._has_moved_in = True

    def _both(self, path: Any) -> tuple[str, str]:
        """The real path and its twin. They are the same for a path that needs no twin."""
        try:
            path = os.path.abspath(os.fsdecode(path))
        except OSError:
            # The working folder is too deep to name, or gone, so it is one that the code made.
            return os.fsdecode(path), os.fsdecode(path)
        if path.startswith(self._twins + os.sep):
            drive, _, rest = path[len(self._twins) + 1 :].partition(os.sep)
            return os.fsdecode(bytes.fromhex(drive[1:])) + os.sep + rest, path
        is_special = path.startswith((self._scratch, "/dev/", "/proc/", "\\\\.\\", "\\\\?\\"))
        if is_special or not path.startswith(self._root):
            return path, path
        drive, rest = os.path.splitdrive(path)
        # In digits, since a Windows drive or network share is not a name that a folder can have.
        return path, os.path.join(self._twins, f"_{os.fsencode(drive).hex()}") + rest

    def _to_read(self, path: Any) -> Any:
        if not _exists(self._twins):
            return path
        real, twin = self._both(path)
        if real == twin:
            return path
        return twin if _exists(twin) and not _is_folder(real) else real

    def _to_replace(self, path: Any) -> Any:
        real, twin = self._both(path)
        if real.startswith(self._scratch):
            _make_folders(self._scratch)
        if real == twin:
            return path
        if _is_folder(os.path.dirname(real)):
            _make_folders(os.path.dirname(twin))
        return twin

    def _to_change(self, path: Any) -> Any:
        real, twin = self._both(path)
        chosen = self._to_replace(path)
        if real != twin and _is_folder(real):
            _make_folders(twin)
        elif _exists(real) and not _exists(twin):
            with _open(real, "rb") as source, _open(twin, "wb") as copy:
                copy.writelines(iter(lambda: source.read(2**20), b""))
        return chosen

    def _open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if isinstance(file, str | bytes | os.PathLike):
            changes = any(letter in mode for letter in "ax+")
            choose = self._to_change if changes else self._to_read
            file = self._to_replace(file) if "w" in mode else choose(file)
        return _open(file, mode, *args, **options)

    def _open_descriptor(self, original: Callable[..., int]) -> Callable[..., int]:
        def open_descriptor(path: Any, flags: int, mode: int = 0o777, *, dir_fd: Any = None) -> int:
            path = self._within(dir_fd, path)
            path = self._to_change(path) if flags & _WRITING else self._to_read(path)
            descriptor = original(path, flags, mode)
            self._opened[descriptor] = os.path.abspath(os.fsdecode(path))
            return descriptor

        return open_descriptor

    def _within(self, folder: int | None, path: Any) -> Any:
        return path if folder is None else os.path.join(self._opened[folder], os.fsdecode(path))

    def _redirected(
        self, original: Callable[..., Any], choosers: Sequence[Callable[[Any], Any]]
    ) -> Callable[..., Any]:
        @wraps(original)
        def redirected(*args: Any, **options: Any) -> Any:
            named = [options.pop(name) for name in ("path", "src", "dst") if name in options]
            values = [*args, *named] or [os.curdir]
            for at, choose in enumerate(choosers):
                if isinstance(values[at], str | bytes | os.PathLike):
                    values[at] = choose(self._within(options.pop("dir_fd", None), values[at]))
            return original(*values, **options)

        return redirected

    def _change_folder(self, path: Any) -> None:
        _chdir(self._to_read(path))
        if self._has_moved_in:
            self.move_in()

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        """Lets `import` find a module that the submission has written."""
        if not _exists(self._twins):
            return None
        pairs = [self._both(entry) for entry in path or sys.path if isinstance(entry, str)]
        twins = [twin for _, twin in pairs if _exists(twin)]
        for twin in twins:
            # What Python remembers of this folder may be from before the file was written.
            sys.path_importer_cache.pop(twin, None)
        folders = [each for real, twin in pairs for each in (twin, real) if _exists(each)]
        return PathFinder.find_spec(name, folders, target)


def refuse_other_programs() -> None:
    """What they write could not be redirected."""

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _STARTS_A_PROGRAM:
            raise PermissionError("the judge does not let a solution start other programs")

    sys.addaudithook(refuse)

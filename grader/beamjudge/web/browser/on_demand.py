"""NumPy and the seldom-used part of Python's library, fetched when they are first imported.

This is a finder for `import` itself, so it serves the visitor's code, the pack and the judge alike.
"""

import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from .limits import Alarm, Host


class OnDemand:
    """`archives` has the name of the archive that holds each top-level module."""

    def __init__(self, archives: Mapping[str, str], host: Host, alarm: Alarm) -> None:
        self._archives = archives
        self._host = host
        self._alarm = alarm
        self._fetched: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        archive = self._archives.get(name)
        if archive is None:
            return None
        if archive not in self._fetched:
            with self._alarm.paused():
                self._host.fetch(archive)
                self._fetched.add(archive)
                # Not `importlib.invalidate_caches`, which imports a part of the other archive.
                sys.path_importer_cache.clear()
        spec = PathFinder.find_spec(name)
        if spec and spec.loader:
            # A slow import is no fault of the solution, and NumPy cannot be imported a second time.
            unhurried = self._alarm.paused()(spec.loader.exec_module)
            spec.loader.exec_module = unhurried  # type: ignore[method-assign]
        return spec

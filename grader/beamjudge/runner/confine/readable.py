"""What a confined submission may read: Python and its packages, less what must stay hidden."""

import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

ENGINE = Path(__file__).resolve().parents[2]

# Shared libraries that extension modules load, and the few files that they read as they start.
SYSTEM = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
)


@dataclass(frozen=True)
class Readable:
    folders: tuple[str, ...]
    files: tuple[str, ...]
    listings: tuple[str, ...]  # names only: `import` must list a folder to find a package in it


def python_without(hidden: Iterable[Path]) -> Readable:
    """Allow this Python installation, except for whatever of `hidden` lies inside it."""
    imports = _import_folders()
    # Not the prefixes themselves, nor sys.path: either can be the instructor's own folder.
    libraries = [Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"), *map(Path, SYSTEM)]
    # NumPy loads parts of itself on first use, and may have come from PYTHONPATH.
    numpy = getattr(find_spec("numpy"), "submodule_search_locations", None) or ()
    roots = _existing([*imports, *libraries, *map(Path, numpy)])
    other_installs = {
        copy.resolve() for root in roots for copy in root.glob("python*/*-packages/beamjudge")
    }
    secrets = {path.resolve() for path in hidden} | (other_installs - {ENGINE})
    above = {parent for secret in secrets for parent in secret.parents}
    allowed = {path for root in roots for path in _around(root, secrets, above)}
    allowed = {path for path in allowed if allowed.isdisjoint(path.parents)}
    return Readable(
        folders=tuple(sorted(str(path) for path in allowed if path.is_dir())),
        files=tuple(sorted(str(path) for path in allowed if not path.is_dir())),
        listings=tuple(sorted(map(str, imports - secrets))),
    )


def _import_folders() -> set[Path]:
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages()]
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    return _existing([ENGINE, *map(Path, folders)])


def _existing(paths: Iterable[Path]) -> set[Path]:
    return {path.resolve() for path in paths if path.exists()}


def _around(path: Path, secrets: set[Path], above_secrets: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so hiding a path means allowing each of its neighbours."""
    if path in secrets:
        return
    if path not in above_secrets:
        yield path
        return
    for child in path.iterdir():
        # A rule on a link would allow its target, wherever that is.
        if not child.is_symlink():
            yield from _around(child, secrets, above_secrets)

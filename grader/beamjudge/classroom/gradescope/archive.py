"""The autograder zip: two scripts, the engine's wheel, the pack and the assignment's settings."""

import io
import json
import stat
import time
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...pack import Entry
from ..problems import pack_files, packs_of
from .wheel import engine_wheel

SETTINGS = "assignment.json"
VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")

_SCRIPTS = Path(__file__).parent / "templates"


class Assignment(NamedTuple):
    problems: Mapping[str, str]  # the folder of each one's pack
    seed: int
    points: Mapping[str, float]  # by problem
    visibility: str
    format: int = 3


def autograder_zip(
    problems: Sequence[Entry],
    seed: int,
    points: Mapping[str, float],
    visibility: str,
    packages: Sequence[str],
) -> bytes:
    folders = dict(zip(packs_of(problems), ("pack", "pack-2")))
    assignment = Assignment({it.id: folders[it.pack] for it in problems}, seed, points, visibility)
    wheel_name, wheel = engine_wheel()
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:

        def add(name: str, data: str | bytes, mode: int = 0o644) -> None:
            member = zipfile.ZipInfo(name, time.localtime()[:6])
            member.create_system = 3  # Unix, so that the mode counts even when made on Windows
            member.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)

        for script in ("setup.sh", "run_autograder"):
            add(script, (_SCRIPTS / script).read_text(encoding="utf-8"), 0o755)
        add(SETTINGS, json.dumps(assignment._asdict(), indent=2))
        add("requirements.txt", "".join(f"{package}\n" for package in packages))
        add(wheel_name, wheel)
        for pack, folder in folders.items():
            # Matching reads the notebooks, to tell a lesson's own code from an attempt.
            for path in sorted([*pack_files(pack), *pack.root.glob("notebooks/*.ipynb")]):
                add(f"{folder}/{path.relative_to(pack.root).as_posix()}", path.read_bytes())
    return contents.getvalue()

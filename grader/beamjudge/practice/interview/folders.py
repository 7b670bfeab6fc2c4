"""Interviews on disk: `interviews/<number>-<name>/`, with `interview.json` beside the code."""

import json
from pathlib import Path

from ...files import write_missing, write_whole
from ...workspace import Workspace
from ..terminal import read_saved
from .record import Interview, from_json, to_json

RECORD_FILE = "interview.json"


def save(record: Interview, folder: Path) -> None:
    write_whole(folder / RECORD_FILE, json.dumps(to_json(record), indent=1).encode())


def read(folder: Path) -> tuple[Interview, list[str]]:
    """The record, and the fields that were damaged."""
    advice = "Your code beside it is untouched; `beamjudge interview --new` starts afresh."
    return read_saved(folder / RECORD_FILE, lambda data: from_json(data, _name(folder)), advice)


def recorded(workspace: Workspace) -> list[Path]:
    """The folders that hold a record, oldest first."""
    return [folder for _, folder in _numbered(workspace) if (folder / RECORD_FILE).exists()]


def unfinished(workspace: Workspace, name: str | None) -> Path | None:
    """The latest interview, or the latest with this name, if it has not reached its debrief."""
    for folder in reversed(recorded(workspace)):
        if name in (None, _name(folder)):
            return folder if read(folder)[0].stage != "done" else None
    return None


def begin(workspace: Workspace, record: Interview) -> Path:
    """A new folder, so that no earlier work is touched."""
    number = max((number for number, _ in _numbered(workspace)), default=0) + 1
    folder = workspace.root / "interviews" / f"{number}-{record.name}"
    write_missing(folder, {RECORD_FILE: json.dumps(to_json(record), indent=1).encode()})
    return folder


def _name(folder: Path) -> str:
    return folder.name.partition("-")[2]


def _numbered(workspace: Workspace) -> list[tuple[int, Path]]:
    folders = (workspace.root / "interviews").glob("*-*")
    numbers = ((folder.name.partition("-")[0], folder) for folder in folders)
    return sorted((int(number), folder) for number, folder in numbers if number.isdecimal())

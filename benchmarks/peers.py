"""The judge and each peer in an environment of its own, so that no one's plugins slow another."""

import hashlib
import os
import subprocess
import sys
import time
import venv
from collections.abc import Container, Sequence
from functools import cache
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENTS = Path.home() / ".cache" / "beamjudge" / "benchmarks"
CORES = len(os.sched_getaffinity(0))

# Full tracebacks of a hundred failures would make pytest several times slower.
PYTEST = ("-m", "pytest", "-q", "--tb=line", "-p", "no:cacheprovider")
_IN_THE_WHEEL = ("pyproject.toml", "grader", "problems", "solutions", "notebooks")
_PACKAGES = {
    "pytest": ("pytest",),
    "otter": ("otter-grader", "ipykernel"),
    "nbgrader": ("nbgrader",),
    "beamjudge": ("pytest",),
    "beamjudge-kernel": ("ipykernel",),
}


@cache
def python(name: str) -> Path:
    """The judge's environments hold today's wheel, as a learner would have it."""
    folder = ENVIRONMENTS / f"{name}-{sys.version_info.major}.{sys.version_info.minor}"
    interpreter = folder / "bin" / "python"
    install = [interpreter, "-m", "pip", "install"]
    if not (folder / "ready").exists():
        venv.create(folder, with_pip=True, clear=True)
        run([*install, "numpy", *_PACKAGES[name]], ROOT)
        (folder / "ready").touch()
    installed = folder / "installed"
    is_current = installed.exists() and installed.read_text() == _digest_of_the_source()
    if name.startswith("beamjudge") and not is_current:
        run([*install, ROOT], ROOT)
        installed.write_text(_digest_of_the_source())
    return interpreter


def pytest_on_the_cases() -> list[object]:
    return [python("pytest"), *PYTEST, "test_cases.py"]


@cache
def _digest_of_the_source() -> str:
    listing = [
        "git",
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
        *_IN_THE_WHEEL,
    ]
    digest = hashlib.sha256()
    for name in run(listing, ROOT).split("\0"):
        if (ROOT / name).is_file():
            digest.update(name.encode() + (ROOT / name).read_bytes())
    return digest.hexdigest()


def seconds(command: Sequence[object], folder: Path, statuses: Container[int] = (0,)) -> float:
    began = time.perf_counter()
    run(command, folder, statuses)
    return time.perf_counter() - began


def run(command: Sequence[object], folder: Path, statuses: Container[int] = (0,)) -> str:
    """What the command printed. Any other exit status shows that it did not do its work."""
    words = [*map(str, command)]
    finished = subprocess.run(
        words, cwd=folder, env=environment(Path(words[0])), capture_output=True, text=True
    )
    if finished.returncode not in statuses:
        said = (finished.stdout + finished.stderr)[-2000:]
        raise click.ClickException(f"{words} gave {finished.returncode}:\n{said}")
    return finished.stdout


def environment(program: Path) -> dict[str, str]:
    """The same for all: Python's defaults, one BLAS thread, and the program's folder on PATH."""
    inherited = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    return inherited | threads | {"PATH": f"{program.parent}:{os.environ['PATH']}"}

"""Installed from a wheel or a git URL, away from the checkout, it judges and starts a workspace."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from kit import ROOT, TIES_WRONG


def run(*command, status=0):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


def test_both_ways_of_installing():
    for name in ("grader", "problems", "solutions", "notebooks", "rounds"):
        shutil.copytree(ROOT / name, Path("source") / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, "source")
    git = ["git", "-C", "source", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(*git, *step)

    url = f"git+{Path('source').resolve().as_uri()}"
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", url)
    shutil.rmtree("source")
    (wheel,) = Path("dist").iterdir()
    tops = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"beamjudge"}

    run(sys.executable, "-m", "venv", "--without-pip", "env")
    python, command = Path("env/bin/python").absolute(), Path("env/bin/beamjudge").absolute()
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", wheel)
    run(python, "-c", "import ipykernel", status=1)

    run(command, "start")
    assert Path("callback_beam.ipynb").exists()
    # Learners have files with these names.
    for name in ("problems.py", "solutions.py", "random.py", "json.py"):
        Path(name).write_text("raise SystemExit('shadowed')")
    Path("tied_beam.py").write_text(TIES_WRONG)
    assert "ties-by-generation-order" in run(command, "check", "tied-beam", status=1)
    Path("tied_beam.py").write_text(run(command, "solution", "tied-beam"))
    assert "accepted" in run(command, "check", "tied-beam")
    assert "step-to-search" in run(command, "list")

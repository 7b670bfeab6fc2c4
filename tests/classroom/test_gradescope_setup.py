"""Which Python setup.sh chooses, on imitations of the base images and of apt."""

import os
import subprocess
import sys

import pytest

from classroom.kit import REPOSITORY

SETUP = REPOSITORY / "grader/beamjudge/classroom/gradescope/templates/setup.sh"
# Answers `-c` as that version would. Anything else means that it was chosen.
PYTHON = """#!{real}
import collections, sys
if sys.argv[1] != "-c":
    sys.exit("chose {version}")
Version = collections.namedtuple("Version", "major minor micro releaselevel")
sys.version_info = Version(*{version})
exec(sys.argv[2])
"""
# As on Ubuntu 22.04, there is no python3.12 until the archive has been added.
APT_GET = """#!/bin/sh
case "$*" in *python3.12-venv*) test -e added && cp offered usr/bin/python3.12;; esac
"""
OLD, CANDIDATE, RELEASED = (3, 10, 12, "final"), (3, 11, 0, "candidate"), (3, 12, 3, "final")


@pytest.mark.parametrize(
    ("installed", "offered", "said", "adds_archive"),
    [
        ({"python3": OLD, "python3.11": CANDIDATE}, RELEASED, f"chose {RELEASED}", True),
        ({"python3": RELEASED}, None, f"chose {RELEASED}", False),
        ({"python3": OLD}, (3, 12, 0, "beta"), "No released Python", True),
    ],
    ids=["22.04", "24.04", "nothing released"],
)
def test_only_a_released_python_is_used(tmp_path, installed, offered, said, adds_archive):
    pythons = {f"usr/bin/{name}": version for name, version in installed.items()}
    programs = {
        name: PYTHON.format(real=sys.executable, version=version)
        for name, version in (pythons | {"offered": offered}).items()
    }
    programs["usr/bin/apt-get"] = APT_GET
    programs["usr/bin/add-apt-repository"] = "#!/bin/sh\ntouch added\n"
    programs["setup.sh"] = SETUP.read_text().replace(" /usr/", f" {tmp_path}/usr/")
    (tmp_path / "usr/bin").mkdir(parents=True)
    for name, text in programs.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)

    done = subprocess.run(
        ["bash", "setup.sh"],
        cwd=tmp_path,
        env={"PATH": f"{tmp_path}/usr/bin:{os.defpath}", "AUTOGRADER_ROOT": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert said in done.stderr
    assert (tmp_path / "added").exists() == adds_archive

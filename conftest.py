"""Tests that need more than pip provides are left out where it is missing, but never in CI."""

import os
import shutil
from importlib.util import find_spec

# Tests run side by side, where the threads of torch only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")

MISSING = {}
if not (find_spec("torch") and find_spec("transformers")):
    MISSING["the `models` extra"] = ["tests/real_models", "notebooks/real_*"]
if not (shutil.which("npm") and shutil.which("chromium")):
    MISSING["Node and Chromium"] = ["tests/web"]
if not all(map(shutil.which, ("firefox-esr", "geckodriver", "WebKitWebDriver", "Xvfb"))):
    MISSING["Firefox ESR, WebKitGTK and their drivers"] = ["tests/web/test_other_browsers.py"]
if MISSING and os.environ.get("CI"):
    raise RuntimeError(f"CI runs every test, and needs {' and '.join(MISSING)}.")
# CI runs these apart from the rest.
if not os.environ.get("BEAMJUDGE_WINE"):
    MISSING["Windows Python, which .ci/windows sets up"] = ["tests/windows"]

collect_ignore_glob = [pattern for patterns in MISSING.values() for pattern in patterns]


def pytest_terminal_summary(terminalreporter):
    for tool, patterns in MISSING.items():
        terminalreporter.write_line(f"Left out for want of {tool}: {', '.join(patterns)}")

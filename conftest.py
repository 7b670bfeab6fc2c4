"""Which tests run. Those that need more than pip gives are left out without it, but not in CI."""

import gc
import os
import shutil
from fnmatch import fnmatch
from importlib.util import find_spec

# Tests run side by side, where the threads of torch only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# As the command line does. Each search for cycles would go through all of torch and the cases.
gc.set_threshold(100_000)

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

# The files that `pytest --quick` runs: a little of each layer, and nothing that waits.
QUICK = [
    "tests/test_*.py",
    "tests/classroom/test_outputs.py",
    "tests/engine/test_edits.py",
    "tests/engine/test_files.py",
    "tests/engine/test_live.py",
    "tests/engine/test_playing_rounds.py",
    "tests/engine/test_results.py",
    "tests/engine/test_several_mistakes.py",
    "tests/problems/test_core.py",
    "tests/problems/test_specs.py",
]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="One case of each quick test.")


def pytest_ignore_collect(collection_path, config):
    path = os.path.relpath(collection_path, config.rootpath).replace(os.sep, "/")
    is_slow = collection_path.is_file() and not any(fnmatch(path, each) for each in QUICK)
    return True if config.getoption("quick") and is_slow else None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        first_cases = {}
        for item in items:
            first_cases.setdefault(item.nodeid.partition("[")[0], item)
        items[:] = first_cases.values()


def pytest_terminal_summary(terminalreporter):
    for tool, patterns in MISSING.items():
        terminalreporter.write_line(f"Left out for want of {tool}: {', '.join(patterns)}")

"""Everything about running a submission that depends on the operating system.

Linux forks each run from a warm process. Elsewhere, forking after NumPy has loaded is unsafe or
impossible, so each run is a new interpreter. BEAMJUDGE_PORTABLE=1 selects that way on Linux too.
"""

import os
import sys

LINUX = sys.platform == "linux"

# What the judge can tell a fork server.
START, START_AHEAD, END, LOAD_NUMPY, EXPECT = b"s", b"a", b"e", b"n", b"x"

# All that a runner inherits: what Python and NumPy need in order to start.
_INHERITED: tuple[str, ...] = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
if sys.platform == "win32":
    # There, Python has no other way to find the user, the home folder and the processor.
    _INHERITED = ("SYSTEMROOT", "WINDIR", "USERNAME", "USERPROFILE", "PROCESSOR_ARCHITECTURE")
_FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def can_fork() -> bool:
    return LINUX and os.environ.get("BEAMJUDGE_PORTABLE") != "1"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def clean_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | _FIXED


def runner_command(entry: str, *arguments: str) -> list[str]:
    """Runs a function of `worker.startup` in a new interpreter that finds the same packages."""
    # The working folder is left out: a learner's `random.py` must not replace the real one.
    here = ("", os.getcwd())
    path = [folder for folder in sys.path if folder not in here and os.path.exists(folder)]
    engine = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    program = (
        # This very copy of the engine, even if the interpreter has another installed.
        f"import sys; sys.path.insert(0, {engine!a}); import beamjudge; del sys.path[0]; "
        f"sys.path += [p for p in {path!a} if p not in sys.path]; "
        f"from beamjudge.runner.worker.startup import {entry}; {entry}(*sys.argv[1:])"
    )
    return [sys.executable, "-P", "-c", program, *arguments]


def limit_memory(megabytes: int, for_good: bool = True) -> None:
    """Makes a large allocation fail at once, where the system can. The watchdog does the rest."""
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm", "rb") as status:
            in_use = int(status.read().split()[5]) * resource.getpagesize()
        limit = in_use + megabytes * 2**20
        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if ceiling != resource.RLIM_INFINITY:
            limit = min(limit, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit if for_good else ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

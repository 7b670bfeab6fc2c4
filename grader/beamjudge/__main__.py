"""The `beamjudge` command."""

import gc
import io
import os
import sys

# Cases are many small lists with no cycles among them, so looking for cycles often is a waste.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    is_a_check = sys.argv[1:2] == ["check"]
    _start_the_runner(sys.argv[1:])
    _set_up_streams()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from .cli.main import main as command_line

    try:
        command_line(prog_name="beamjudge")
    except SystemExit as stop:
        if is_a_check and isinstance(stop.code, int):
            _exit_at_once(stop.code)
        raise
    finally:
        # Spares the interpreter from collecting every case on its way out.
        gc.freeze()


def _start_the_runner(words: list[str]) -> None:
    """First of all, so that it gets ready while this process loads everything else."""
    from .runner.host import hosts

    if "check" in words:
        hosts.warm_up()
    elif (
        "grade" in words
        and sys.platform == "linux"
        and {"--unconfined", "--help"}.isdisjoint(words)
    ):
        # For the trial run that proves the confinement.
        hosts.warm_up((*hosts.FOR_CONFINED_GRADING, "numpy"))


def _set_up_streams() -> None:
    # On Windows, a pipe or a file would get a code page that lacks most characters.
    needs_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if needs_utf8 else None, errors="backslashreplace")


def _exit_at_once(status: int) -> None:
    """A check has nothing left to save, and taking the interpreter apart costs milliseconds."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


if __name__ == "__main__":
    main()

"""Running the programs that .ci/windows installed."""

import subprocess
from contextlib import contextmanager
from subprocess import PIPE, STDOUT
from threading import Timer

SCRIPTS = r"C:\my venv é\Scripts"


@contextmanager
def started(program, *args):
    line = ["wine", rf"{SCRIPTS}\{program}.exe", *map(str, args)]
    with subprocess.Popen(line, stdin=PIPE, stdout=PIPE, stderr=STDOUT, encoding="utf-8") as run:
        # If it hangs, this ends every program of this Wine, so that the pipe closes.
        deadline = Timer(300, subprocess.run, [["wineserver", "--kill"]])
        deadline.start()
        try:
            yield run
        finally:
            deadline.cancel()
            run.kill()


def output(program, *args, status=0, typed=""):
    """All that it prints, which must be UTF-8."""
    with started(program, *args) as run:
        printed, _ = run.communicate(typed)
    assert run.returncode == status, printed
    return printed


def beamjudge(*args, **options):
    return output("beamjudge", *args, **options)


def until(run, words):
    """What it prints, up to the line that has these words."""
    printed = ""
    while words not in (line := run.stdout.readline()):
        assert line, printed
        printed += line
    return printed + line

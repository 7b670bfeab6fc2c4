"""What the engine's tests share: running the command line, and a few solutions to vary."""

import json
import os
import re
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "beamjudge"]
FUZZ = settings(
    derandomize=True, deadline=None, max_examples=int(os.environ.get("BEAMJUDGE_FUZZ", 200))
)

# CI has it: see conftest.py.
HAS_TORCH = find_spec("torch") is not None
needs_torch = pytest.mark.skipif(not HAS_TORCH, reason="needs the `models` extra")

RIGHT = """\
def beam_search(start, trans, T, B):
    beam = sorted((-x, [v]) for v, x in enumerate(start))[:B]
    for _ in range(T - 1):
        pool = [(c - x, [*s, v]) for c, s in beam for v, x in enumerate(trans[s[-1]])]
        beam = sorted(pool)[:B]
    return beam[0][1], -beam[0][0]
"""
TIES_WRONG = RIGHT.replace("sorted(pool)", "sorted(pool, key=lambda pair: pair[0])")


def doing(*lines):
    """The right solution to tied-beam, with these lines first in its body."""
    head, _, body = RIGHT.partition("\n")
    return "\n".join([head, *(f"    {line}" for line in lines), body])


def notebook(*cells, **extras):
    code = [
        {"cell_type": "code", "source": c.splitlines(True), "outputs": [], **extras} for c in cells
    ]
    prose = {"cell_type": "markdown", "source": "def beam_search(): not code"}
    return json.dumps({"cells": [prose, *code], "metadata": {}, "nbformat": 4})


def beamjudge(*args, **options):
    command = [*COMMAND, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def strict_json(text):
    def refuse(word):
        raise AssertionError(f"{word} is not JSON")

    return json.loads(text, parse_constant=refuse)


def in_a_terminal(*args):
    import pexpect

    arguments = [*COMMAND[1:], *args]
    return pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=60, dimensions=(50, 100))


def say(terminal, line, then):
    terminal.expect("> ")
    terminal.sendline(line)
    # The terminal may break the line between any two words.
    terminal.expect(r"\s+".join(map(re.escape, then.split(" "))))


def interrupt(terminal):
    """Ctrl-C at a prompt. readline misses one that comes before it has begun to wait for a key."""
    time.sleep(0.5)
    terminal.sendintr()

"""Nothing that a file or notebook holds can crash the code that loads it."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from beamjudge.errors import Refusal
from beamjudge.judging.submissions import judge_submission
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.files import parse_submission
from kit import FUZZ, RIGHT, doing, notebook

SUITE = Suite(open_pack()["tied-beam"])


def verdict(name, data):
    """A fault of the loader would be raised from here."""
    try:
        code = parse_submission(name, data)
        return judge_submission(SUITE, code, InlineRunner, examples=True).report.verdict
    except Refusal as refusal:
        return refusal.verdict


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=8,
)
odd_cells = st.dictionaries(st.sampled_from(["cell_type", "source"]), st.just("code") | values)


@FUZZ
@given(st.lists(odd_cells) | values)
def test_json_of_any_shape_is_refused(cells):
    assert verdict("a.ipynb", json.dumps({"cells": cells}).encode()) == "invalid-submission"


@FUZZ
@given(st.sampled_from(["a.py", "a.ipynb"]), st.integers(0, 600), st.integers(0, 9), st.binary())
def test_a_damaged_file_gets_a_verdict(name, at, lost, junk):
    data = (notebook(RIGHT) if name == "a.ipynb" else RIGHT).encode()
    assert verdict(name, data[:at] + junk + data[at + lost :]) != "not-attempted"


PIECES = [
    *"%!?\\\n\r\0\f\ud800()[]{}'\",:.*@=#1x",
    *["    ", " = ", "if x:", "%%time", "%time ", "%%bash", "'''", "f'{", "lambda ", "await "],
    *["def x():", "class x:", "global x", "del x", "from x import *", "return", "yield", ":="],
    *["from __future__ import annotations", "try:", "except:", "match x:", "case _:", "type x"],
]


@FUZZ
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=3))
@example(["x = " + "+".join(["1"] * 900)])
@example(["x = " + "+".join(["1"] * 100_000)])
@example(["x = " + "[" * 150 + "]" * 150])
@example(["if x: pass\n" + "elif x: pass\n" * 600])
@example(["x = 0x" + "f" * 5000])
@example(["await x"])
def test_junk_cells_do_not_spoil_a_right_answer(cells):
    assert verdict("a.ipynb", notebook(*cells, RIGHT, *cells).encode()) == "accepted"


@pytest.mark.parametrize(
    "source",
    [
        doing("""f"{'\u00a0'.join([])}" """),
        doing("if T == 0: pass", *["elif T == 0: pass"] * 400),
        f"é = 'é'; \\\n  ONE = (1)  ;  # ;\n\f\n@(\nlambda f: f)\n{doing('T *= ONE')}",
        f"from math import*\n{doing('floor(T)')}".replace("\n", "\r"),
    ],
    ids=["unprintable in an f-string", "long elif", "odd layout", "old line ends"],
)
def test_whatever_python_runs_is_loaded(source):
    assert verdict("a.py", source.encode()) == "accepted"

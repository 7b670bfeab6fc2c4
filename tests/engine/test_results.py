"""The form of a result is free; its content is not."""

import math
import pickle
from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beamjudge.compare import agree, close
from beamjudge.render.data import report_json
from beamjudge.runner.inline import run_trusted
from beamjudge.runner.protocol.job import Task
from kit import RIGHT, needs_torch, strict_json

IMPORTS = "import numpy as np, collections, decimal, fractions\n"


def returning(expression):
    body = RIGHT.replace("return beam[0][1], -beam[0][0]", "s, x = beam[0][1], -beam[0][0]")
    return f"{IMPORTS}{body}    return {expression}\n"


@pytest.mark.parametrize(
    "expression",
    [
        "[tuple(s), x]",
        "iter(s), x",
        "np.array(s, np.int8), np.float64(x)",
        "np.array(s, float), np.array(x)",
        "np.array([np.array(s), np.longdouble(x)], object)",
        "[np.int64(t) for t in s], fractions.Fraction(x)",
        "collections.deque(s), decimal.Decimal(x)",
        "collections.namedtuple('R', 'a b')(s, x * (1 + 5e-13))",
    ],
)
def test_any_form_is_accepted(judged, expression):
    assert judged(returning(expression)).accepted


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("None", "Is a `return` missing?"),
        ("x, s", "result[0]"),
        ("s", "should have the form"),
        ("[s], x", "should be a whole number"),
        ("s, [x]", "should be a number"),
        ("s, x * (1 + 3e-12)", "The sequence is right"),
        ("s, float('nan')", "is nan; expected"),
        ("s, -10**400", "should be a number"),
        ("s, 10**5000", "too large"),
        ("[t + 1e-13 for t in s], x", "whole number"),
        ("[bool(t) for t in s], x", "whole number"),
        ("[t - 99 for t in s], x", "token outside"),
        ("s, complex(x)", "a complex object"),
        ("set(s), x", "a set object"),
        ("{'sequence': s}", "is {'sequence': "),
        ("type('Yes', (), {'__eq__': lambda *_: True})()", "a Yes object"),
        ("(s.append(s), s)", "contains itself"),
        ("__import__('functools').reduce(lambda a, _: [a], range(400), 0)", "form"),
        ("'\\x1b[2J\\ud800', x", "form"),
    ],
)
def test_anything_else_is_a_wrong_answer_that_can_be_shown(judged, expression, said):
    report = judged(returning(expression))
    assert report.verdict == "wrong-answer"
    assert said in report.message
    assert strict_json(report_json(report))["counterexample"]["arguments"].keys() >= {"T", "B"}
    assert (repr(report) + report._repr_html_()).encode()


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e300, 1e300), st.floats(-3e-12, 3e-12))
def test_the_tolerance_is_relative_with_no_floor(want, error):
    got = want * (1 + error)
    gap, size = abs(Fraction(got) - Fraction(want)), Fraction(max(abs(got), abs(want)))
    if size > 1e-290 and abs(gap / size * 10**12 - 1) > 1e-9:
        assert close(got, want) == (gap <= size / 10**12)
    assert close(want * 1e-300, 0.0) == (want * 1e-300 == 0)


def test_nan_and_infinities():
    assert not agree([math.nan], [float("nan")])
    assert not agree([math.nan], [math.nan])
    assert agree([-math.inf], [-math.inf])
    assert not agree(math.inf, -math.inf)
    assert not agree(-1e308, -math.inf)


def test_what_a_solution_prints_or_raises_stays_text(judged):
    markup = "<script>x</script>\\x1b[2J"
    report = judged(f"def beam_search(*a):\n    print('{markup}')\n    raise OSError('{markup}')\n")
    assert "<script>" not in report._repr_html_()
    assert "&lt;script&gt;" in report._repr_html_()
    assert "\x1b" not in repr(report)
    assert "printed\n    <script>x</script>\\x1b[2J" in repr(report)


def test_an_exception_shows_only_the_learners_lines(judged):
    report = judged(
        "import json\ndef beam_search(*a):\n    print('on', a[2])\n    json.loads('')\n"
    )
    shown = report.counterexample
    assert shown.traceback.split("\n")[:-1] == [
        "solution.py, line 4, in beam_search",
        "    json.loads('')",
    ]
    assert shown.printed == f"on {shown.arguments['T']}\n"


@needs_torch
def test_a_changed_tensor_is_reported_as_a_change_and_not_as_an_error():
    import torch

    task = Task("double", ("scores",), (0,), (), {}, seconds=1, megabytes=1)
    case = SimpleNamespace(pickled=pickle.dumps((torch.ones(2),)), metered=())
    outcome = run_trusted(lambda scores: scores.mul_(2), task, case)
    assert (outcome.error, outcome.changed) == (None, (0,))

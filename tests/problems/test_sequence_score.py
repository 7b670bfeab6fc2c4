"""`sequence-score` against the definition of softmax, worked to 50 digits."""

import math
from functools import cache

import mpmath
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack

ENTRY = open_pack()["sequence-score"]


@mpmath.workdps(50)
def precise_score(logits, tokens, prompt_len):
    """No shift and no sum of logs: these numbers neither overflow nor underflow."""
    exp = cache(mpmath.exp)
    probability = mpmath.mpf(1)
    for row, token in zip(logits[prompt_len - 1 :], tokens[prompt_len:]):
        probability *= exp(row[token]) / mpmath.fsum(map(exp, row))
    return float(mpmath.log(probability))


def test_hidden_answers_use_a_tenth_of_the_tolerance_at_most():
    for case in Suite(ENTRY).cases:
        assert math.isclose(case.expected, precise_score(*case.args), rel_tol=1e-13)


@st.composite
def inputs(draw):
    V, length = draw(st.integers(1, 5)), draw(st.integers(1, 6))
    logit = st.floats(-1000, 1000) | st.floats(-5, 5) | st.just(-math.inf)
    row = st.lists(logit, min_size=V, max_size=V).filter(lambda row: max(row) > -math.inf)
    logits = [draw(row) for _ in range(length)]
    tokens = [draw(st.integers(0, V - 1)) for _ in range(length)]
    return logits, tokens, draw(st.integers(1, max(length - 1, 1)))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(inputs())
def test_reference_is_accurate_on_every_fair_input(args):
    assume(ENTRY.problem.accepts(args))
    assert math.isclose(ENTRY.reference(*args), precise_score(*args), rel_tol=1e-12)


def test_a_score_too_near_zero_is_not_asked_for():
    args = [[0.0, -40.0], [0.0, 0.0]], [0, 0], 1
    assert ENTRY.reference(*args) == 0 > precise_score(*args)
    assert not ENTRY.problem.accepts(args)

"""Nothing that a submission's process sends can crash the judge or a view of its report."""

import pickle
from collections import deque, namedtuple
from decimal import Decimal
from fractions import Fraction
from functools import cache
from unittest.mock import Mock, patch

import msgpack
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from beamjudge.judging.submissions import judge_submission
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.render.data import report_json
from beamjudge.render.html import report_html
from beamjudge.render.text import report_text
from beamjudge.runner.host import hosts
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.runner.protocol import wire
from beamjudge.runner.protocol.plain import plain
from beamjudge.submission.code import Cell, Code
from kit import FUZZ, strict_json

CODE = Code("a.py", (Cell("a.py", "pass"),))

PACK = open_pack()
suite_of = cache(lambda problem: Suite(PACK[problem]))


def packed(*replies):
    return b"".join(msgpack.packb(each, unicode_errors="surrogatepass") for each in replies)


class Recording:
    """Stands for a worker that starts well, and then sends these bytes in pieces."""

    def __init__(self, data, piece):
        data = packed(["started", 0], ["ready"]) + data
        self.pieces = iter([data[at : at + piece] for at in range(0, len(data), piece)])

    def receive(self, timeout):
        return next(self.pieces, b"")

    def send(self, data=None):
        pass

    end = exit_status = send


def judged_from(problem, data, piece=1 << 16):
    host = Mock(start=lambda another_soon: Recording(data, piece))
    with patch.object(hosts, "take", return_value=host), patch.object(hosts, "give_back"):
        report = judge_submission(suite_of(problem), CODE, ProcessRunner, examples=True).report
    assert strict_json(report_json(report))["verdict"] == report.verdict
    assert problem in report_html(report)
    assert problem in report_text(report, colour=False)
    # It crosses to the main process of `grade`.
    assert pickle.loads(pickle.dumps(report)).verdict == report.verdict
    return report


atoms = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 3),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=3) | st.just("\ud800"),
    st.binary(max_size=2),
)
oddities = st.builds(msgpack.ExtType, st.integers(0, 2), st.binary(max_size=20)) | st.sampled_from(
    [msgpack.Timestamp(2**40), msgpack.ExtType(1, b"\x7f" * 1700), msgpack.ExtType(1, b"1" * 9000)]
)
values = st.recursive(
    atoms | oddities,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(atoms, inner, max_size=1),
    max_leaves=8,
)
lists = st.lists(values, max_size=2)
words = st.sampled_from(["OutOfTime", "MemoryError", "not-attempted", "accepted"]) | st.text()
replies = st.one_of(
    st.tuples(st.just("returned"), values, lists, words, st.lists(lists, max_size=2) | lists),
    st.tuples(st.just("raised"), words, words, words, words, lists),
    st.tuples(st.just("ask"), st.integers(-1, 2), lists),
    st.tuples(st.just("called"), st.lists(lists, max_size=2) | values),
    st.tuples(st.just("refused"), words | values, words, words),
    values,
)


@st.composite
def damaged(draw, value):
    """A right result with one part replaced, so that it often has the right form."""
    if type(value) is not list or not value or not draw(st.integers(0, 5)):
        return draw(values)
    at = draw(st.integers(0, len(value) - 1))
    return [*value[:at], draw(damaged(value[at])), *value[at + 1 :]]


@FUZZ
@given(st.sampled_from(PACK.ids), st.data(), st.lists(st.lists(values, max_size=2), max_size=2))
def test_a_nearly_right_result_gets_a_report(problem, data, calls):
    results = [data.draw(damaged(plain(case.expected))) for case in suite_of(problem).examples]
    sent = packed(["loaded"], *(["returned", result, [], "", calls] for result in results))
    assert judged_from(problem, sent).verdict in ("accepted", "wrong-answer")


@FUZZ
@given(
    st.sampled_from(["callback-beam", "early-stop", "batched-beam"]),
    st.booleans(),
    st.lists(replies.map(packed) | st.binary(max_size=8), max_size=4).map(b"".join),
    st.integers(1, 40),
)
@example("callback-beam", True, b"\x95\xa8returned" + b"\x91" * 1000 + b"\x00\x90\xa0\x90", 9)
@example("callback-beam", True, b"\xdd\xff\xff\xff\xff" * 1000, 9)
def test_any_bytes_get_a_report(problem, loads, data, piece):
    assert not judged_from(problem, packed(["loaded"]) * loads + data, piece).accepted


@pytest.mark.parametrize("piece", [1, 7, 1 << 16])
def test_right_replies_are_accepted_however_they_are_split(piece):
    results = (["returned", case.expected, [], "", []] for case in suite_of("tied-beam").examples)
    assert judged_from("tied-beam", packed(["loaded"], *results), piece).accepted


Pair = namedtuple("Pair", "first second")
numbers = st.integers(-5, 5)
results = st.recursive(
    atoms
    | st.integers(-(2**200), 2**200)
    | st.one_of(*(numbers.map(kind) for kind in (Fraction, Decimal, np.int32, np.longdouble)))
    | st.one_of(*(numbers.map(kind) for kind in (np.float64, np.bool_, np.str_, complex, range)))
    | st.lists(numbers, max_size=3).flatmap(lambda x: st.sampled_from([np.array(x), set(x), {}])),
    lambda inner: (
        st.builds(
            lambda kind, items: kind(items),
            st.sampled_from([list, tuple, deque]),
            st.lists(inner, max_size=3),
        )
        | st.builds(Pair, inner, inner)
    ),
)


@FUZZ
@given(results)
def test_a_result_is_the_same_from_another_process_as_in_this_one(result):
    assert repr(wire.unpack(wire.pack(["returned", result]))) == repr(plain(["returned", result]))

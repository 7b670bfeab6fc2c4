"""`kv-cache` against uncached attention in 40 digits, and its count of the work."""

from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge.judging.judge import judge
from beamjudge.judging.suite import Suite
from beamjudge.lesson import pitfall, reference
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner

SUITE = Suite(open_pack()["kv-cache"])
cached_decode = reference("kv-cache")


def uncached(project, prompt, steps):
    """One row alone, with everything computed again at each step."""
    text = list(prompt)
    for _ in range(steps):
        vectors = project(text, range(len(text)))
        queries, keys, values = (np.vectorize(Decimal, otypes=[object])(it) for it in vectors)
        with localcontext(prec=40):
            powers = np.tril(np.exp(queries @ keys.T / Decimal(keys.shape[1]).sqrt()))
            outputs = (powers @ values / powers.sum(axis=1, keepdims=True)).astype(float)
        text.append(outputs[-1].argmax())
    return text[len(prompt) :], outputs


def assert_each_row_is_as_alone(project, tokens, mask, steps):
    results = cached_decode(project, tokens, mask, steps)
    for row, flags, (new, outputs) in zip(tokens, mask, results, strict=True):
        right_new, right_outputs = uncached(project, row[flags == 1], steps)
        assert new == right_new
        # A hundred times closer than the judge asks, which leaves room for other orders of adding.
        np.testing.assert_allclose(outputs, right_outputs, rtol=1e-14)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_the_reference_is_uncached_attention_on_each_row_alone(rng):
    args = SUITE.problem.declared.draw(rng)
    assume(args.tokens.size * args.steps <= 100 and SUITE.problem.accepts(args))
    assert_each_row_is_as_alone(*args)


def test_the_extreme_cases_are_well_conditioned():
    for case in SUITE.cases:
        if case.group == "limits" and case.args.steps <= 3:
            assert_each_row_is_as_alone(*case.args)


@pytest.mark.parametrize("mistake", ["recomputes", "too-many-calls"])
def test_extra_work_fails_only_the_work_group(mistake):
    report = pitfall("kv-cache", mistake)
    assert [group.name for group in report.groups if not group.passed] == ["work"]


@pytest.mark.parametrize(("spare", "accepted"), [([1], True), ([2], False), ([1, 0], False)])
def test_one_column_in_one_call_is_spare_and_no_more(spare, accepted):
    def wasteful(project, tokens, mask, steps):
        for columns in spare:
            zeros = np.zeros((len(tokens), columns), int)
            project(zeros, zeros)
        return cached_decode(project, tokens, mask, steps)

    assert judge(SUITE, InlineRunner(wasteful)).accepted == accepted


@pytest.mark.parametrize("other", ["positions-count-padding", "returns-prompt", "returns-padding"])
def test_another_mistake_does_not_hide_the_extra_work(other):
    forms = {mistake.id: mistake.variants[0] for mistake in SUITE.entry.mistakes}
    both = SUITE.entry.wrong_solution(forms["recomputes"], forms[other])
    report = judge(SUITE, InlineRunner(both))
    assert {mistake.id for mistake in report.mistakes} == {"recomputes", other}
    assert report.score < pitfall("kv-cache", "recomputes").score


def test_a_report_has_the_weights_and_an_input_that_can_be_pasted():
    report = pitfall("kv-cache", "unmasks-padding-later")
    assert "< yours differs" in repr(report) and "◆ yours differs" in report._repr_html_()
    *setting, call = report.counterexample.reproduce.split("\n")
    scope = {"cached_decode": cached_decode}
    exec("\n".join(setting), scope)
    assert list(map(list, eval(call, scope))) == list(map(list, report.counterexample.expected))

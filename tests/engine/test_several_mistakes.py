"""A draft with several faults hears of each, and loses what each one costs."""

from functools import partial

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from beamjudge import check
from beamjudge.authoring.steps import as_change
from beamjudge.judging.judge import judge
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.render.data import report_data
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.files import read_submission
from kit import FUZZ, RIGHT, TIES_WRONG, doing, needs_torch
from trial import TRIALS

TORCH = """\
import torch

def beam_search(start, trans, T, B):
    start, trans = torch.tensor(start), torch.tensor(trans)
    beam = sorted((-x.item(), [v]) for v, x in enumerate(start))[:B]
    for _ in range(T - 1):
        pool = [(c - x, [*s, v]) for c, s in beam for v, x in enumerate(trans[s[-1]].tolist())]
        beam = sorted(pool)[:B]
    return torch.tensor(beam[0][1]), -beam[0][0]
"""


def ids(report):
    return [mistake.id for mistake in report.mistakes]


def test_the_logic_beneath_a_slip_of_form_is_judged(judged):
    report = judged(TIES_WRONG.replace("-beam[0][0]", "beam[0][0]"))
    assert ids(report) == ["ties-by-generation-order", "negated-score"]
    assert report.score == 0.65
    text = " ".join(repr(report).split())
    assert "1 − 0.25 for ties-by-generation-order − 0.1 for negated-score = 0.65" in text
    assert text.index("Likely mistake") < text.index("Also likely (negated-score)")
    assert "<details" in report._repr_html_()
    data = report_data(report)
    assert data["mistake"] == data["mistakes"][0]
    assert [each["cost"] for each in data["mistakes"]] == [0.25, 0.1]
    ties, form = (each.counterexample for each in report.mistakes)
    assert ties.got[0] != ties.expected[0] and form.got[0] == form.expected[0]


def test_a_fault_without_a_name_still_costs_its_groups(judged):
    report = judged(
        doing("start = [x * (1 + (len(start) == 20) / 3) for x in start]").replace(
            "-beam[0][0]", "beam[0][0]"
        )
    )
    assert ids(report) == ["negated-score"]
    assert 0 < report.score < 0.9
    assert "the limits group" in [each.reason for each in report.deductions]


@needs_torch
def test_float32_alone_costs_little_and_is_told_the_fix(judged):
    report = judged(TORCH)
    assert (ids(report), report.score) == (["loses-precision"], 0.9)
    fix = "torch.set_default_dtype(torch.float64)"
    assert fix in report.mistake.explanation
    assert judged(TORCH.replace("\n", f"\n{fix}\n", 1)).accepted


@needs_torch
def test_float32_hides_no_other_fault_in_a_file_or_a_cell(judged):
    source = TORCH.replace("sorted(pool)", "sorted(pool, key=lambda pair: pair[0])")
    scope = {"__name__": "__main__"}
    exec(source, scope)
    for report in (judged(source), check("tied-beam", scope["beam_search"])):
        assert ids(report) == ["ties-by-generation-order", "loses-precision"]
        assert report.score == 0.65


@pytest.mark.parametrize(
    "body",
    [
        "return [0] * T, 0.0",
        "return [0] * T, start[0]",
        "raise IndexError",
        "raise ValueError",
        "return None",
        "return [], float('nan')",
        "start.clear(); return [0] * T, -1.0",
    ],
)
def test_nonsense_scores_little(judged, body):
    assert judged(f"def beam_search(start, trans, T, B):\n    T += 0\n    {body}\n").score <= 0.2


def test_a_generator_is_the_list_of_what_it_yields(judged):
    assert judged(RIGHT.replace("return beam[0][1],", "yield iter(beam[0][1])\n    yield")).accepted
    report = judged(RIGHT.replace("return beam[0][1],", "yield 1 / 0\n    yield"))
    assert "ZeroDivisionError" in report.message


def test_a_failed_group_says_what_it_tests_and_yours_comes_first(judged):
    text = repr(judged(TIES_WRONG))
    assert "ties tests rule 4" in text
    assert text.index("\n  yours ") < text.index("\n  expected ")


def test_a_changed_argument_shows_the_change(judged):
    reference = open_pack()["callback-beam"].reference_path.read_text()
    source = f"{reference}\nright = beam_search\ndef beam_search(input_seq, *rest):\n"
    source += "    result = right(input_seq, *rest)\n    input_seq.append(77)\n    return result"
    report = judged(source, problem="callback-beam")
    before = report.counterexample.arguments["input_seq"]
    assert f"changed to {[*before, 77]}. It should still be {before}." in report.message


SUITE = Suite(open_pack()["speculative-decoding"])
VARIANTS = [(mistake, mistake.variants[0]) for mistake in SUITE.entry.mistakes]


@settings(FUZZ, max_examples=25)
@given(st.lists(st.integers(0, len(VARIANTS) - 1), min_size=2, max_size=2, unique=True))
def test_of_two_known_mistakes_one_at_least_is_named_and_none_falsely(indices):
    (first, one), (second, other) = (VARIANTS[index] for index in sorted(indices))
    assume(not as_change(one).clashes_with(as_change(other)))
    report = judge(SUITE, InlineRunner(SUITE.entry.wrong_solution(one, other)))
    # Two mistakes can add up to exactly a third, which is then the smaller explanation.
    is_wholly_explained = all(group.passed or group.explained for group in report.groups)
    assert report.mistakes and (set(ids(report)) <= {first.id, second.id} or is_wholly_explained)


@pytest.mark.parametrize("seed", range(10, 20))
def test_a_mistake_is_found_on_cases_where_it_shows_only_beside_another(seed):
    (path,) = (TRIALS / "tied-beam" / "wrong").glob("transposed-trans+ties-by-generation-order*")
    report = judge(Suite(open_pack()["tied-beam"], seed), InlineRunner(read_submission(path)))
    assert (ids(report), report.score) == (["transposed-trans", "ties-by-generation-order"], 0.5)


def test_a_slip_in_a_construction_does_not_hide_the_fault_in_its_idea(judged):
    source = """\
import math

def logs(weights):
    return [math.log(weight / sum(weights)) if weight else -math.inf for weight in weights]

def greedy_trap(V, T, B):
    start = logs([1.1] * (B - 1) + [1] + [0] * (V - B))
    trans = [logs([a != B - 1 or b == a for b in range(V)]) for a in range(V)]
"""
    report = judged(f"{source}    return [*start, -math.inf], trans", problem="greedy-trap")
    assert (ids(report), report.score) == (["wrong-size", "width-off-by-one"], 0.5)
    # A slip is named even where nothing else can be said, but then it earns no marks.
    report = judged(f"{source}    return start + [-math.inf] * 3, trans", problem="greedy-trap")
    assert (ids(report), report.score) == (["wrong-size"], 0)


def test_a_corner_where_a_mistake_ends_another_way_costs_nothing_more():
    suite = Suite(open_pack()["tied-beam"])
    right = suite.entry.reference
    inputs = [tuple(case.args) for case in suite.cases]
    spoiled = [args for args in inputs if right(*args[:3], args[3] + 1) != right(*args)]

    def too_wide(*args, crashes_on):
        if args == crashes_on:
            raise IndexError
        return right(*args[:3], args[3] + 1)

    report = judge(suite, InlineRunner(partial(too_wide, crashes_on=spoiled[-1])))
    assert (ids(report), report.score) == (["width-off-by-one"], 0.75)
    # A crash where the extra slot changes nothing is another fault.
    unspoiled = [args for args in inputs if args not in spoiled]
    assert judge(suite, InlineRunner(partial(too_wide, crashes_on=unspoiled[50]))).score < 0.75

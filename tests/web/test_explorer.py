"""The explorer: in the browser on one problem, and its Python on all of them."""

from dataclasses import replace
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from beamjudge.judging.suite import Suite
from beamjudge.pack import Entry, open_pack
from beamjudge.web.browser.controls import BadEdit, fields
from beamjudge.web.browser.explorer import Explorer
from beamjudge.web.browser.scenes import form_html, search_frames

TRACED = [entry.id for entry in open_pack().in_order() if entry.problem.trace]
TIED = Explorer(Suite(open_pack()["tied-beam"]))
# Greedy takes token 0 and ends on -2.5; [1,1] scores -1.25.
TRAP = {"start[0]": -0.5, "start[1]": -1, "trans[0][0]": -2, "trans[0][1]": -3, "T": 2}
TRAP |= {"trans[1][0]": -3, "trans[1][1]": -0.25}


def test_the_best_path_is_pruned_until_the_beam_is_wider(visitor):
    view = visitor.open("tied-beam/explore").view
    expect(view.locator(".story")).to_contain_text("The best path is lost")

    view.get_by_label("Start from").select_option(label="Example 1 of the spec")
    expect(view.get_by_label("start[0]")).to_have_value("-0.1")
    for name, value in TRAP.items():
        view.get_by_label(name, exact=True).fill(str(value))
    expect(view.locator(".ending")).to_have_text(
        "The search ends with [0,0] (−2.5). With nothing pruned, it ends with [1,1] (−1.25)."
    )
    visitor.click("Back")
    expect(view.locator(".story")).to_contain_text("Step 1 of 2")
    expect(view.locator(".ranking .pruned")).to_contain_text("[1] ◆")
    expect(view.locator("svg")).not_to_contain_text("step 2")
    visitor.click("Play")
    expect(view.locator("svg")).to_contain_text("step 2")

    view.get_by_label("Beam width").press("ArrowRight")
    expect(view.locator(".ending")).to_contain_text("ends with [1,1] (−1.25). With nothing pruned")
    expect(view.locator(".story")).not_to_contain_text("is lost")

    for name, text, complaint in [("start[0]", "<b>", "a number"), ("T", "9999999", "1 to 8")]:
        field = view.get_by_label(name, exact=True)
        field.fill(text)
        expect(view.locator("form").get_by_role("alert")).to_contain_text(complaint)
        expect(field).to_have_attribute("aria-invalid", "true")
        field.fill(str(TRAP[name]))
        expect(view.get_by_role("alert")).to_be_hidden()
        expect(view.locator("[aria-invalid=true]")).to_have_count(0)


@pytest.mark.parametrize("problem", TRACED)
def test_every_preset_of_every_problem_can_be_edited_and_drawn(problem):
    explorer = Explorer(Suite(open_pack()[problem]))
    # In diverse-beam a wider beam also changes the scores, so it has no best path to lose.
    widths = set() if problem == "diverse-beam" else {"B", "beam_size"} & set(explorer.kinds)
    assert widths == (set() if explorer.width is None else {[*explorer.kinds][explorer.width]})
    for number, (_, args) in enumerate(explorer.presets):
        shown = fields(explorer.kinds, args)
        assert form_html(explorer, number).count(" name=") == len(shown)
        # The space makes each text count as edited, so that it is really read back.
        retyped = explorer.read(number, {f.name: f"{f.text} " for f in shown})
        search = explorer.search(retyped)
        assert search.tree == explorer.search(args).tree
        assert len(search_frames(search)) == max(len(search.tree.steps()), 1)


@pytest.mark.parametrize("problem", ["tied-beam", "callback-beam"])
def test_the_first_preset_loses_a_better_path_that_a_wider_beam_finds(problem):
    entry = open_pack()[problem]
    explorer = Explorer(Suite(entry))
    args = list(explorer.presets[0].args)
    marked = explorer.search(tuple(args)).tree.marked
    assert tuple(entry.reference(*args)[0]) != marked
    args[explorer.width] = 1000
    assert tuple(entry.reference(*args)[0]) == marked


eighths = st.lists(st.integers(-24, 0).map(lambda n: n / 8), min_size=3, max_size=3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(eighths, st.lists(eighths, min_size=3, max_size=3), st.integers(1, 4), st.integers(1, 3))
def test_the_path_called_best_is_the_best_of_all(start, trans, length, width):
    def score(path):
        return start[path[0]] + sum(trans[a][b] for a, b in pairwise(path))

    search = TIED.search((start, trans, length, width))
    best = max(product(range(3), repeat=length), key=score)
    assert search.exhaustive
    assert (search.tree.marked or search.tree.winner) == best
    assert (search.casualty is None) == (search.tree.winner == best)


@pytest.mark.parametrize(
    "texts",
    [
        {"T": "2.5"},
        {"T": ""},
        {"T": "9"},
        {"start[0]": "nan"},
        {"start[0]": "1"},
        {"B": "9" * 9999},
    ],
)
def test_a_bad_field_is_named(texts):
    with pytest.raises(BadEdit) as complaint:
        TIED.read(0, texts)
    assert str(complaint.value).startswith(f"{next(iter(texts))} must be")
    assert complaint.value.names == list(texts)


@pytest.mark.parametrize(
    ("problem", "texts", "said", "marked"),
    [
        ("callback-beam", {"input_seq": "[0, 99]"}, "input_seq[1] must be a token", 1),
        ("callback-beam", {"next_token_fn.otherwise[0]": "0.987"}, "must sum to 1", 3),
        ("batched-beam", {"tokens": "[0.5]"}, "tokens must be an array of int", 1),
        ("batched-beam", {"cache": "[[1], [1, 2]]"}, "rows have one length", 1),
        ("viterbi", {"T": "3000"}, "too large to draw", 0),
    ],
)
def test_values_that_cannot_be_searched_are_refused_before_the_search(problem, texts, said, marked):
    with pytest.raises(BadEdit) as complaint:
        Explorer(Suite(open_pack()[problem])).read(-1, texts)
    assert said in str(complaint.value)
    assert len(complaint.value.names) == marked


def test_without_declared_inputs_each_argument_is_a_python_value():
    entry = Entry(open_pack(), "tied-beam")
    entry.problem = replace(entry.problem, inputs={}, size=lambda start, *rest: len(start))
    explorer = Explorer(Suite(entry))
    assert form_html(explorer, 0).count("<input") == 4
    texts = {"start": "[-2, -1]", "trans": "[[-1, -1], [-1, -3]]", "T": "2", "B": "1"}
    assert explorer.search(explorer.read(0, texts)).tree.winner == (1, 0)

"""The explorer: in the browser on one problem, and its Python on all of them."""

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.web.browser.controls import BadEdit, edited, fields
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

    for name, text, complaint in [("start[0]", "<b>", "a number"), ("T", "9999999", "too large")]:
        view.get_by_label(name, exact=True).fill(text)
        expect(view.get_by_role("alert")).to_contain_text(complaint)
        view.get_by_label(name, exact=True).fill(str(TRAP[name]))
        expect(view.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("problem", TRACED)
def test_every_preset_of_every_problem_can_be_edited_and_drawn(problem):
    explorer = Explorer(Suite(open_pack()[problem]))
    # In diverse-beam a wider beam also changes the scores, so it has no best path to lose.
    widths = set() if problem == "diverse-beam" else {"B", "beam_size"} & set(explorer.parameters)
    assert widths == (set() if explorer.width is None else {explorer.parameters[explorer.width]})
    for number, (_, args) in enumerate(explorer.presets):
        shown = fields(explorer.parameters, args)
        assert form_html(explorer, number).count("<input") == len(shown)
        # The space makes each text count as edited, so that it is really read back.
        retyped = edited(explorer.parameters, args, {f.name: f"{f.text} " for f in shown})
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


@pytest.mark.parametrize("texts", [{"T": "2.5"}, {"T": ""}, {"start[0]": "nan"}, {"B": "9" * 9999}])
def test_a_field_that_does_not_read_is_named(texts):
    with pytest.raises(BadEdit) as complaint:
        edited(TIED.parameters, TIED.presets[0].args, texts)
    assert str(complaint.value).startswith(f"{next(iter(texts))} must be")

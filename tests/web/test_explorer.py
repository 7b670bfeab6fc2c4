"""The explorer: in the browser against each spec, and its Python on odd values."""

import doctest
import math
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from beamjudge.compare import agree
from beamjudge.judging.suite import Suite
from beamjudge.pack import Entry, open_pack
from beamjudge.runner.protocol.plain import plain
from beamjudge.web.browser.controls import BadEdit, fields
from beamjudge.web.browser.explorer import Explorer
from beamjudge.web.browser.scenes import form_html, search_frames

EXPLORED = [entry.id for entry in open_pack().in_order() if entry.problem.has_explorer]
# The fields of the others are not their function's arguments, and they have tests of their own.
WITH_EXAMPLES = [id for id in EXPLORED if not open_pack()[id].problem.exploration.outcome]
EXAMPLE = "Example 1 of the spec"
ODD_TEXTS = [
    "0",
    "-1",
    "5",
    "50",
    "1e999",
    "-1e999",
    "9" * 30,
    "",
    "[]",
    "[[]]",
    "[5]",
    "'a'",
    "None",
]
# Greedy takes token 0 and ends on -2.5; [1,1] scores -1.25.
TRAP = {"start[0]": -0.5, "start[1]": -1, "trans[0][0]": -2, "trans[0][1]": -3, "T": 2}
TRAP |= {"trans[1][0]": -3, "trans[1][1]": -0.25}


@cache
def explorer_of(problem):
    return Explorer(Suite(open_pack()[problem]))


def settled(view):
    expect(view.locator(".frame")).to_have_attribute("aria-busy", "false")
    return view


def choose(view, preset):
    settled(view).get_by_label("Start from").select_option(label=preset)
    return settled(view)


def edit(view, values):
    for name, value in values.items():
        view.get_by_label(name, exact=name != "Beam width").first.fill(str(value))
    settled(view)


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


@pytest.mark.parametrize("problem", WITH_EXAMPLES)
def test_each_explorer_states_the_results_in_its_spec(visitor, problem):
    view = visitor.open(f"{problem}/explore").view
    entry = open_pack()[problem]
    spec = doctest.DocTestParser().get_examples(entry.text(entry.spec_path).replace("```", ""))
    stated = [plain(eval(line.want, {"inf": math.inf})) for line in spec if line.want]
    assert stated
    for number, result in enumerate(stated, start=1):
        choose(view, f"Example {number} of the spec")
        assert agree(eval(view.locator(".outcome code").text_content(), {"inf": math.inf}), result)


def test_each_group_and_each_item_has_its_own_tree_and_winner(visitor):
    view = choose(visitor.open("diverse-beam/explore").view, "Example 1 of the spec")
    expect(view.locator("figcaption")).to_have_text(["group 0", "group 1"])
    expect(view.locator(".ending")).to_contain_text(["[1,0,0,2] (−1.022)", "[1,1,1,2] (−1.833)"])
    expect(view.locator("figure").last).to_contain_text("penalty 0.5")

    choose(visitor.open("batched-beam/explore").view, "A beam loses the best path")
    expect(view.locator(".story").first).to_contain_text("The best path is lost")
    choose(view, "Example 1 of the spec")
    expect(view.locator("figcaption")).to_have_text(["item 0", "item 1"])
    expect(view.locator(".ending")).to_contain_text(["[1,2] (−1.309)", "[2] (−0.5108)"])
    expect(view.locator("form")).not_to_contain_text(re.compile("salt|holes"))


def test_a_result_is_stated_with_the_score_that_ranks_it(visitor):
    view = visitor.open("length-penalty/explore").view
    expect(view.get_by_label("alpha")).not_to_have_value("0.0")
    choose(view, "Example 1 of the spec")
    expect(view.locator(".ending")).to_contain_text("[1,0,0,2] (−0.4594)")
    expect(view.locator(".ranking")).to_contain_text("−1.378 (score -0.4594)")

    choose(visitor.open("line-completion/explore").view, "Example 1 of the spec")
    edit(view, {"Beam width": 1})
    expect(view.locator(".ending")).to_have_text(
        "The search ends with 'se E()' (0.72). With nothing pruned, it ends with 'se' (0.75)."
    )
    expect(view.locator("figure")).to_contain_text("leads to the best")


def test_the_grid_has_rows_and_a_result_when_nothing_finishes(visitor):
    view = choose(visitor.open("grid-beam/explore").view, "Example 3 of the spec")
    expect(view.locator(".outcome code")).to_have_text("[[], -inf]")
    expect(view.locator(".ending")).to_contain_text("no finished sequence")
    edit(view, {"max_token": 5})
    expect(view.locator(".ranking")).to_contain_text(re.compile("row 3.*row 2.*row 1", re.S))
    # [0,1] is kept in this row too, but with the other phrase placed.
    expect(view.locator(".story .lost")).to_contain_text(
        "At step 2, [0,1] with placed [1, 0] loses its slot to the same sequence with placed [0, 1]"
    )
    expect(view.locator(".ending")).to_contain_text("which scores the same")


def test_ctc_shows_what_adds_up_and_a_trap_can_be_undone(visitor):
    view = choose(visitor.open("ctc-beam/explore").view, "Example 1 of the spec")
    expect(view.locator("figure")).to_contain_text("0.24 + 0.24 + 0.16")

    expect(visitor.open("greedy-trap/explore").view.locator(".outcome")).to_have_text(
        "This is a trap. The beam ends with [0, 0], at probability 0.3. "
        "The best is [1, 1], at 0.36."
    )
    edit(view, {"trans[1][0]": 0.5, "trans[1][1]": 0.5})
    expect(view.locator(".outcome")).to_contain_text("This is not a trap")


def test_a_tie_that_rounding_breaks_is_explained(visitor):
    view = choose(visitor.open("tied-beam/explore").view, "Example 2 of the spec")
    expect(view.locator(".tie").first).to_contain_text("[0,0] and [0,1] tie exactly")
    edit(view, {"start[0]": -0.1, "trans[0][0]": -0.2, "start[1]": -0.3, "trans[1][0]": 0})
    expect(view.locator(".tie")).to_contain_text("-0.3 and -0.30000000000000004")


def test_edits_are_in_the_address_and_a_phone_keeps_the_picture_in_view(visitor, newcomer):
    view = choose(visitor.open("callback-beam/explore").view, "Example 1 of the spec")
    edit(view, {"input_seq": "[0, 1]", "max_token": 3, "Beam width": 3})
    outcome = view.locator(".outcome").text_content()
    newcomer.page.set_viewport_size({"width": 360, "height": 640})
    newcomer.page.goto(visitor.page.url)
    expect(newcomer.view.locator(".outcome")).to_have_text(outcome)
    expect(newcomer.view.get_by_label("Beam width")).to_have_value("3")

    field = newcomer.view.locator(".numbers input").last
    field.fill("50")
    expect(newcomer.view.locator("form").get_by_role("alert")).to_contain_text("must be")
    expect(field).to_be_in_viewport()
    expect(newcomer.view.locator(".picture")).to_be_in_viewport(ratio=1)
    expect(newcomer.view.locator(".frame")).to_have_class(re.compile("stale"))


@pytest.mark.parametrize("problem", EXPLORED)
def test_every_preset_of_every_problem_can_be_edited_and_drawn(problem):
    explorer = explorer_of(problem)
    for name, args in explorer.presets.items():
        shown = fields(explorer.kinds, args)
        assert form_html(explorer, name).count(" name=") == len(shown)
        # The space makes each text count as edited, so that it is really read back.
        retyped = explorer.read(name, {f.name: f"{f.text} " for f in shown})
        searches = explorer.searches(retyped)
        assert searches == explorer.searches(args)
        assert name.startswith("Example") or explorer.outcome(args).allowed
        steps = max(len(search.tree.steps()) for search in searches)
        assert len(search_frames(explorer, retyped)) == max(steps, 1)


@pytest.mark.parametrize("problem", EXPLORED)
def test_any_text_in_any_field_gives_a_search_or_marks_a_field(problem):
    explorer = explorer_of(problem)
    name, args = [*explorer.presets.items()][-1]
    shown = fields(explorer.kinds, args)
    # One entry of a table stands for the others.
    for field in {field.place[0]: field for field in shown}.values():
        for text in ODD_TEXTS:
            try:
                frames = search_frames(explorer, explorer.read(name, {field.name: text}))
            except BadEdit as bad:
                assert bad.names, (field.name, text)
            else:
                assert not re.search(r"\bnan\b", frames[-1]), (field.name, text)


@pytest.mark.parametrize("problem", ["tied-beam", "callback-beam"])
def test_the_first_preset_loses_a_better_path_that_a_wider_beam_finds(problem):
    entry, explorer = open_pack()[problem], explorer_of(problem)
    args = list(explorer.presets["A beam loses the best path"])
    (search,) = explorer.searches(tuple(args))
    assert tuple(entry.reference(*args)[0]) != search.wide.winner
    args[explorer.width] = 1000
    assert tuple(entry.reference(*args)[0]) == search.wide.winner
    assert search.wide.wins(search.tree.marked)


eighths = st.lists(st.integers(-24, 0).map(lambda n: n / 8), min_size=3, max_size=3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(eighths, st.lists(eighths, min_size=3, max_size=3), st.integers(1, 4), st.integers(1, 3))
def test_the_path_called_best_is_the_best_of_all(start, trans, length, width):
    def score(path):
        return start[path[0]] + sum(trans[a][b] for a, b in pairwise(path))

    (search,) = explorer_of("tied-beam").searches((start, trans, length, width))
    best = max(product(range(3), repeat=length), key=score)
    assert search.exhaustive
    assert search.wide.winner == best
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
        explorer_of("tied-beam").read(EXAMPLE, texts)
    assert str(complaint.value).startswith(f"{next(iter(texts))} must be")
    assert complaint.value.names == list(texts)


@pytest.mark.parametrize(
    ("problem", "texts", "said", "marked"),
    [
        ("callback-beam", {"input_seq": "[0, 99]"}, "input_seq[1] must be a token", 1),
        ("callback-beam", {"next_token_fn.otherwise[0]": "0.987"}, "must sum to 1", 3),
        ("batched-beam", {"tokens": "[0.5]"}, "tokens must be an array of int", 1),
        ("batched-beam", {"cache": "[[1], [1, 2]]"}, "rows have one length", 1),
        ("viterbi", {"T": "3000"}, "too large to draw", 1),
        ("callback-beam", {"input_seq": "5"}, "input_seq must be a list", 1),
        ("callback-beam", {"beam_size": "0"}, "beam_size must be a whole number from 1", 1),
        ("diverse-beam", {"num_groups": "0"}, "num_groups must be a whole number from 1", 1),
        ("tied-beam", {"T": "0"}, "T must be a whole number from 1", 1),
        ("ctc-beam", {"probs[0][0]": "50"}, "probs[0][0] must be", 1),
    ],
)
def test_values_that_cannot_be_searched_are_refused_before_the_search(problem, texts, said, marked):
    with pytest.raises(BadEdit) as complaint:
        explorer_of(problem).read(EXAMPLE, texts)
    assert said in str(complaint.value)
    assert len(complaint.value.names) == marked


def test_without_declared_inputs_each_argument_is_a_python_value():
    entry = Entry(open_pack(), "tied-beam")
    entry.problem = replace(entry.problem, inputs={}, size=lambda start, *rest: len(start))
    explorer = Explorer(Suite(entry))
    assert form_html(explorer, EXAMPLE).count("<input") == 4
    texts = {"start": "[-2, -1]", "trans": "[[-1, -1], [-1, -3]]", "T": "2", "B": "1"}
    assert explorer.searches(explorer.read(EXAMPLE, texts))[0].tree.winner == (1, 0)

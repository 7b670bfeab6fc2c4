"""The problem page, from the first look to the follow-up questions."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from beamjudge.pack import open_pack
from kit import RIGHT, TIES_WRONG, beamjudge, doing
from web.visitor import Visitor, hosting

TIED = open_pack()["tied-beam"]
MARKUP = "<img src=x onerror=\"document.title='run'\"><b id=injected>bold</b></pre>"


def test_a_problem_is_solved_and_everything_survives_a_reload(newcomer, tmp_path):
    page, view = newcomer.open().page, newcomer.view
    rows = page.locator("[data-problem]")
    in_order = [entry.id for entry in open_pack().in_order()]
    assert rows.evaluate_all("rows => rows.map(row => row.dataset.problem)") == in_order
    row = page.locator('[data-problem="tied-beam"]')
    expect(row).to_contain_text(f"{TIED.about.difficulty}{TIED.about.minutes} min")
    expect(view).to_contain_text("for practice, not for exams")

    row.get_by_role("link", name=TIED.about.title, exact=True).click()
    newcomer.click("Submit")
    assert newcomer.verdict().verdict == "not-attempted"
    assert newcomer.run(TIES_WRONG).verdict == "accepted"
    expect(view.locator(".question").first).to_be_hidden()
    partial = newcomer.submit(TIES_WRONG).score
    newcomer.open()
    expect(row).to_contain_text(f"best {partial:.0%}")

    newcomer.open("tied-beam")
    assert newcomer.submit(RIGHT) == ("accepted", 1, "")
    expect(view.locator(".question")).to_have_count(len(TIED.about.questions))
    expect(view.locator(".question").first).to_be_visible()
    # A later failure takes nothing away.
    newcomer.submit(TIES_WRONG)
    draft = f"# naïve ✓ {MARKUP}\n{RIGHT}"
    newcomer.write(draft)

    page.reload()
    with page.expect_download() as download:
        newcomer.click("Download")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert (file.name, file.read_text("utf-8")) == ("tied_beam.py", draft)
    assert beamjudge("check", "tied-beam", cwd=tmp_path).returncode == 0
    newcomer.open()
    expect(row.locator(".standing")).to_have_text("solved")
    expect(view).to_contain_text(f"1 of {len(in_order)} solved")
    expect(view.get_by_role("link", name="Continue")).to_have_attribute("href", "#/greedy-trap")
    assert not newcomer.errors


def test_a_mistake_is_named_drawn_and_linked_to_its_lesson(visitor):
    visitor.open("tied-beam")
    assert visitor.submit(TIES_WRONG).mistake == "ties-by-generation-order"
    mistake = next(m for m in TIED.mistakes if m.id == "ties-by-generation-order")
    expect(visitor.output).to_contain_text(mistake.explanation)
    expect(visitor.output).to_contain_text("beam_search(start, trans, T, B)")
    expect(visitor.output.locator("svg")).to_contain_text("yours")
    visitor.output.get_by_role("link", name="in the lesson").click()
    heading = visitor.view.get_by_role("heading", name=mistake.section, exact=True)
    expect(heading).to_be_focused()
    expect(heading).to_be_in_viewport()


@pytest.mark.parametrize(
    ("line", "place"),
    [
        (f"print({MARKUP!r})", ".console"),
        (f"raise ValueError({MARKUP!r})", ".report"),
        (f"raise type({MARKUP!r}, (Exception,), {{}})", ".report"),
        (f"return {MARKUP!r}", ".report"),
        (MARKUP, ".report"),
    ],
    ids=["printed", "raised", "named", "returned", "syntax"],
)
def test_markup_from_the_code_stays_text(visitor, line, place):
    visitor.open("tied-beam")
    visitor.run(doing(line))
    expect(visitor.output.locator(place)).to_contain_text("<img src=x onerror=")
    visitor.submit(doing(line))
    expect(visitor.output.locator("img, #injected")).to_have_count(0)
    assert visitor.page.title() != "run"


def test_beside_results_the_editor_grows_with_the_code_and_then_scrolls(visitor):
    visitor.open("tied-beam").run(RIGHT)
    frame, last_line = visitor.view.locator(".editor"), visitor.editor.locator(".cm-line").last
    short = frame.bounding_box()["height"]
    visitor.run(doing(*["pass"] * 40))
    assert frame.bounding_box()["height"] > 1.5 * short
    expect(last_line).to_be_in_viewport()
    expect(visitor.output.get_by_text("Example 1")).to_be_in_viewport()


def test_an_error_shows_the_learners_lines_and_no_others(visitor):
    visitor.open("tied-beam")
    assert visitor.run(doing("import json", "json.loads('')")).verdict == "runtime-error"
    text = visitor.output.inner_text()
    assert "tied_beam.py, line 3" in text
    assert "decoder.py" not in text and "call.py" not in text
    marked = visitor.editor.locator(".cm-faulty")
    expect(marked).to_have_text("json.loads('')")
    visitor.run(doing(*["pass"] * 3, "1 +", *["pass"] * 60))
    expect(marked).to_have_text("1 +")
    expect(marked).to_be_in_viewport()
    visitor.page.keyboard.type("#")
    expect(marked).to_have_count(0)


def test_a_verdict_is_out_of_date_once_the_code_changes(visitor):
    warning = visitor.open("tied-beam").view.get_by_text("out of date")
    visitor.submit(RIGHT)
    expect(warning).to_be_hidden()
    visitor.page.keyboard.type("x")
    expect(warning).to_be_visible()
    visitor.page.keyboard.press("Backspace")
    expect(warning).to_be_hidden()
    # The same goes for an edit made while the judge is at work.
    visitor.write(f"import time\ntime.sleep(0.3)\n{RIGHT}")
    visitor.page.keyboard.press("ControlOrMeta+Shift+Enter")
    visitor.page.keyboard.type("x")
    assert visitor.verdict().verdict == "accepted"
    expect(warning).to_be_visible()


def test_one_button_runs_the_small_input_beside_the_report(visitor):
    def rerun(source):
        visitor.write(source)
        visitor.click("Run your code on this input")
        assert visitor.verdict().mistake == "ties-by-generation-order"
        return visitor.output.get_by_role("log")

    visitor.open("tied-beam").submit(TIES_WRONG)
    yours, expected = (
        visitor.output.locator(f"span:text-is('{label}') + pre") for label in ("yours", "expected")
    )
    expect(rerun(TIES_WRONG).locator("pre")).to_have_text([yours.inner_text()])
    result = rerun(doing("print('mine')") + "print('a demo')")
    expect(result.locator("pre")).to_have_text(["mine", expected.inner_text()])
    expect(result).to_be_in_viewport()
    expect(expected).to_be_in_viewport()
    expect(rerun(doing("1 / 0"))).to_contain_text("line 2, in beam_search 1 / 0 ZeroDivisionError")
    expect(rerun(doing("1 +"))).to_contain_text("SyntaxError")


@pytest.mark.parametrize("target", ["r", "r: tuple", "(a, b)"])
def test_a_lone_assignment_runs(visitor, target):
    call = f"{target} = beam_search([-1.0], [[-1.0]], 7, 1)"
    visitor.open("tied-beam").run(doing("print('T is', T)") + call)
    name = target.partition(":")[0]
    printed = visitor.output.get_by_role("log").locator("pre").first
    expect(printed).to_have_text(f"T is 7 {name} = ([0, 0, 0, 0, 0, 0, 0], -7.0)")


def test_it_speaks_of_lessons_and_names_no_command(visitor, site):
    elsewhere = r"(?i)notebook|beamjudge [a-z]+ |pip install|beside your file|paste it"
    for page in site.glob("app-*/*/solve.html"):
        assert not re.findall(elsewhere, page.read_text("utf-8")), page
    visitor.open("tied-beam")
    for source, said in [
        (TIES_WRONG, "” in the lesson."),
        (doing("import torch"), "needs torch. This site has only"),
        (doing("import my_helpers"), "needs my_helpers. This site has only"),
    ]:
        visitor.submit(source)
        expect(visitor.output).to_contain_text(said)
        assert not re.findall(elsewhere, visitor.output.inner_text())


def test_a_pasted_counterexample_runs_without_touching_the_verdict(visitor):
    visitor.open("tied-beam").submit(TIES_WRONG)
    reproduce = visitor.output.locator("pre", has_text="beam_search(start").inner_text()
    console = visitor.output.get_by_role("log")
    assert visitor.run(f"{doing('print(T)')}\n{reproduce}").verdict == "accepted"
    expect(console.locator("pre").first).to_have_text(re.compile(r"^\d\s\(\[\d"))
    assert visitor.run(f"{RIGHT}print('before')\nassert not 1").verdict == "accepted"
    expect(console).to_contain_text("before tied_beam.py, line 8 assert not 1 AssertionError")
    visitor.run(RIGHT)
    expect(console).to_have_count(0)


def test_settings_made_by_one_run_do_not_reach_the_next(visitor):
    imports = "import decimal, sys, numpy as np"
    setting = "np.seterr(all='raise'); decimal.getcontext().prec = 1; sys.setrecursionlimit(200)"
    relying = "np.log(0); assert decimal.getcontext().prec > 1 and sys.getrecursionlimit() > 200"
    visitor.open("tied-beam")
    assert visitor.run(doing(imports, setting, relying)).verdict == "runtime-error"
    assert visitor.run(doing(imports, relying)).verdict == "accepted"


def test_numpy_and_the_standard_library_are_there(visitor):
    imports = [
        "import bisect, collections, dataclasses, decimal, fractions, heapq, statistics",
        "import numpy as np, numpy.typing",
        "np.linalg.norm(np.random.default_rng(0).random(3))",
    ]
    assert visitor.open("tied-beam").submit(doing(*imports)).verdict == "accepted"


def test_nothing_reaches_another_host_even_from_the_learners_code(visitor, host, tmp_path):
    def asking(url):
        request = f"x = js.XMLHttpRequest.new(); x.open('GET', {url!r}, False); x.send()"
        return doing("import js", request)

    visitor.open("tied-beam")
    assert visitor.run(asking(f"{host.site_url}?own")).verdict == "accepted"
    assert host.asked[-1].endswith("?own")
    # The worker's requests are among those that the fixture checks after every test.
    assert any(url.endswith("judge.zip") for url in visitor.requests)
    with hosting(tmp_path) as other:
        assert visitor.run(asking(other.url)).verdict == "runtime-error"
        assert other.asked == []
    visitor.errors.clear()
    visitor.requests[:] = [url for url in visitor.requests if url != other.url]


def test_the_spec_and_editor_work_while_python_loads(newcomer):
    held = []
    newcomer.page.context.route("**/judge.zip", lambda route: held.append(route))
    newcomer.open("tied-beam")
    expect(newcomer.view.get_by_role("heading", name="Exact rules")).to_be_visible()
    newcomer.write(RIGHT)
    newcomer.click("Submit")
    expect(newcomer.view.locator(".status")).to_have_text("Waiting for Python…")
    bar = newcomer.page.get_by_role("progressbar", name="Loading Python")
    expect(bar).not_to_have_js_property("value", 0)
    assert bar.evaluate("bar => bar.value") < 1
    # A download that fails is reported, and the next Submit tries again.
    held.pop().abort()
    assert newcomer.verdict() is None
    expect(newcomer.output).to_contain_text("Python did not load")
    newcomer.page.context.unroute("**/judge.zip")
    newcomer.click("Submit")
    assert newcomer.verdict().verdict == "accepted"


def test_hints_open_one_at_a_time_and_the_solution_on_request(reader):
    view = reader.open("tied-beam").view
    reader.click("Hints")
    for opened in range(len(TIED.about.hints)):
        expect(view.locator(".hint:visible")).to_have_count(opened)
        reader.click("Open")
    reader.page.reload()
    reader.click("Hints")
    expect(view.locator(".hint:visible")).to_have_count(len(TIED.about.hints))

    reader.click("Solution")
    assert not any("solution" in url for url in reader.requests)
    reader.click("Show the solution")
    expect(view.locator("pre.solution")).to_be_visible()
    assert view.locator("pre.solution").text_content() == TIED.text(TIED.reference_path)
    expect(reader.editor).to_contain_text("NotImplementedError")


def test_the_follow_ups_need_no_solution_and_lead_along_the_short_path(reader):
    entries = open_pack().in_order()
    steps = pairwise(entry for entry in entries if entry.about.essential)
    # Between neighbours, the plain "Next" link is enough.
    here, there = next(step for step in steps if step not in pairwise(entries))
    view = reader.open(here.id).view
    reader.click("Follow-ups")
    expect(view.locator(".question").first).to_be_visible()
    onward = view.get_by_role("link", name="Next on the short path")
    expect(onward).to_have_attribute("href", f"#/{there.id}")


def test_starting_over_asks_first_and_can_be_undone(reader):
    reader.open("tied-beam").write("mine = 1")
    reader.page.once("dialog", lambda dialog: dialog.dismiss())
    reader.click("Start over")
    expect(reader.editor).to_have_text("mine = 1")
    reader.page.once("dialog", lambda dialog: dialog.accept())
    reader.click("Start over")
    expect(reader.editor).to_contain_text("NotImplementedError")
    reader.editor.press("ControlOrMeta+z")
    expect(reader.editor).to_have_text("mine = 1")


def test_two_tabs_share_one_draft(reader):
    other_tab = Visitor(reader.page.context, reader.url).open("tied-beam")
    reader.open("tied-beam").write("newer = 2")
    expect(other_tab.editor).to_have_text("newer = 2")


def test_the_keyboard_reaches_the_editor_and_leaves_it(reader):
    keyboard = reader.open("tied-beam").page.keyboard
    reader.view.get_by_role("button", name="Start over").focus()
    keyboard.press("Tab")
    expect(reader.editor).to_be_focused()
    reader.write("def f():")
    keyboard.press("Enter")
    keyboard.press("Tab")
    keyboard.type("x")
    assert reader.editor.locator(".cm-line").last.text_content() == " " * 8 + "x"
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(reader.view.get_by_role("button", name="Run examples")).to_be_focused()


def test_the_theme_follows_the_system_until_one_is_chosen(reader):
    def background():
        return reader.page.evaluate("getComputedStyle(document.body).backgroundColor")

    reader.open()
    light = background()
    reader.page.emulate_media(color_scheme="dark")
    assert background() != light
    reader.page.get_by_role("button", name="light and dark").click()
    reader.page.reload()
    assert background() == light


def test_an_unknown_address_or_a_missing_view_leads_to_the_list(reader, host):
    reader.page.goto(f"{reader.url}#/constructor/lesson")
    expect(reader.page.locator("#home")).to_be_visible()
    for address in ("#/constructor/lesson", "#/tied-beam/nowhere", "#tied-beam", "#/%E0"):
        reader.page.goto(reader.url + address)
        expect(reader.page.get_by_role("alert")).to_contain_text(f"no page at {address}.")
    expect(reader.open().page.get_by_role("alert")).to_have_count(0)
    host.missing.add("solve.html")
    reader.page.goto(f"{reader.url}#/tied-beam")
    expect(reader.page.get_by_role("alert")).to_contain_text("did not load")
    expect(reader.page.locator("#home")).to_be_visible()


def test_opened_as_a_file_it_says_what_to_do(reader, site):
    reader.page.goto((site / "index.html").as_uri())
    expect(reader.page.get_by_text("will not run this site from a file")).to_be_visible()


def test_the_faulty_line_follows_the_verdict_and_its_edit_waits_to_be_asked_for(newcomer):
    newcomer.open("tied-beam")
    newcomer.write(RIGHT.replace("-beam[0][0]", "-beam[-1][0]"))
    newcomer.output.evaluate(
        """output => new MutationObserver(() => (window.reports ??= []).push(output.textContent))
            .observe(output, {childList: true})"""
    )
    newcomer.click("Submit")
    assert newcomer.verdict().score >= 0.75

    first, last = newcomer.page.evaluate("window.reports")
    assert "wrong answer" in first and "Look at" not in first and "Look at line 6" in last
    expect(newcomer.editor.locator(".cm-faulty")).to_contain_text("-beam[-1][0]")
    hint = newcomer.output.locator("details").filter(has_text="Last hint")
    assert "change" not in hint.inner_text()
    hint.locator("summary").click()
    expect(hint).to_contain_text("change -1 to 0")


def test_a_whole_file_runs_as_it_does_in_the_terminal(visitor):
    visitor.open("tied-beam")
    set_up = "!pip install x\nranked = %time sorted\nimport nowhere\ninput()\n"
    function = RIGHT.replace("sorted(pool)", "ranked(pool)")
    assert visitor.submit(f"{set_up}{function}ranked = list").verdict == "accepted"
    expect(visitor.output).to_contain_text("line 11 changes ranked after your function")
    borrows = "from beamjudge.lesson import reference\nright = reference('tied-beam')\n"
    visitor.submit(f"{borrows}def beam_search(*args):\n    return right(*args)")
    expect(visitor.output).to_contain_text("cannot use beamjudge's references")


def test_two_submissions_that_wait_together_keep_their_own_verdicts(newcomer):
    """The second is judged between the first one's verdict and the search for its line."""
    page, other = newcomer.page, open_pack()["beam-step"]
    held = []
    page.route("**/worker.js", lambda route: held.append(route))
    for entry, source in [(TIED, TIES_WRONG), (other, other.text(other.reference_path))]:
        newcomer.open(entry.id).write(source)
        newcomer.click("Submit")
    expect(newcomer.view).to_contain_text("Waiting for Python")
    held[0].continue_()
    page.unroute("**/worker.js")
    assert newcomer.verdict().verdict == "accepted"
    assert newcomer.open(TIED.id).verdict().verdict == "wrong-answer"

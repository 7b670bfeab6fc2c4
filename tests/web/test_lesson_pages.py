"""Lessons on the site: their links, their cells and their pictures."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from beamjudge.pack import open_pack
from beamjudge.submission.notebooks import notebook_cells
from beamjudge.web.prose import published_lessons
from kit import RIGHT, TIES_WRONG

LESSONS = published_lessons(open_pack())
TEXTS = """outputs => [...outputs.querySelectorAll("pre.result")].map(each => each.textContent)"""
# In one call, since a round trip for each of several hundred cells would take minutes.
RUN_EVERY_CELL = f"""async view => {{
    const texts = {TEXTS}, results = [];
    for (const cell of view.querySelectorAll(".cell.code:has([data-action=run])")) {{
        const outputs = cell.querySelector(".outputs"), saved = texts(outputs);
        const pictures = () => outputs.querySelectorAll("svg, table, .beamjudge-report").length;
        const [hadProse, hadPictures] = [outputs.querySelector(".result > :is(p, ul)"), pictures()];
        const before = [...outputs.children];
        cell.querySelector("[data-action=run]").click();
        const busy = {{attributeFilter: ["aria-busy"]}};
        await new Promise(done => new MutationObserver(done).observe(outputs, busy));
        results.push({{
            source: cell.querySelector(".source").textContent,
            status: cell.querySelector(".status").textContent,
            faults: [...outputs.querySelectorAll(".error, .needs")].map(each => each.textContent),
            replaced: before.every(each => !each.isConnected),
            samePictures: Boolean(hadProse) || (hadPictures > 0) === (pictures() > 0),
            saved: hadProse ? null : saved,
            got: texts(outputs),
        }});
    }}
    return results;
}}"""
TOP = "heading => Math.round(heading.getBoundingClientRect().top)"


def write(cell, source):
    if (button := cell.get_by_role("button", name="Edit", exact=True)).count():
        button.click()
    cell.get_by_role("textbox").focus()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(source)


def run(cell, source=None):
    if source is not None:
        write(cell, source)
    cell.locator("[data-action=run]").click()
    expect(cell.locator(".outputs")).to_have_attribute("aria-busy", "false")
    return cell.locator(".outputs")


@pytest.fixture
def student(visitor):
    """On the shared page. The edits are taken back afterwards, so that others see the lesson."""
    yield visitor.open("tied-beam/lesson")
    undo = visitor.open("tied-beam/lesson").view.get_by_role("button", name="Undo my edits")
    while undo.count():
        undo.first.click()


def words(texts):
    """Without the numbers' last digits, which may differ in WebAssembly, and without layout."""
    text = re.sub(r"(\d\.\d{11})\d+", r"\1", "".join(texts))
    return "".join(text.split())


@pytest.mark.parametrize("lesson", [name for name in LESSONS if name in open_pack().ids])
def test_every_cell_runs_and_prints_what_was_saved(visitor, lesson):
    cells = notebook_cells(LESSONS[lesson].read_bytes())
    tags = {cell.text: cell.stored["metadata"].get("tags", ()) for cell in cells}
    view = visitor.open(f"{lesson}/lesson").view
    # Other tests leave their drafts behind, and the saved outputs are those of the starter.
    entry = open_pack()[lesson]
    write(view.locator(".exercise"), entry.text(entry.starter_path))
    results = view.evaluate(RUN_EVERY_CELL)
    assert results
    for result in results:
        assert result["status"] in ("", "Done. It printed nothing."), result
        assert result["replaced"] and result["samePictures"] and not result["faults"], result
        if result["saved"] is not None and "nbval-ignore-output" not in tags[result["source"]]:
            assert words(result["got"]) == words(result["saved"]), result["source"]
    for cell in view.locator(".cell.code:not(:has([data-action=run]))").all():
        expect(cell).to_contain_text("does not run in the browser")


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_link_leads_somewhere_and_every_picture_is_described(visitor, lesson):
    page, view = visitor.page, visitor.open(f"{lesson}/lesson").view
    assert view.locator("a:not([href])").all_text_contents() == []
    labels = view.locator("img, svg[role=img]").evaluate_all(
        "all => all.map(e => e.alt ?? e.ariaLabel)"
    )
    assert [label for label in labels if re.search("code above|each step$", label)] == []

    addresses = view.locator("a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    for address in {each for each in addresses if not each.startswith(("http:", "https:"))}:
        assert address.startswith("#/")
        route, _, section = address[2:].partition("/lesson/")
        page.evaluate("address => location.hash = address", address)
        current = f"#/{route}/lesson" if section else address
        expect(
            page.locator(f'#views [aria-current][href="{current}"]' if route else "#home")
        ).to_be_visible()
        if section:
            heading = view.locator("[data-section]:focus")
            expect(heading).to_be_in_viewport()
            name = re.compile(re.sub("[ -]", ".", re.sub(r"([^\w -])", r"\\\1", unquote(section))))
            expect(heading).to_have_attribute("data-section", name)


def test_a_report_links_to_its_section_and_the_place_is_kept(reader):
    page, view = reader.page, reader.open("tied-beam/lesson").view
    view.locator(".beamjudge-report a").first.click()
    expect(view.locator("[data-section]:focus")).to_be_in_viewport()
    later = view.locator("h2").last
    later.evaluate("heading => heading.scrollIntoView({block: 'center'})")
    place = later.evaluate(TOP)

    # With the mouse, since a locator's click would scroll first.
    link = page.get_by_role("link", name="beamjudge: all problems").bounding_box()
    page.mouse.click(link["x"] + 5, link["y"] + 5)
    expect(page.locator("#home")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(later).to_be_in_viewport()
        assert later.evaluate(TOP) == pytest.approx(place, abs=2)


def test_a_cell_sees_the_cells_above_it_as_they_are_now_and_none_below(student):
    first, second, third = (student.view.locator(".cell.code").nth(at) for at in (1, 2, 3))
    write(first, "colour = 'red'")
    write(third, "colour = 'blue'\ncolour")
    expect(run(third)).to_have_text("'blue'")
    expect(run(second, "print(colour)")).to_have_text("red")
    write(first, "colour = 'green'")
    expect(run(second)).to_have_text("green")
    write(first, "colour = (")
    expect(run(second)).to_contain_text(
        re.compile("NameError.*further up, in cell 2: Syntax", re.S)
    )


def test_output_stays_text_and_has_a_limit(student):
    cell = student.view.locator(".cell.code").nth(1)
    markup = "<b>x</b>"
    forged = f"class Picture:\n _repr_html_ = __repr__ = lambda s: {markup!r}"
    source = f"{forged}\nprint({markup!r})\nPicture()"
    expect(run(cell, source)).to_have_text(f"{markup}\n{markup}")
    drawn = run(cell, f"draw('tied-beam', [-1.0], [[-1.0]], 1, 1, words=[{markup!r}])")
    expect(drawn.locator("svg")).to_contain_text(markup)
    expect(drawn.locator("b")).to_have_count(0)
    expect(run(cell, "for n in range(10**5): print(n)")).to_contain_text("is left out")
    expect(run(cell, "import torch\nprint(1)\ntorch.ones(1)")).to_contain_text("torch does not run")
    expect(run(cell, "[0] * 10**8 + [0] * 10**8")).to_contain_text("Stopped at 512 MB")


def test_an_endless_loop_is_stopped_and_the_lesson_goes_on(student):
    cell = student.view.locator(".cell.code").nth(1)
    saved = cell.locator(".outputs").text_content()
    write(cell, "while True: pass")
    student.page.keyboard.press("ControlOrMeta+Enter")
    cell.get_by_role("button", name="Stop").click()
    expect(cell.get_by_role("status")).to_have_text("Stopped.")
    expect(run(cell, "6 * 7")).to_have_text("42")
    cell.get_by_role("button", name="Undo my edits").click()
    assert cell.locator(".outputs").text_content() == saved


def test_the_exercise_shares_the_draft_and_edits_outlive_a_reload(newcomer):
    view = newcomer.open("tied-beam").view
    newcomer.write(TIES_WRONG)
    newcomer.open("tied-beam/lesson")
    exercise, check = view.locator(".exercise"), view.locator(".cell.check")
    expect(run(check)).to_contain_text("Likely mistake")
    write(exercise, f"# From the lesson\n{RIGHT}")
    expect(check).to_contain_text("has changed since")
    expect(run(check).locator(".report")).to_have_attribute("data-verdict", "accepted")

    # After a check, the lesson's own functions still work, and later cells see the draft.
    last = view.locator(".cell.code").last
    both = "args = [-1.0], [[-1.0]], 2, 1\nbeam_search(*args)[1], reference('tied-beam')(*args)[1]"
    expect(run(last, both)).to_have_text("(-2.0, -2.0)")
    expect(run(last, "hint('tied-beam')")).to_contain_text("Hint 1 of")
    expect(newcomer.open("tied-beam").editor).to_contain_text("# From the lesson")
    expect(newcomer.open().view.locator("#solved")).to_have_text("1")

    newcomer.open("tied-beam/lesson").page.reload()
    expect(last.get_by_role("textbox")).to_have_text("hint('tied-beam')")
    expect(exercise).to_contain_text("# From the lesson")
    # As after a new build, in which that cell has another text.
    newcomer.page.evaluate(
        """key => { for (const name of Object.keys(localStorage))
            localStorage[name] = localStorage[name].replace(key, "gone-1") }""",
        last.get_attribute("data-key"),
    )
    newcomer.page.reload()
    expect(view.locator(".leftovers")).to_contain_text("hint('tied-beam')")


@pytest.mark.parametrize("width", [360, 1280])
def test_pictures_keep_a_readable_size_and_say_when_they_are_cut_off(reader, width):
    reader.page.set_viewport_size({"width": width, "height": 740})
    for lesson in ("grid-beam", "nucleus-sampling"):
        pictures = reader.open(f"{lesson}/lesson").view.locator(".result :is(img, svg)").all()
        assert pictures
        for picture in pictures:
            box = picture.bounding_box()
            assert box["width"] >= 0.79 * float(picture.get_attribute("width"))
            if box["x"] + box["width"] > width:
                expect(
                    picture.locator("xpath=ancestor::*[contains(@class, 'cued')]")
                ).to_contain_text("Scroll sideways")


def test_markdown_from_a_cell_is_formatted_and_holds_no_html(student):
    source = "type(hint('tied-beam'))('**bold** <b id=injected>text</b>')"
    outputs = run(student.view.locator(".cell.code").last, source)
    expect(outputs.locator("strong")).to_have_text("bold")
    expect(outputs).to_contain_text("<b id=injected>text</b>")


def test_the_check_records_the_score_that_the_faulty_line_raises(newcomer):
    view = newcomer.open("tied-beam/lesson").view
    write(view.locator(".exercise"), RIGHT.replace("-beam[0][0]", "-beam[-1][0]"))
    report = run(view.locator(".cell.check")).locator(".report")
    expect(report).to_contain_text("one faulty line")
    score = float(report.get_attribute("data-score"))
    expect(newcomer.open().view).to_contain_text(f"best {score:.0%}")


def test_a_bracket_or_comma_stays_on_the_line_of_its_code(reader):
    stray = """view => [...view.querySelectorAll("p > code")].filter(code => {
        if (!/^[,.)]/.test(code.nextSibling?.nodeValue ?? "")) return false;
        const mark = new Range();
        mark.setStart(code.nextSibling, 0);
        mark.setEnd(code.nextSibling, 1);
        return mark.getBoundingClientRect().top >= code.getBoundingClientRect().bottom - 2;
    }).map(code => code.textContent)"""
    view = reader.open("tied-beam/lesson").view
    for width in range(320, 420, 4):
        reader.page.set_viewport_size({"width": width, "height": 740})
        assert view.evaluate(stray) == []

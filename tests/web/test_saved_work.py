"""A visitor's work is never lost: versions, full storage, the saved file, and older storage."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from kit import RIGHT, TIES_WRONG
from web.visitor import Visitor

# As version 0.2 wrote them, after the prefix that holds the site's path.
FORMAT_1 = {
    "tied-beam:draft": '"# naïve ✓\\nmine = 1"',
    "tied-beam:best": "0.75",
    "tied-beam:hints": "2",
    "tied-beam:timer": '{"elapsed":83000,"since":null}',
    "viterbi:best": "1",
    "viterbi:draft": "null",
}


def prefix(visitor):
    return f"beamjudge:v1:{urlsplit(visitor.url).path}:"


def store(visitor, texts):
    items = {prefix(visitor) + name: text for name, text in texts.items()}
    visitor.open().page.evaluate("items => Object.assign(localStorage, items) && 0", items)
    visitor.page.reload()


def stored(visitor):
    items = visitor.page.evaluate("({...localStorage})")
    return {key.removeprefix(prefix(visitor)): json.loads(text) for key, text in items.items()}


def saved_file(visitor, button):
    with visitor.page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def load(visitor, data, folder):
    """Returns what the page says."""
    said = visitor.open().page.locator("#loaded")
    said.evaluate("said => said.textContent = ''")
    with visitor.page.expect_file_chooser() as chooser:
        visitor.click("Load a file")
    (folder / "work.json").write_bytes(data)
    chooser.value.set_files(folder / "work.json")
    expect(said).to_contain_text("work.json")
    return said.inner_text()


def work_file(work, version=1):
    return json.dumps({"format": "beamjudge-work", "version": version, "work": work}).encode()


def standing(visitor, problem):
    return visitor.page.locator(f'[data-problem="{problem}"] .standing')


def test_submissions_outlive_starting_over_and_can_be_restored(newcomer):
    newcomer.page.on("dialog", lambda dialog: dialog.accept())
    newcomer.open("tied-beam").submit(TIES_WRONG)
    newcomer.submit(RIGHT)
    newcomer.click("Start over")
    expect(newcomer.output).not_to_contain_text("accepted")
    newcomer.page.reload()
    newcomer.write("unfinished = 1")
    newcomer.click("Versions")
    rows = newcomer.view.get_by_role("dialog").get_by_role("listitem")
    expect(rows).to_contain_text(["accepted", "wrong answer"])
    rows.first.get_by_role("button", name="Restore").click()
    assert stored(newcomer)["tied-beam:draft"] == RIGHT
    newcomer.click("Versions")
    expect(rows).to_contain_text(["unfinished = 1", "accepted", "wrong answer"])
    rows.last.get_by_role("button", name="Delete").click()
    expect(rows).to_have_count(2)


def test_starting_over_is_a_clean_start(reader):
    store(reader, FORMAT_1)
    view = reader.open("tied-beam").view
    reader.click("Solution")
    reader.click("Show the solution")
    expect(view.locator("pre.solution")).to_be_visible()
    reader.click("Follow-ups")
    view.locator(".question summary").first.click()
    expect(view.locator(".hint:not([hidden])")).to_have_count(2)

    reader.page.once("dialog", lambda dialog: dialog.accept())
    reader.click("Start over")
    expect(view.locator('[data-panel="spec"]')).to_be_visible()
    expect(view.locator(":is(.hint, pre.solution):not([hidden]), .question[open]")).to_have_count(0)
    expect(reader.editor).to_contain_text("NotImplementedError")
    assert stored(reader)["tied-beam:versions"][0]["source"] == "# naïve ✓\nmine = 1"


def test_the_warning_about_full_storage_stays_until_there_is_room(reader):
    reader.open("tied-beam").page.evaluate(
        """() => {
            for (let size = 2 ** 22, count = 0; size; ) {
                try { localStorage[`filler${count++}`] = "x".repeat(size) } catch { size >>= 1 }
            }
        }"""
    )
    draft = f"mine = {'1' * 50}"
    reader.write(draft)
    warning = reader.page.get_by_role("alert")
    for route in ("tied-beam/lesson", "", "tied-beam"):
        reader.open(route)
        expect(warning).to_contain_text("not saving your work")
    expect(reader.editor).to_have_text(draft)
    file = json.loads(saved_file(reader, warning.get_by_role("button")))
    assert file["work"]["tied-beam:draft"] == draft

    reader.page.evaluate("localStorage.clear()")
    reader.open("viterbi").write("other = 2")
    expect(warning).to_have_count(0)
    assert stored(reader)["tied-beam:draft"] == draft


def test_a_list_in_another_tab_keeps_up(reader):
    other_tab = Visitor(reader.page.context, reader.url).open()
    reader.open("tied-beam").write("mine = 1")
    expect(standing(other_tab, "tied-beam")).to_have_text("draft")


def test_format_1_opens_whole(reader):
    store(reader, FORMAT_1)
    reader.page.evaluate("""localStorage["beamjudge:v1:theme"] = '"dark"'""")
    reader.page.reload()
    expect(reader.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(standing(reader, "tied-beam")).to_have_text("best 75%")
    expect(standing(reader, "viterbi")).to_have_text("solved")
    view = reader.open("tied-beam").view
    expect(reader.editor.locator(".cm-line")).to_have_text(["# naïve ✓", "mine = 1"])
    reader.click("Hints")
    expect(view.locator(".hint:visible")).to_have_count(2)
    assert stored(reader).items() >= {n: json.loads(text) for n, text in FORMAT_1.items()}.items()


def test_the_saved_file_carries_all_that_is_stored_to_another_browser(reader, browser, tmp_path):
    store(reader, FORMAT_1 | {"tied-beam:cells": '{"3": "x = 1"}', "anything": '[{"new": 1}]'})
    file = saved_file(reader, reader.view.get_by_role("button", name="Save my work"))
    with browser.new_context(service_workers="block") as context:
        elsewhere = Visitor(context, reader.url).open("tied-beam")
        assert load(elsewhere, file, tmp_path) == "Loaded work.json."
        expect(standing(elsewhere, "viterbi")).to_have_text("solved")
        assert stored(elsewhere) == {n: value for n, value in stored(reader).items() if value}
        expect(elsewhere.open("tied-beam").editor).to_contain_text("mine = 1")


def test_loading_loses_nothing_that_is_there(reader, tmp_path):
    old, new = ({"source": source, "label": "accepted", "at": 5} for source in ("old", "new"))
    mine = {"tied-beam:cells": {"1": "mine", "2": "same"}, "tied-beam:versions": [old]}
    store(reader, FORMAT_1 | {name: json.dumps(value) for name, value in mine.items()})
    before = stored(reader)
    theirs = {
        "tied-beam:draft": "theirs = 2",
        "tied-beam:best": 1,
        "tied-beam:hints": 1,
        "tied-beam:timer": {"elapsed": 1, "since": 1},
        "tied-beam:versions": [new, old],
        "tied-beam:cells": {"1": "theirs", "2": "same", "3": "added"},
        "viterbi:best": 0.5,
    }
    said = load(reader, work_file(theirs), tmp_path)
    assert "under Versions: tied-beam." in said and "yours are kept: tied-beam:cells." in said
    after = stored(reader)
    versions = after["tied-beam:versions"]
    assert [version["source"] for version in versions] == ["old", "new", "theirs = 2"]
    cells = {"1": "mine", "2": "same", "3": "added"}
    changes = {"tied-beam:best": 1, "tied-beam:cells": cells, "tied-beam:versions": versions}
    assert after == before | changes
    load(reader, work_file(theirs), tmp_path)
    assert stored(reader) == after


def test_a_bad_file_is_refused_whole(reader, tmp_path):
    store(reader, FORMAT_1)
    before, good = stored(reader), {"ctc-beam:draft": "fine = 1"}
    for data, reason in [
        (b"", "damaged"),
        (b"\xff\xfe not JSON", "damaged"),
        (b"null", "damaged"),
        (work_file(good)[:-5], "damaged"),
        (work_file([1]), "damaged"),
        (work_file(good, version=2), "newer version"),
        (work_file(good | {"viterbi:best": "1"}), "“viterbi:best” is damaged"),
        (work_file(good | {"viterbi:versions": [None]}), "“viterbi:versions” is damaged"),
        (work_file(good) + b" " * 21 * 2**20, "over 20 MB"),
    ]:
        said = load(reader, data, tmp_path)
        assert "was not loaded" in said and reason in said
    assert stored(reader) == before and not reader.errors

"""Every view of every problem opens, and fits a phone."""

import pytest
from playwright.sync_api import expect

from beamjudge.pack import open_pack
from kit import TIES_WRONG

PHONE = {"width": 320, "height": 740}
BROKEN_PARTS = """view => [
    ...[...view.querySelectorAll("img")].filter(image => image.complete && !image.naturalWidth),
].map(part => part.outerHTML.slice(0, 200))"""


@pytest.fixture
def on_a_phone(visitor):
    before = visitor.page.viewport_size
    visitor.page.set_viewport_size(PHONE)
    yield visitor
    visitor.page.set_viewport_size(before)


def fits(visitor):
    """The page does not scroll sideways, and no card hides a part of what it holds."""
    is_cut_off = """cards => cards.some(card =>
        getComputedStyle(card).overflowX === "hidden" && card.scrollWidth > card.clientWidth)"""
    width = visitor.page.evaluate("document.documentElement.scrollWidth")
    return width <= PHONE["width"] and not visitor.view.locator(".card").evaluate_all(is_cut_off)


@pytest.mark.parametrize("problem", open_pack().ids)
def test_each_view_of_a_problem(on_a_phone, problem):
    entry, view = open_pack()[problem], on_a_phone.view
    assert fits(on_a_phone.open(problem))
    on_a_phone.page.get_by_role("link", name="Lesson", exact=True).click()
    expect(view.get_by_role("button", name="Check", exact=True)).to_be_visible()
    sections = view.locator("[data-section]").evaluate_all("all => all.map(h => h.dataset.section)")
    assert {mistake.section for mistake in entry.mistakes} <= set(sections)
    assert view.evaluate(BROKEN_PARTS) == []
    assert fits(on_a_phone)
    if entry.problem.has_explorer:
        on_a_phone.open(f"{problem}/explore")
        expect(view.locator(".picture svg").first).to_be_visible()
        assert fits(on_a_phone)


def test_the_list_and_a_report(on_a_phone):
    assert fits(on_a_phone.open())
    on_a_phone.open("tied-beam").submit(TIES_WRONG)
    assert fits(on_a_phone)
    expect(on_a_phone.output).to_be_in_viewport()


def test_the_header_fits_while_python_loads(newcomer):
    held = []
    newcomer.page.context.route("**/worker.js", lambda route: held.append(route))
    newcomer.page.set_viewport_size(PHONE)
    newcomer.open("tied-beam")
    expect(newcomer.page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    assert fits(newcomer)

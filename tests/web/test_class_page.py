"""The page that `grade` writes for the instructor, in a browser."""

import re

import pytest

from classroom.kit import REPOSITORY, grade, tiny_pack, write
from classroom.test_outputs import CLASS


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_a_long_name_does_not_widen_the_class_page(page, tmp_path):
    code = (REPOSITORY / "tests/trials/stop-sequences/right/kmp_class.py").read_text()
    source = write(tmp_path / "in", {"al.py": code, f"{'W' * 150}.py": code})
    graded = grade(None, source, tmp_path / "out", problems=["stop-sequences"])
    page.goto((graded.out / "index.html").as_uri())
    page.click("summary")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_class_page_sorts_and_filters(page, tmp_path):
    graded = grade(tiny_pack(tmp_path / "pack"), write(tmp_path / "in", CLASS), tmp_path / "out")
    page.goto((graded.out / "index.html").as_uri())

    def shown(menu, choice):
        page.get_by_label(re.compile(f"^{menu}")).select_option(choice)
        rows = page.locator("#all tbody tr:visible").all()
        rows.sort(key=lambda row: row.bounding_box()["y"])
        return [row.locator("bdi").first.inner_text() for row in rows]

    assert shown("Order", "highest first")[:4] == ["=1+1", "a;@b", "copied", "right"]
    assert shown("Order", "by mistake")[:2] == ["wrong-1", "wrong-2"]
    assert shown("Problem", "add-up")[:2] == ["wrong-1", "wrong-2"]
    assert set(shown("Mark", "part marks")) == {"slips", "wrong-1", "wrong-2"}
    assert shown("Mistake", "drops-signs") == ["wrong-1", "wrong-2"]


def test_notes_have_room_beside_many_problems(page, tmp_path):
    problems = ["greedy-words", "beam-step", "sequence-score", "no-repeat"]
    source = write(tmp_path / "in", {"al.py": "x = 1", "bo.py": "x = 2"})
    page.goto(
        (grade(None, source, tmp_path / "out", problems=problems).out / "index.html").as_uri()
    )
    notes = page.locator("#all .notes").first.bounding_box()
    assert notes["width"] > 400 and notes["x"] + notes["width"] <= page.viewport_size["width"]

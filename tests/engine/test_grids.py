"""Tables in reports and lessons are inert, and of bounded size."""

from beamjudge.grid import Cell, Grid
from beamjudge.lesson import GridPicture


def test_names_and_cells_stay_text():
    text = "<script>\x1b[2J"
    picture = GridPicture(Grid("title", [text], {text: [Cell(text)]}))
    assert picture._repr_html_().count("&lt;script&gt;") == 3
    assert "\x1b" not in repr(picture) + picture._repr_html_()


def test_a_large_grid_is_cut_and_keeps_its_marked_row():
    rows = {f"row {number}": [Cell("x")] * 50 for number in range(50)}
    title, _, *lines = repr(GridPicture(Grid("All", ["c"] * 50, rows, "row 30"))).split("\n")
    assert title == "All (in part)"
    assert len(lines) == 10
    assert lines[-1].split() == ["row", "30", *"x" * 10, "<", "yours", "differs"]

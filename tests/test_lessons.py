"""What a learner calls in a notebook, and what Jupyter is given to show."""

import ast
import builtins
import re
from base64 import b64decode
from symtable import symtable

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from nbclient import NotebookClient

from beamjudge import check, show
from beamjudge.errors import CannotJudge
from beamjudge.lesson import draw, mistaken, other_mistakes, pitfall, reference
from beamjudge.pack import open_pack
from beamjudge.problem import OTHER_MISTAKES
from beamjudge.submission.notebooks import notebook_cells
from kit import ROOT

PACK = open_pack()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def image_in(shown):
    """Jupyter strips <svg> from a notebook that has not been run, and keeps <img>."""
    html = shown._repr_html_()
    assert "<svg" not in html
    return b64decode(
        re.search(r'<img [^>]*src="data:image/svg\+xml;base64,(.*?)"', html)[1]
    ).decode()


def test_a_picture_shows_before_the_notebook_is_run():
    picture = draw("tied-beam", [-1.0], [[-1.0]], 2, 1)
    assert image_in(picture) == picture.svg


def test_a_report_shows_its_tree_and_links_to_its_section():
    report = pitfall("tied-beam", "prunes-per-beam")
    assert "step 2" in image_in(report)
    assert '<a href="#One-list-for-all-candidates">' in report._repr_html_()


def test_show_gives_the_spec():
    spec = (ROOT / "problems/tied-beam/spec.md").read_text("utf-8")
    assert show("tied-beam")._repr_markdown_() == spec


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: check(len), "Name the problem first"),
        (lambda: check("tied-beam", None), "without calling it"),
        (lambda: draw("tied-beam", [-1.0], [[-1.0]]), "start, trans, T, B"),
        (lambda: mistaken("tied-beam", "exact-search", 99), "no variant 99"),
    ],
)
def test_a_slip_in_a_call_is_explained(slip, advice):
    with pytest.raises(CannotJudge, match=advice):
        slip()


def code_of(cells):
    return [cell.source for cell in cells if cell.cell_type == "code"]


def around_the_exercise(problem):
    """The lesson's cells up to its starter, and those after it."""
    cells = nbformat.read(PACK[problem].notebook_path, as_version=4).cells
    end = next(at for at, cell in enumerate(cells, 1) if "raise NotImplementedError" in cell.source)
    return cells[:end], cells[end:]


def names_in(source):
    """The global names that a cell sets, and those that it reads."""
    tables = [top := symtable(source, "cell", "exec")]
    for table in tables:
        tables += table.get_children()
    symbols = [symbol for table in tables for symbol in table.get_symbols()]
    return (
        {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()},
        {s.get_name() for s in symbols if s.is_global() and s.is_referenced()},
    )


def run_in_a_kernel(*sources, **options):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    return NotebookClient(notebook, timeout=120, **options).execute().cells


@pytest.mark.parametrize("problem", PACK.ids)
def test_a_call_runs_once_its_comment_sign_is_removed(problem):
    calls = []
    for source in code_of(around_the_exercise(problem)[1]):
        for comment in re.finditer(r"^# ?(\w+)\(", source, re.MULTILINE):
            edited = source[: comment.start()] + source[comment.start() + 1 :]
            assert ast.parse(TransformerManager().transform_cell(edited)).body
            calls.append(comment[1])
    assert calls == ["hint", "solution"]


@pytest.mark.parametrize("problem", PACK.ids)
def test_a_section_runs_without_those_between_it_and_the_exercise(problem):
    opening, rest = around_the_exercise(problem)
    given = set(dir(builtins))
    for source in code_of(opening):
        sets, reads = names_in(source)
        given |= sets
        assert reads <= given, source
    linked = {mistake.section for mistake in PACK[problem].mistakes}
    known = set(given)
    for cell in rest:
        if cell.cell_type == "code":
            sets, reads = names_in(cell.source)
            known |= sets
            assert reads <= known, cell.source
        for level, heading in re.findall(r"^(##+) (.*)", cell.source, re.MULTILINE):
            if level == "##" or heading in linked:
                known = set(given)


@pytest.mark.parametrize("problem", PACK.ids)
def test_a_cell_that_runs_the_learners_function_sets_no_name(problem):
    """The other cells may: importing `beamjudge.lesson` keeps them from the learner's names."""
    opening, rest = around_the_exercise(problem)
    assert "from beamjudge.lesson import" in code_of(opening)[0]
    for source in code_of(rest):
        sets, reads = names_in(source)
        assert not sets or PACK[problem].problem.function not in reads, source


def text_by_heading(problem):
    """The text and code under each heading, up to the next one."""
    heading, sections = "", {}
    for cell in nbformat.read(PACK[problem].notebook_path, as_version=4).cells:
        for line in cell.source.splitlines():
            if cell.cell_type == "markdown" and line.startswith(("## ", "### ")):
                heading = line.lstrip("# ")
            sections[heading] = f"{sections.get(heading, '')}{line}\n"
    return sections


@pytest.mark.parametrize("problem", PACK.ids)
def test_a_reports_link_leads_to_where_its_mistake_is_named(problem):
    sections = text_by_heading(problem)
    if f'other_mistakes("{problem}")' in sections.get(OTHER_MISTAKES, ""):
        sections[OTHER_MISTAKES] = other_mistakes(problem)
    for mistake in PACK[problem].mistakes:
        assert re.search(rf'["`*]{mistake.id}["`*]', sections[mistake.section]), mistake.id


def test_later_cells_leave_the_learners_names_alone():
    opening, rest = map(code_of, around_the_exercise("tied-beam"))
    names = set().union(*(names_in(source)[0] for source in rest))
    names -= set().union(*(names_in(source)[0] for source in opening))
    assert "winners" in names
    mine = "\n".join(f"def {name}(): return 'mine'" for name in names)
    still_mine = "\n".join(f"assert {name}() == 'mine'" for name in names)
    examples = [source for source in rest if "beam_search" not in source]
    run_in_a_kernel(*opening, mine, *examples, still_mine)


def test_an_interrupted_check_shows_one_line_and_the_next_check_works():
    # The signal is the one that Jupyter's stop button sends.
    endless = """
import os, signal
from beamjudge import check
from beamjudge.lesson import reference
kernel = os.getpid()
def beam_search(start, trans, T, B):
    os.kill(kernel, signal.SIGINT)
    while True:
        pass
check("tied-beam", beam_search)
"""
    again = 'check("tied-beam", reference("tied-beam")).verdict'
    stopped, checked = run_in_a_kernel(endless, again, allow_errors=True)
    [line] = stopped.outputs[-1].traceback
    assert line.startswith("The check was interrupted.")
    assert checked.outputs[-1].data["text/plain"] == "'accepted'"


def test_the_index_shows_progress():
    check("tied-beam", reference("tied-beam"))
    index = nbformat.read(ROOT / "notebooks/index.ipynb", as_version=4)
    NotebookClient(index, timeout=60).execute()
    table = next(cell for cell in index.cells if cell.get("outputs")).outputs[0].data
    solved = [row for row in table["text/markdown"].splitlines() if "solved" in row]
    assert len(solved) == 1 and solved[0].startswith("| [tied-beam]")


@pytest.mark.parametrize("problem", PACK.ids)
def test_every_code_cell_is_stamped_as_the_lessons_own(problem):
    """After an edit, run tests/refresh_notebooks.py."""
    cells = notebook_cells(PACK[problem].notebook_path.read_bytes())
    assert {cell.from_lesson for cell in cells if cell.kind == "code"} == {True}

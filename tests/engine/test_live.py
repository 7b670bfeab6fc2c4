"""`check`, `hint` and `solution` in Python and in a real kernel."""

import functools
import heapq
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from beamjudge import check, hint, solution
from beamjudge.errors import CannotJudge
from kit import RIGHT, TIES_WRONG


@functools.cache
def countdown(n):
    return n and countdown(n - 1)


class Beam:
    def __init__(self, width):
        self.width = width

    def cut(self, pool):
        return heapq.nsmallest(self.width + countdown(3), pool)


def with_helpers(start, trans, T, B):
    beam = Beam(B).cut((-x, (v,)) for v, x in enumerate(start))
    for _ in range(T - 1):
        beam = Beam(B).cut((c - x, (*s, v)) for c, s in beam for v, x in enumerate(trans[s[-1]]))
    return beam[0][1], -beam[0][0]


def test_a_function_brings_its_helpers_classes_and_imports():
    assert check("tied-beam", with_helpers).accepted
    assert check("tied-beam", functools.partial(with_helpers)).accepted


def test_a_function_is_judged_as_it_is_now_not_as_on_disk(monkeypatch):
    Path("mine.py").write_text(RIGHT)
    monkeypatch.syspath_prepend(".")
    import mine

    del sys.modules["mine"]
    monkeypatch.setitem(sys.modules, "mine", mine)
    Path("mine.py").write_text(TIES_WRONG)
    assert check("tied-beam", mine.beam_search).accepted
    assert not check("tied-beam", Path("mine.py")).accepted


def test_checks_from_several_threads_do_not_mix():
    Path("wrong.py").write_text(TIES_WRONG)
    with ThreadPoolExecutor(3) as pool:
        reports = pool.map(lambda each: check("tied-beam", each), [with_helpers, "wrong.py"] * 3)
    assert [report.accepted for report in reports] == [True, False] * 3


def test_bad_arguments_get_a_message():
    lock = threading.Lock()
    assert "cannot be copied" in check("tied-beam", lambda *args: lock).message
    with pytest.raises(CannotJudge, match="without calling it"):
        check("tied-beam", ([0], -1.0))
    with pytest.raises(CannotJudge, match="Did you mean tied-beam"):
        check("tiedbeam", with_helpers)


def test_hints_rise_and_the_solution_runs():
    assert [hint("tied-beam")[:6] for _ in range(3)] == ["Hint 1", "Hint 2", "Hint 3"]
    assert "no more hints" in hint("tied-beam")
    scope = {}
    exec(solution("tied-beam"), scope)
    assert check("tied-beam", scope["beam_search"]).accepted


def test_in_a_real_kernel():
    cells = [
        "from beamjudge import check\nimport os\ndef helper(x):\n    return 1 / x",
        "def f(start, trans, T, B):\n    return helper(0)\ncheck('tied-beam', f)",
        "check('tied-beam', lambda *args: os._exit(1))",
        TIES_WRONG + "check('tied-beam', beam_search)",
        RIGHT + "check('tied-beam', beam_search)",
        "check('tied-bean', beam_search)",
    ]
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(book, timeout=60, allow_errors=True).execute()
    raised, died, wrong, right, unknown = (cell.outputs[0] for cell in book.cells[1:])
    assert "your cell, line 4, in helper\n    return 1 / x" in raised.data["text/html"]
    assert "runtime error" in died.data["text/plain"]
    assert "data:image/svg+xml" in wrong.data["text/html"]
    assert "tied-beam: accepted" in right.data["text/html"]
    assert unknown.traceback == [f"beamjudge: {unknown.evalue}"]


def test_repeated_checks_get_fresh_arguments_and_still_catch_kept_state():
    def spoils_its_input(start, trans, T, B):
        result = with_helpers(start, trans, T, B)
        start.clear()
        return result

    def remembers(start, trans, T, B, answers={}):  # noqa: B006
        return answers.setdefault((len(start), T, B), with_helpers(start, trans, T, B))

    for _ in range(2):
        check("tied-beam", spoils_its_input)
        assert check("tied-beam", with_helpers).accepted
        assert check("tied-beam", remembers).verdict == "wrong-answer"

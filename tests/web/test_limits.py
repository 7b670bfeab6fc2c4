"""Code that runs away is stopped, and the page goes on working."""

import re

import pytest
from playwright.sync_api import expect

from kit import RIGHT, doing


@pytest.fixture
def solver(visitor):
    """Whatever a test does to Python, the right solution is accepted afterwards."""
    yield visitor.open("tied-beam")
    assert visitor.submit(RIGHT).verdict == "accepted"


def test_an_endless_loop_gets_its_verdict_line_and_prints(solver):
    solver.write(doing("print('got this far')", "while True: pass"))
    solver.click("Run examples")
    # The page answers while the loop spins.
    solver.click("Hints")
    expect(solver.view.get_by_role("heading", name="Hints")).to_be_visible()
    expect(solver.output).to_have_attribute("aria-busy", "true")
    assert solver.verdict().verdict == "time-limit"
    expect(solver.output).to_contain_text("tied_beam.py, line 3")
    expect(solver.output.get_by_role("log")).to_contain_text("got this far")


def test_a_loop_that_python_cannot_interrupt_ends_the_worker(solver):
    assert solver.submit(doing("import itertools", "any(itertools.repeat(0))")) is None
    expect(solver.output).to_contain_text("ran out of time")


def test_stop_ends_a_run_at_once(solver):
    solver.write(doing("while True: pass"))
    solver.click("Submit")
    solver.click("Stop")
    assert solver.verdict() is None
    expect(solver.output).to_have_text("Stopped.")


@pytest.mark.parametrize(
    "lines",
    [
        ("kept = []", "while True: kept += [bytearray(10**5) for _ in range(10)]"),
        ("x = []", 'while True: x.append("a" * 10**7)'),
    ],
    ids=["small steps", "large steps"],
)
def test_endless_growth_meets_the_memory_limit_and_is_capped(solver, lines):
    size = "import pyodide_js; print('megabytes', pyodide_js._module.HEAP8.length >> 20)"
    growing = doing("try:", *(f"    {line}" for line in lines), "finally:", f"    {size}")
    assert solver.submit(growing).verdict == "memory-limit"
    assert 512 < int(re.search(r"megabytes (\d+)", solver.output.inner_text())[1]) < 800


def test_one_huge_object_meets_the_memory_limit(solver):
    for huge in (
        "[0] * 10**10",
        "[0] * 10**9",
        "'ab' * (2 * 10**9)",
        "list(range(10**10))",
        "np.zeros(10**10)",
        "np.zeros((10**5, 10**5))",
    ):
        assert solver.run(doing("import numpy as np", huge)).verdict == "memory-limit", huge
    assert solver.run("TABLE = [0] * 10**10\n" + doing("TABLE")).verdict == "memory-limit"
    assert solver.run(doing("2.0 ** 10**4")).verdict == "runtime-error"


def test_a_demo_that_fills_the_memory_costs_nothing(solver):
    demo = "x = []\nwhile True: x.append(bytes(10**8))\n"
    assert solver.submit(demo + doing("if T == 1: bytes(2 * 10**8)")).verdict == "accepted"


def test_endless_recursion_and_exit_are_errors(solver):
    for line in ("beam_search(start, trans, T, B)", "raise SystemExit", "input()"):
        assert solver.run(doing(line)).verdict == "runtime-error"


def test_code_that_kills_python_is_told_so(solver):
    assert solver.run(doing("import os", "os._exit(3)")) is None
    expect(solver.output).to_contain_text("Python stopped")
    solver.errors.clear()


def test_memory_that_a_run_has_given_back_does_not_slow_later_runs(solver):
    counting = "import gc; print('collections', gc.get_stats()[2]['collections'])"

    def collections():
        solver.run(doing(counting))
        return int(re.search(r"collections (\d+)", solver.output.inner_text())[1])

    # A few objects that last, all over the memory, as the judge's own may be.
    scattering = doing("import sys", "sys.kept = [bytes(1000) for _ in range(230_000)][::200]")
    assert solver.run(scattering).verdict == "accepted"
    counts = [collections() for _ in range(5)]
    solver.run(doing("import sys", "sys.kept = None"))
    # Python makes one of its own now and then.
    assert counts[-1] - counts[0] <= 1


def test_what_one_run_leaves_behind_does_not_count_against_the_next(solver):
    # Each reading and each fresh run of a wrong solution loads this again.
    held = "held = [bytes(300 * 2**20)]\nheld.append(held)\n"
    assert solver.submit(held + doing("assert held", "B = 1")).verdict == "wrong-answer"
    expect(solver.output).not_to_contain_text("did not repeat")

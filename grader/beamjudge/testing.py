"""Judging from pytest: one test item for each group."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from .runner.host import hosts

if TYPE_CHECKING:
    from .judging.report import Report
    from .practice.check import Solution


def group_tests(
    problem: str,
    solution: "Solution",
    *,
    seed: int | None = None,
    pack: str | os.PathLike[str] | None = None,
) -> Callable[..., None]:
    """A test to assign to a `test_` name. A solution's path is relative to the test's file."""
    # Before the judge is imported, so that the runner starts on another core meanwhile.
    hosts.warm_up()
    from .errors import CannotJudge
    from .judging.suite import PRACTICE_SEED
    from .pack import open_pack
    from .practice.check import judge_solution

    entry = open_pack(pack)[problem]

    @cache
    def judged(folder: Path) -> "Report":
        located = solution if callable(solution) else folder / solution
        with _no_garbage_collection():
            return judge_solution(entry, located, PRACTICE_SEED if seed is None else seed)

    @pytest.mark.parametrize("group", [group.name for group in entry.problem.groups])
    def test(group: str, request: pytest.FixtureRequest) -> None:
        try:
            report = judged(request.path.parent)
        except CannotJudge as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not any(each.name == group and each.passed for each in report.groups):
            from .render.text import report_text

            pytest.fail(report_text(report, colour=False), pytrace=False)

    return test


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Building the cases would set off a search for cycles among all of pytest's objects."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()

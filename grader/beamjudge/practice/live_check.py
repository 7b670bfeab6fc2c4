"""Judging a function that is already in memory, as in a notebook's cell."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import CannotJudge, Refusal
from ..judging.judge import refused
from ..judging.submissions import Judged, judge_submission
from ..judging.suite import Suite
from ..runner.host.process import ProcessRunner, likely_cases
from ..submission.code import WRAPPER, Code, Live
from ..submission.files import read_submission
from ..submission.live import capture, is_from_a_pack, kernel_history, kernel_names
from .standalone import standalone

# What a function raises when it looks for something that was not copied with it.
_SIGNS_OF_A_POOR_COPY = ("NameError", "AttributeError", "KeyError", "IndexError", "ImportError")
_last_source: dict[tuple[Suite, bytes], str | None] = {}


def judge_function(suite: Suite, function: Callable[..., Any], examples: bool) -> Judged:
    if not callable(function):
        raise CannotJudge(
            f"check takes your function or a file's path, but got a {type(function).__name__}. "
            "Pass the function itself, without calling it."
        )
    judged = _judge_a_copy(suite, function, examples)
    name, names = suite.task.function, kernel_names()
    if is_from_a_pack(function):
        return _noted(judged, "This is beamjudge's own function. It would not count in a file.")
    if names is None or getattr(function, "__name__", "") == "<lambda>":
        return judged
    if not _is_found_by_name(function, name, names):
        return _noted(
            judged,
            f"A saved notebook is judged by its function called `{name}`, which this is not. "
            f"Rename yours, or add the line `{name} = {getattr(function, '__qualname__', '...')}`.",
        )
    if _may_be_a_poor_copy(judged):
        # Running the cells again rebuilds what cannot be copied, such as a lock.
        replayed = judge_submission(suite, kernel_history(), ProcessRunner, examples)
        if replayed.report.score > judged.report.score:
            return replayed
    return judged


def source_of(suite: Suite, function: Any, live: Live) -> str | None:
    """The text of a live function with what it uses, from its file or from the kernel's cells."""
    # Reading every cell takes longer than a small check, and the same copy has the same text.
    key = suite, live.pickled
    if (source := _last_source.get(key)) is None:
        source = _read_source(suite, function)
        _last_source.clear()
        _last_source[key] = source
    return source


def _read_source(suite: Suite, function: Any) -> str | None:
    defined = inspect.unwrap(function)
    if is_from_a_pack(function) or not hasattr(defined, "__code__"):
        return None
    path, name = Path(defined.__code__.co_filename), defined.__qualname__
    if name in (suite.task.function, f"{WRAPPER}.{suite.task.function}"):
        name = None
    elif not name.isidentifier():
        return None  # A lambda or an inner function has no statement of its own.
    names = defined.__globals__
    is_from_a_cell = names is kernel_names()
    if is_from_a_cell and not any(
        _is_found_by_name(each, name or suite.task.function, names) for each in (function, defined)
    ):
        return None  # A later cell has taken its name, and that version was not judged.
    try:
        code = kernel_history() if is_from_a_cell else read_submission(path)
        source = standalone(suite, code, name)
    except (CannotJudge, Refusal):
        return None
    return source if f"def {defined.__name__}" in source else None


def _judge_a_copy(suite: Suite, function: Callable[..., Any], examples: bool) -> Judged:
    try:
        live = capture(function)
    except Refusal as refusal:
        return Judged(refused(suite, refusal, examples), Code("", ()))
    runner = ProcessRunner(live)
    runner.warm_up()
    runner.expect(_likely_cases(suite, examples))
    return judge_submission(suite, live, ProcessRunner, examples)


@lru_cache(maxsize=1)
def _likely_cases(suite: Suite, examples: bool) -> bytes:
    """The next check is likely to be like this one."""
    return likely_cases(suite.task, suite.examples if examples else suite.cases)


def _may_be_a_poor_copy(judged: Judged) -> bool:
    if not judged.results:
        return judged.report.verdict != "not-attempted"
    return any(result.outcome.error in _SIGNS_OF_A_POOR_COPY for result in judged.results)


def _is_found_by_name(function: Any, name: str, names: dict[str, Any]) -> bool:
    method = getattr(names.get(WRAPPER), name, None)
    return names.get(name) is function or method is getattr(function, "__func__", function)


def _noted(judged: Judged, note: str) -> Judged:
    return judged._replace(report=replace(judged.report, notes=(*judged.report.notes, note)))

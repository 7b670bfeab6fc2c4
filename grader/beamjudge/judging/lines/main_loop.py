"""A solution's variables after each pass of its main loop, beside the right search's steps."""

import ast
from collections.abc import Iterator

from ...compare import misfit
from ...runner.protocol.experiment import MOST_PASSES, Loop, experiment
from ...runner.protocol.outcome import Runner
from ...tree import Node, Tree
from ..report import LoopPass, LoopRun
from ..suite import Case, Suite
from .survey import MOST_LINES, Survey

_MOST_VARIABLES = 4
_MOST_CHARACTERS = 240
_MOST_NODES = 6

Snapshot = dict[str, str]


def loop_run(
    suite: Suite, runner: Runner, small: Case, surveyed: Survey, tree: Tree | None
) -> LoopRun | None:
    """None if no loop ran, or if it changed nothing that was there before it."""
    if (loop := _main_loop(surveyed, suite.task.function)) is None:
        return None
    # A session of its own: what is shown must come from code that has seen no hidden case.
    with runner.open(suite.task) as session:
        outcomes = list(session.run([experiment(small, loop, MOST_LINES)]))
    if not outcomes or misfit(outcomes[0].value, list[list[tuple[str, str]]]):
        return None
    snapshots: list[Snapshot] = [dict(each) for each in outcomes[0].value[: MOST_PASSES + 1]]
    if not snapshots:
        return None
    before, *passes = snapshots
    names = [name for name in before if any(each.get(name) != before[name] for each in passes)]
    if not names:
        return None
    steps = tree.steps() if tree else []
    steps_before = int(bool(steps) and _holds_the_score_of(steps[0][0], before, names))
    rows = []
    for number, snapshot in enumerate(snapshots):
        shown = (f"{name} = {snapshot.get(name, '?')}" for name in names[:_MOST_VARIABLES])
        step = number + steps_before
        right = _kept(tree, steps[step - 1], step) if tree and 0 < step <= len(steps) else ""
        when = f"after pass {number}" if number else "before the loop"
        rows.append(LoopPass(when, tuple(map(_shortened, shown)), right))
    return LoopRun(loop.header, tuple(rows))


def _main_loop(surveyed: Survey, function_name: str) -> Loop | None:
    """The longest loop whose body ran, in the graded function if that has one."""
    loops = []
    for file in surveyed.files:
        for function in file.functions:
            for node in _loops_in(function):
                body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
                if node.lineno < body.start and file.lines_run.intersection(body):
                    order = function.name == function_name, len(body)
                    loops.append((order, Loop(file.filename, node.lineno, body)))
    return max(loops, key=lambda each: each[0])[1] if loops else None


def _loops_in(function: ast.FunctionDef) -> Iterator[ast.For | ast.While]:
    return (node for node in ast.walk(function) if isinstance(node, ast.For | ast.While))


def _holds_the_score_of(node: Node, snapshot: Snapshot, names: list[str]) -> bool:
    """Many solutions take the first step before their loop, and this is how that shows."""
    return node.score != 0 and any(f"{abs(node.score):.4g}" in snapshot[name] for name in names)


def _kept(tree: Tree, nodes: list[Node], number: int) -> str:
    kept = [
        f"{tree.name(node.path)} {node.score:.4g}{' (finished)' * (node.fate == 'finished')}"
        for node in nodes
        if node.fate != "pruned"
    ]
    more = f" and {len(kept) - _MOST_NODES} more" if len(kept) > _MOST_NODES else ""
    return f"step {number} keeps {'; '.join(kept[:_MOST_NODES]) or 'nothing'}{more}"


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[: _MOST_CHARACTERS - 3]}..."

"""An accepted solution as the text of one Python file, to keep."""

import ast
from collections.abc import Sequence

from ..judging.suite import Suite
from ..submission.code import Code
from ..submission.reading.readings import Outline
from ..submission.reading.statements import Statement
from ..submission.reading.usage import Usage


def standalone(suite: Suite, code: Code, name: str | None = None) -> str:
    """The function and what it uses, without demos or the rest of a lesson.

    `name` is the learner's name for the function, where that is not the spec's.
    """
    function = suite.task.function
    outline = Outline(code, suite.entry.id, name or function, suite.task.parameters)
    ran = outline.statements_of(code.reading if code.reading.places else next(outline.readings()))
    ran = _without_replaced(ran, outline.usage(ran))
    # A call such as `plt.show()` sets up nothing that the function uses. `sys.path.append` may.
    used = outline.usage(ran).names | {"sys"}
    ran = [
        each
        for each in ran
        if not isinstance(each.node, ast.Expr) or each.reads & used or not each.alters
    ]
    needed = outline.usage(ran).needed(ran)
    # Any cell may begin with such an import, but a file must have them all at its top.
    needed.sort(key=lambda each: not each.is_future_import)
    text, previous = "", None
    for statement in needed:
        if statement.is_import and statement.text in text.splitlines():
            continue
        if previous:
            text += "\n\n\n" if previous.is_definition or statement.is_definition else "\n"
        text, previous = text + statement.text, statement
    return f"{text}\n\n\n{function} = {name}\n" if name else f"{text}\n"


def _without_replaced(statements: Sequence[Statement], usage: Usage) -> list[Statement]:
    """Leaves out each earlier version of a function that is defined again."""
    last = {each.node.name: each for each in statements if isinstance(each.node, ast.FunctionDef)}
    # As in `slow = search` or `TABLE = build()`, which use the version that is above them.
    used_early = {
        name
        for each in usage.needed(statements)
        if each.runs_code
        for name in usage.reached_by(each) & last.keys()
        if each.place < last[name].place
    }
    return [
        each
        for each in statements
        if not isinstance(each.node, ast.FunctionDef)
        or last[each.node.name] is each
        or each.node.name in used_early
    ]

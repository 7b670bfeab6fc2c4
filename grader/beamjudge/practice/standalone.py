"""An accepted solution as the text of one Python file, to keep."""

import ast
from collections.abc import Sequence

from ..judging.suite import Suite
from ..submission.code import Code
from ..submission.reading.readings import Outline
from ..submission.reading.statements import Statement


def standalone(suite: Suite, code: Code, name: str | None = None) -> str:
    """The function and what it uses, without demos or the rest of a lesson.

    `name` is the learner's name for the function, where that is not the spec's.
    """
    function = suite.task.function
    outline = Outline(code, suite.entry.id, name or function, suite.task.parameters)
    ran = outline.statements_of(code.reading if code.reading.places else next(outline.readings()))
    ran = _without_replaced(ran)
    # A call such as `plt.show()` sets up nothing that the function uses. `sys.path.append` may.
    used = outline.usage(ran).names | {"sys"}
    ran = [
        each
        for each in ran
        if not isinstance(each.node, ast.Expr) or each.reads & used or not each.alters
    ]
    text, previous = "", None
    for statement in outline.usage(ran).needed(ran):
        if statement.is_import and statement.text in text.splitlines():
            continue
        if previous:
            text += "\n\n\n" if previous.is_definition or statement.is_definition else "\n"
        text, previous = text + statement.text, statement
    return f"{text}\n\n\n{function} = {name}\n" if name else f"{text}\n"


def _without_replaced(statements: Sequence[Statement]) -> list[Statement]:
    """Leaves out each earlier version of a function that is defined again."""
    last = {each.node.name: each for each in statements if isinstance(each.node, ast.FunctionDef)}
    # As in `slow = search`, which still holds the earlier version.
    held = {
        each.node.value.id
        for each in statements
        if isinstance(each.node, ast.Assign) and isinstance(each.node.value, ast.Name)
    }
    return [
        each
        for each in statements
        if not isinstance(each.node, ast.FunctionDef)
        or last[each.node.name] is each
        or each.node.name in held
    ]

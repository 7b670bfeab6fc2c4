"""One marked case, made ready to show: its input as pasteable code, and what a tutor would add."""

import re
from contextlib import suppress
from typing import Any

from ..models import Model
from ..problem import Explanation
from ..runner.protocol.plain import Opaque, simplified
from .report import ShownCase
from .suite import Case, Result, Suite

_LINE = 88
_DEEPEST = 20
_USUAL_IMPORTS = {
    "np": "import numpy as np",
    "torch": "import torch",
    "F": "import torch.nn.functional as F",
    **{name: f"import {name}" for name in ("math", "heapq", "itertools", "collections", "re")},
}


def shown_case(suite: Suite, result: Result, after: Case | None = None) -> ShownCase:
    case, outcome, problem = result.case, result.outcome, suite.problem
    explanation = Explanation()
    if result.attempt and not outcome.error:
        # A solution can report any calls it likes. Losing the notes must not lose the verdict.
        with suppress(Exception):
            explanation = problem.explain(result.attempt)
    reproduce = call_source(suite, case)
    if after:
        reproduce = f"{call_source(suite, after)}\n\n{reproduce}"
    return ShownCase(
        arguments={
            name: _described(value) for name, value in zip(suite.task.parameters, case.args)
        },
        expected=problem.wanted or case.expected,
        got=_described(outcome.value),
        reproduce=reproduce,
        passed=not result.fault,
        returned=not outcome.error,
        wanted=problem.wanted,
        notes=tuple(filter(None, explanation.notes)),
        tree=explanation.tree,
        grid=explanation.grid and explanation.grid.cut(),
        traceback=f"{outcome.lines}\n{outcome.summary}".strip(),
        printed=outcome.printed,
        args=tuple(case.args),
        returns=problem.returns,
    )


def _described(value: Any, depth: int = 0) -> Any:
    """Plain data and tables of it, shallow enough for any view to walk."""
    if depth > _DEEPEST:
        return Opaque("more")
    if isinstance(value, Model):
        value = value.describe()
    if isinstance(value, dict):
        return {key: _described(item, depth + 1) for key, item in value.items()}
    value = simplified(value)
    return [_described(item, depth + 1) for item in value] if type(value) is list else value


def call_source(suite: Suite, case: Case) -> str:
    lines, numbers = [], {}
    for name, value in zip(suite.task.parameters, case.args):
        if isinstance(value, Model):
            lines.append(value.source(name))
        elif type(value) in (int, float):
            numbers[name] = literal(value)
        else:
            lines.append(f"{name} = {literal(value, indent=len(name) + 3)}")
    if numbers:
        lines.append(f"{', '.join(numbers)} = {', '.join(numbers.values())}")
    lines.append(f"{suite.task.function}({', '.join(suite.task.parameters)})")
    source = "\n".join(lines)
    if re.search(r"\binf\b", source):
        source = f"from math import inf\n{source}"
    if "np.array(" in source:
        source = f"import numpy as np\n{source}"
    if "torch.tensor(" in source:
        source = f"import torch\n{source}"
    return source


def literal(value: Any, indent: int = 0) -> str:
    """Python that gives the value back exactly, with a row a line when it is a long table."""
    if hasattr(value, "detach"):
        return f"torch.tensor({literal(value.tolist(), indent + 13)}, dtype={value.dtype})"
    if hasattr(value, "dtype"):
        return f"np.array({literal(value.tolist(), indent + 9)}, dtype={str(value.dtype)!r})"
    text = repr(value)
    if type(value) is list and indent + len(text) > _LINE and type(value[0]) in (list, tuple):
        return "[" + (",\n" + " " * (indent + 1)).join(map(repr, value)) + "]"
    return text


def what_happened(suite: Suite, result: Result) -> str:
    outcome, task = result.outcome, suite.task
    if outcome.limit == "time-limit":
        return f"{task.function} ran out of time. Is there an endless loop, or too much work?"
    if outcome.limit == "memory-limit":
        return (
            f"{task.function} needed more than {task.megabytes} MB of memory. "
            "Is there an endless loop, or a list that is never cut down?"
        )
    if outcome.error == "SystemExit":
        return f"{task.function} called exit() where it should return its answer."
    if outcome.error == "ProcessEnded":
        return outcome.summary
    if outcome.error:
        return f"{task.function} raised {outcome.summary}{_missing_import(outcome.summary)}"
    fault = result.fault or ""
    return f"Your {fault}" if fault.startswith("result") else fault


def _missing_import(error: str) -> str:
    undefined = re.fullmatch(r"NameError: name '(\w+)' is not defined", error)
    line = undefined and _USUAL_IMPORTS.get(undefined[1])
    return f". Is `{line}` missing?" if line else ""

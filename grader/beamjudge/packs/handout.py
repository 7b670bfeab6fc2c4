"""What students may have of a pack: specs, starters and examples. None of it needs beamjudge."""

import copy
import inspect
import json
import re
import runpy
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from .. import compare, examples, models
from ..errors import CannotJudge
from ..judging.counterexample import call_source, literal
from ..judging.suite import Case, Suite, blaming_the_pack
from ..pack import Entry
from ..problem import same_result
from ..runner.inline import run_trusted
from ..runner.protocol import plain
from ..runner.protocol.outcome import Outcome
from .verify import damaged

CHECKER = "example_checker"
OWN_CHECK = "example_check.py"
_MOST_SPARE_CALLS = 1000
_RELATIVE_IMPORT = re.compile(r"^from (\.+)([\w.]+) import (?:\([^)]*\)|.*)\n", re.MULTILINE)

_SCRIPT = '''"""The examples of {id}. Run: python {stem}_examples.py"""

from {checker} import Examples, solution_in

{function} = solution_in("{stem}", "{function}")
{examples}
examples.finish()
'''


def handout_files(problems: Sequence[Entry], with_notebooks: bool = False) -> dict[str, bytes]:
    files = {}
    for entry in problems:
        spec, starter = (_text(entry, it) for it in (entry.spec_path, entry.starter_path))
        with blaming_the_pack(entry):
            calls = _calls(entry)
            if (entry.folder / OWN_CHECK).exists():
                files[f"{entry.stem}_check.py"] = _own_check(entry)
        files[f"{entry.stem}.md"] = spec
        files[f"{entry.stem}.py"] = starter.replace(
            f"{entry.stem}.md.", f"{entry.stem}.md. To try it: python {entry.stem}_examples.py"
        )
        files[f"{entry.stem}_examples.py"] = _SCRIPT.format(
            id=entry.id,
            stem=entry.stem,
            checker=CHECKER,
            function=entry.problem.function,
            examples=calls,
        )
        if with_notebooks:
            files[f"{entry.stem}.ipynb"] = _notebook(spec, starter, calls)
    uses_models = any(
        re.search(rf"{CHECKER} import \w*(Model|Hashed)", it) for it in files.values()
    )
    files[f"{CHECKER}.py"] = _checker([compare, plain, *[models] * uses_models, examples])
    return {name: text.encode() for name, text in files.items()}


def _text(entry: Entry, path: Path) -> str:
    return entry.text(path).replace(f"`beamjudge show {entry.id}`", f"{entry.stem}.md")


def _checker(modules: Sequence[ModuleType]) -> str:
    """The judge's own comparison as one file, so that the two cannot disagree."""
    own_lines = re.compile(r'\A""".*?"""\n|^from \.[^\n]*\n', re.DOTALL | re.MULTILINE)
    sources = [own_lines.sub("", inspect.getsource(module)) for module in modules]
    return "\n".join(
        ['"""Runs the examples. There is nothing for you to change here."""', *sources]
    )


def _own_check(entry: Entry) -> str:
    """The problem's check for its examples, as one file. It must agree with the judge."""
    source, suite = _joined(entry.folder / OWN_CHECK), Suite(entry)
    names: dict[str, Any] = {}
    exec(compile(source, OWN_CHECK, "exec"), names)
    form = entry.problem.returns
    for case in suite.examples:
        for value in [case.expected, *damaged(case.expected)]:
            if compare.misfit(value, form):
                continue
            with compare.tolerance_of(suite.tolerance):
                fault = names["check"](*copy.deepcopy(case.args), compare.conform(value, form))
            if bool(fault) != bool(suite.mark(case, Outcome(value)).fault):
                raise CannotJudge(
                    f"{OWN_CHECK} of {entry.id} {'rejects' if fault else 'accepts'} the result "
                    f"{compare.brief(value)}, and the judge does not. Make them agree."
                )
    source = source.replace("from beamjudge.compare ", f"from {CHECKER} ")
    if re.search(r"^\s*(from|import) beamjudge", source, re.MULTILINE):
        raise CannotJudge(f"Of beamjudge, {OWN_CHECK} of {entry.id} may import only from compare.")
    return source


def _joined(path: Path) -> str:
    """A file, with the text of each file that it imports relatively in place of that import."""

    def imported(found: re.Match[str]) -> str:
        folder = path.parents[len(found[1]) - 1]
        return _joined(folder.joinpath(*found[2].split(".")).with_suffix(".py"))

    return _RELATIVE_IMPORT.sub(imported, path.read_text("utf-8"))


def _calls(entry: Entry) -> str:
    suite, problem = Suite(entry), entry.problem
    form = problem.returns.__name__ if type(problem.returns) is type else repr(problem.returns)
    settings = [problem.function, f"returns={form}", f"tolerance={problem.tolerance!r}"]
    if suite.task.unchanged:
        settings.append(f"unchanged={list(suite.task.unchanged)}")
    imports = []
    if has_own_check := (entry.folder / OWN_CHECK).exists():
        imports.append(f"from {entry.stem}_check import check as own_check\n")
        settings.append("own_check=own_check")
    elif _takes_numbers_as_booleans(suite):
        settings.append("numbers_as_booleans=True")
    parts = [f"examples = Examples({', '.join(settings)})\n"]
    # The judge's checker stays private, and the reference's construction is the answer.
    is_lenient = not (problem.wanted or has_own_check) and _allows_other_answers(suite)
    for case in suite.examples:
        setting = call_source(suite, case).rpartition("\n")[0].replace("beamjudge.models", CHECKER)
        if "beamjudge" in setting:
            raise CannotJudge(
                f"An example of {entry.id} has a callback whose source needs beamjudge, so it "
                "cannot go in a handout. Use a TableModel in the examples."
            )
        goal = (
            f"wanted={problem.wanted!r}" if problem.wanted else f"expected={literal(case.expected)}"
        )
        arguments = [*entry.parameters, goal, *["others_may_be_right=True"] * is_lenient]
        if (most := _most_calls(suite, case)) is not None:
            arguments += [f"counted={list(case.metered)}", f"most_calls={most}"]
        parts.append(f"{setting}\nexamples.check({', '.join(arguments)})\n")
    source = "\n".join(parts)
    if re.search(r"\binf\b", source):
        imports.append("from math import inf\n")
    return "\n".join([*imports, source])


def _takes_numbers_as_booleans(suite: Suite) -> bool:
    def as_numbers(value: Any) -> Any:
        if type(value) is list:
            return list(map(as_numbers, value))
        return int(value) if type(value) is bool else value

    results = [(case, as_numbers(case.expected)) for case in suite.examples]
    return any(
        not compare.agree(value, case.expected) and not suite.mark(case, Outcome(value)).fault
        for case, value in results
    )


def _most_calls(suite: Suite, case: Case) -> int | None:
    """The checker's limit on calls to callbacks. None unless it goes by their number alone."""
    if not case.metered:
        return None
    outcome = run_trusted(suite.entry.reference, suite.task, case)
    needed = len(outcome.calls)
    # These calls have no arguments, so a checker that reads them raises, or rejects the first try.
    with suppress(Exception):
        for count in range(needed, needed + _MOST_SPARE_CALLS):
            if suite.mark(case, outcome._replace(calls=[[]] * count)).fault:
                return count - 1 if count > needed else None
    return None


def _allows_other_answers(suite: Suite) -> bool:
    """Whether the checker is seen to accept any result but the reference's."""
    if suite.problem.check is same_result:
        return False
    path, function = suite.entry.folder / "independent.py", suite.task.function
    other = runpy.run_path(str(path))[function] if path.exists() else suite.entry.reference
    for case in [*suite.examples, *(case for case in suite.cases[::10] if not case.is_large)]:
        for value in [plain.plain(other(*copy.deepcopy(case.args))), *damaged(case.expected)]:
            with compare.tolerance_of(suite.tolerance):
                differs = not compare.agree(value, case.expected)
            if differs and not suite.mark(case, Outcome(value)).fault:
                return True
    return False


def _notebook(spec: str, starter: str, calls: str) -> str:
    needs = "# This needs the handout's other files beside the notebook."
    run = f"{needs}\nfrom {CHECKER} import Examples\n\n{calls}"
    code: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "execution_count": None,
        "outputs": [],
    }
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": spec},
        *({**code, "source": text.rstrip()} for text in (starter, run)),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
    return json.dumps({**notebook, "cells": cells}, indent=1)

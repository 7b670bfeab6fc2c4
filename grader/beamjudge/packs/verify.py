"""Testing a problem: everything that must hold before anyone is judged on it."""

import doctest
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..authoring.steps import Change
from ..compare import agree, brief
from ..errors import CannotJudge, Refusal
from ..judging.diagnosis.one_mistake import best_suspect, suspects_among
from ..judging.judge import judge, run_cases
from ..judging.suite import Case, Suite, Variant, blaming_the_pack
from ..models import Model
from ..pack import Entry
from ..practice.check import judge_solution
from ..problem import Mistake, Stock
from ..runner.inline import InlineRunner
from ..runner.protocol.outcome import Outcome
from ..runner.protocol.plain import Opaque, plain
from ..submission.files import read_submission
from ..submission.notebooks import notebook_cells
from .stated_limits import limit_flaws
from .stock_check import StockCheck
from .verify_rounds import rule_flaws

_JUNK: list[Any] = [None, [], [[]], [[], []], 0, -1.5, math.nan, "", "junk", True, Opaque("junk")]


def flaws(entry: Entry, seeds: Iterable[int]) -> list[str]:
    """What is wrong with a problem; nothing if it is sound. It stops at the first bad seed."""
    needed = [entry.folder / "about.toml", entry.folder / "problem.py", entry.starter_path]
    if missing := [path for path in [*needed, *_right_files(entry)] if not path.is_file()]:
        return [f"{path.relative_to(entry.pack.root).as_posix()} is missing" for path in missing]
    try:
        with blaming_the_pack(entry):
            suite = Suite(entry)
            found = [*_paperwork(entry), *_examples(suite), *_files(entry), *_junk(suite)]
            found += rule_flaws(entry)
            stock = StockCheck(suite)
            for seed in seeds:
                suite = Suite(entry, seed)
                at_seed = [*_cases(suite), *_right_solutions(suite), *_mistakes(suite)]
                at_seed += stock.flaws(suite)
                if at_seed:
                    return found + [f"seed {seed}: {flaw}" for flaw in at_seed]
            return found
    except CannotJudge as error:
        return [str(error)]


def _paperwork(entry: Entry) -> Iterator[str]:
    problem, about, spec = entry.problem, entry.about, entry.text(entry.spec_path)
    if not math.isclose(sum(group.weight for group in problem.groups), 1):
        yield "the groups' weights do not sum to 1"
    facts = [f"{problem.seconds:g} s", f"{problem.megabytes} MB"]
    facts += [f"{about.difficulty} · {about.minutes} minutes"]
    facts += [f"`{group.name}` | {100 * group.weight:g}%" for group in problem.groups]
    yield from (f"spec.md does not say “{fact}”" for fact in facts if fact not in spec)
    groups = [group.name for group in problem.groups]
    if problem.declared:
        yield from limit_flaws(spec, problem.declared)
    if problem.shared_cases not in (None, *groups):
        yield f"shared_cases, {problem.shared_cases}, is not one of {', '.join(groups)}"
    for mistake in entry.mistakes:
        if mistake.group not in groups:
            yield f"the group of {mistake.id}, {mistake.group}, is not one of {', '.join(groups)}"
    if entry.notebook_path.exists():
        cells = notebook_cells(entry.text(entry.notebook_path))
        lines = [line for cell in cells for line in cell.text.splitlines()]
        headings = {line.lstrip("# ") for line in lines if line.startswith("#")}
        for section in {mistake.section for mistake in entry.mistakes} - headings:
            yield f"the notebook has no section “{section}”"


def _examples(suite: Suite) -> Iterator[str]:
    """Runs the spec's `>>>` lines with the reference. Each one with a result is an example."""
    entry = suite.entry
    # A closing fence would read as part of the result before it.
    lines = doctest.DocTestParser().get_examples(entry.text(entry.spec_path).replace("```", ""))
    scope: dict[str, Any] = {suite.task.function: entry.reference, "inf": math.inf}
    stated = []
    for line in lines:
        if line.want:
            stated.append((plain(eval(line.source, scope)), plain(eval(line.want, scope))))
        else:
            exec(line.source, scope)
    if not stated or len(stated) != len(suite.examples):
        yield f"spec.md has {len(stated)} examples, and problem.py {len(suite.examples)}"
    hidden = {repr(case.args) for case in suite.cases}
    for number, (case, (computed, claimed)) in enumerate(zip(suite.examples, stated), start=1):
        if not agree(computed, case.expected):
            yield f"example {number} has other arguments in spec.md than in problem.py"
        elif not agree(claimed, computed) and (fault := suite.mark(case, Outcome(claimed)).fault):
            yield f"example {number} of spec.md does not hold: {fault}"
        if repr(case.args) not in hidden:
            yield f"example {number} is in no group, so a solution could fail it and be accepted"


def _right_files(entry: Entry) -> list[Path]:
    return [entry.reference_path, entry.folder / "independent.py"]


def _files(entry: Entry) -> Iterator[str]:
    """Judges the pack's files as a learner's would be: in another process, under the limits."""
    wanted = dict.fromkeys(_right_files(entry), "accepted")
    wanted[entry.starter_path] = "not-attempted"
    if entry.notebook_path.exists():
        wanted[entry.notebook_path] = "not-attempted"
    for path, verdict in wanted.items():
        report = judge_solution(entry, path)
        if report.verdict != verdict:
            advice = "Its body should be `raise NotImplementedError`."
            ran = (report.verdict, verdict) == ("wrong-answer", "not-attempted")
            cause = advice if ran else report.message
            yield f"{path.name} is {report.verdict}, not {verdict}: {cause}"


def _junk(suite: Suite) -> Iterator[str]:
    for junk in _JUNK:
        if not any(suite.mark(case, Outcome(junk)).fault for case in suite.cases):
            yield f"a solution that always returns {junk!r} is accepted"
    # The checker and the explanation must also survive results that are nearly right.
    for case in suite.cases[:: max(len(suite.cases) // 40, 1)]:
        for value in damaged(case.expected):
            if attempt := suite.mark(case, Outcome(value)).attempt:
                suite.problem.explain(attempt)
                for mistake in suite.entry.mistakes:
                    if mistake.sign:
                        mistake.sign(attempt)


def damaged(value: Any) -> Iterator[Any]:
    """Copies of a result with one thing wrong."""
    if type(value) is list:
        yield from ([], value[:-1], value[1:], value + value[-1:], value[::-1])
        for index in {0, len(value) - 1} if value else ():
            for item in damaged(value[index]):
                yield [*value[:index], item, *value[index + 1 :]]
    elif type(value) is dict:
        yield from ({}, {**value, "extra": 0}, dict([*value.items()][1:]))
        for key in [*value][:2]:
            yield from ({**value, key: item} for item in damaged(value[key]))
    elif type(value) is float:
        yield from (math.nan, math.inf, -math.inf, 1e308, -1e308, 0.0, -value)
    elif type(value) is int:
        yield from (-1, value + 1, 10**6, 10**30)
    elif type(value) is str:
        yield from ("", value + "\ud800", value[:-1])


def _cases(suite: Suite) -> Iterator[str]:
    for case in suite.cases:
        if broken := suite.problem.broken_rule(case.args):
            yield f"a case of {case.group} is not valid: {broken.message} {brief(case.args, 300)}"
            return
        if not suite.problem.allowed(*case.args):
            yield f"a case of {case.group} is not valid or not fair: {brief(case.args, 300)}"
            return
    again = Suite(suite.entry, suite.seed).cases
    if len(again) != len(suite.cases) or not all(map(_is_same_input, suite.cases, again)):
        yield "the same seed gave different cases: draw only from `rng`"


def _is_same_input(first: Case, second: Case) -> bool:
    def values(case: Case) -> str:
        return repr([it if isinstance(it, Model) else plain(it) for it in case.args])

    # A tensor's pickle holds its address, so equal tensors have different pickles.
    return first.pickled == second.pickled or values(first) == values(second)


def _right_solutions(suite: Suite) -> Iterator[str]:
    for path in _right_files(suite.entry):
        try:
            results = run_cases(suite, InlineRunner(read_submission(path)), suite.cases)
        except Refusal as refusal:
            yield f"{path.name}: {refusal}"
            continue
        if failed := next((result for result in results if result.fault), None):
            args = brief(failed.case.args, 300)
            yield f"{path.name} fails {failed.case.group} on {args}: {failed.fault}"


def required_variants(listed: Mistake | Stock, mistake: Mistake) -> Sequence[Variant]:
    """Those that must each fail. A derived one may be harmless, unless it is off by one."""
    is_off_by_one = isinstance(listed, Stock) and listed.off_by_one
    return mistake.variants if is_off_by_one else listed.variants


def _mistakes(suite: Suite) -> Iterator[str]:
    for listed, mistake in zip(suite.entry.listed_mistakes, suite.entry.mistakes):
        required = required_variants(listed, mistake)
        for number, variant in enumerate(required):
            if flaw := _misjudged(suite, mistake, variant):
                yield f"{mistake.id} (variant {number}) {flaw}"
        if derived := mistake.variants[len(required) :]:
            if all(_misjudged(suite, mistake, variant) for variant in derived):
                first = _misjudged(suite, mistake, derived[0])
                yield f"no stock variant of {mistake.id} is recognised. The first {first}"
        elif isinstance(listed, Stock) and not required:
            yield f"the stock mistake {mistake.id} does not apply to these inputs"


def _misjudged(suite: Suite, mistake: Mistake, variant: Change | Callable[..., Any]) -> str | None:
    runner = InlineRunner(suite.entry.wrong_solution(variant))
    report = judge(suite, runner)
    if not any(g.name == mistake.group and g.reached and not g.passed for g in report.groups):
        return f"does not fail the group {mistake.group}"
    if report.mistake and report.mistake.id == mistake.id:
        return None
    given = f"the name {report.mistake.id}" if report.mistake else "no name"
    if other := report.mistake or _rival(suite, mistake, runner):
        return (
            f"is given {given}: {mistake.id} and {other.id} overlap. Merge them, or add "
            "cases on which they give different results."
        )
    return f"is given no name: {report.message}"


def _rival(suite: Suite, mistake: Mistake, runner: InlineRunner) -> Mistake | None:
    """Another mistake that fits by itself. Where two fit equally well, neither is named."""
    results = list(run_cases(suite, runner, suite.cases))
    failed, passed = [it for it in results if it.fault], [it for it in results if not it.fault]
    others = (other for other in suite.entry.mistakes if other.id != mistake.id)
    return next(
        (other for other in others if best_suspect(suspects_among([other]), failed, passed)), None
    )

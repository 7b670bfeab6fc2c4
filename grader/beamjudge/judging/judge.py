"""Cases and a runner in, a report out. No I/O here or below, so that it also runs in a browser."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

from ..errors import Refusal
from ..runner.protocol.outcome import Runner, Session
from .counterexample import shown_case, what_happened
from .marks import remarked
from .report import GroupResult, Report, Verdict
from .suite import Case, Result, Suite, blaming_the_pack


class Diagnosis(NamedTuple):
    report: Report
    # The one on which the counterexample fails as it is shown.
    runner: Runner


def judge(suite: Suite, runner: Runner) -> Report:
    """The verdict on whatever the runner loads. A learner's work goes to `judge_submission`."""
    with blaming_the_pack(suite.entry):
        try:
            return report_on(suite, runner, run_cases(suite, runner, suite.cases)).report
        except Refusal as refusal:
            return refused(suite, refusal)


def report_on(
    suite: Suite, runner: Runner, results: Sequence[Result], libraries: tuple[str, ...] = ()
) -> Diagnosis:
    """The verdict on the hidden cases. The solution may use float32 from these `libraries`."""
    if any(result.fault for result in results):
        return _diagnosed(suite, runner, results, libraries)
    # A construction is worth seeing even when it is right.
    shown = (shown_case(suite, results[0]),) if suite.problem.wanted else ()
    message, groups = f"All {len(results)} hidden cases pass.", mark_groups(suite, results)
    report = Report(
        suite.entry.id, "accepted", 1.0, len(results), suite.seed, message, groups, examples=shown
    )
    return Diagnosis(report, runner)


def bare_verdict(suite: Suite, results: Sequence[Result]) -> Report:
    """What is known of a failing solution before its diagnosis: no causes, and no score yet."""
    first = next(result for result in results if result.fault)
    verdict, groups = cast(Verdict, first.verdict), mark_groups(suite, results)
    return Report(suite.entry.id, verdict, 0.0, len(suite.cases), suite.seed, "", groups)


def report_on_examples(suite: Suite, results: Sequence[Result]) -> Report:
    """The verdict on the spec's examples alone, each of them shown with what it printed."""
    shown = tuple(shown_case(suite, result) for result in results)
    failed = next((index for index, result in enumerate(results) if result.fault), None)
    passed = failed is None
    return Report(
        problem=suite.entry.id,
        verdict="accepted" if failed is None else cast(Verdict, results[failed].verdict),
        score=float(passed),
        cases=len(suite.examples),
        seed=suite.seed,
        message="The examples pass. The hidden cases have not been run."
        if failed is None
        else f"Example {failed + 1} fails. {what_happened(suite, results[failed])}",
        groups=(GroupResult("examples", passed, 1.0),),
        counterexample=None if failed is None else shown[failed],
        examples=shown,
        examples_only=True,
    )


def refused(suite: Suite, refusal: Refusal, examples_only: bool = False) -> Report:
    """The report on a submission that could not be run."""
    return Report(
        problem=suite.entry.id,
        verdict=cast(Verdict, refusal.verdict),
        score=0.0,
        cases=len(suite.examples if examples_only else suite.cases),
        seed=suite.seed,
        message=str(refusal),
        groups=tuple(GroupResult(g.name, False, g.weight, False) for g in suite.problem.groups),
        traceback=refusal.traceback,
        examples_only=examples_only,
    )


def run_cases(suite: Suite, runner: Runner, cases: Sequence[Case] | None = None) -> list[Result]:
    """Marks cases in order, by default the hidden ones.

    A limit ends the run; a dead process only ends its group.
    """
    results: list[Result] = []
    while cases is None or cases:
        with runner.open(suite.task) as session:
            # The first time, they are built now, while the other process loads the solution.
            cases = cases or suite.cases
            finished = all(_ran(suite, session, batch, results) for batch in _batches(cases))
        last = results[-1]
        if finished or last.outcome.limit:
            break
        later = cases[cases.index(last.case) + 1 :]
        cases = [case for case in later if case.group != last.case.group]
    return results


def _batches(cases: Sequence[Case]) -> Iterator[Sequence[Case]]:
    """Breaks before each group's large cases, which are only worth running if it still passes."""
    breaks = [at for at in range(1, len(cases)) if cases[at].is_large > cases[at - 1].is_large]
    return (cases[start:end] for start, end in pairwise([0, *breaks, len(cases)]))


def _ran(suite: Suite, session: Session, batch: Sequence[Case], results: list[Result]) -> bool:
    """Adds to `results`, and says whether the session can go on."""
    failed = {result.case.group for result in results if result.fault}
    batch = [case for case in batch if not (case.is_large and case.group in failed)]
    outcomes = session.run(batch)
    for case in batch:
        # Worked out now, while the other process is busy.
        _ = case.expected
        results.append(result := suite.mark(case, next(outcomes)))
        if result.outcome.is_final:
            return False
    return True


def mark_groups(suite: Suite, results: Sequence[Result]) -> tuple[GroupResult, ...]:
    failed = {result.case.group for result in results if result.fault}
    ran = {result.case for result in results}
    unfinished = {case.group for case in suite.cases if case not in ran} - failed
    subjects = suite.entry.group_subjects if failed else {}
    return tuple(
        GroupResult(
            name,
            passed=name not in failed | unfinished,
            weight=weight,
            reached=name not in unfinished,
            subject=subjects.get(name, "") if name in failed else "",
        )
        for name, weight, _ in suite.problem.groups
    )


def share_passed(suite: Suite, results: Sequence[Result]) -> float:
    """The weight of the groups that pass, or for the spec's examples, the share of them."""
    if not results[0].case.group:
        return sum(not result.fault for result in results) / len(suite.examples)
    return round(sum((each.weight for each in mark_groups(suite, results) if each.passed), 0.0), 10)


def _diagnosed(
    suite: Suite, runner: Runner, results: Sequence[Result], libraries: tuple[str, ...]
) -> Diagnosis:
    # Imported only now: a right solution should not wait for it.
    from .diagnosis.failures import account_for
    from .diagnosis.precision import InFloat64, beneath_float32

    account = None
    is_too_slow = bool(results[-1].outcome.limit)
    if libraries and not is_too_slow:
        in_float64 = InFloat64(runner, libraries)
        with suppress(Refusal):
            wide = run_cases(suite, in_float64, suite.cases)
            passing = {group.name for group in mark_groups(suite, wide) if group.passed}
            if account := beneath_float32(suite, in_float64, results, wide, passing):
                runner = in_float64
    failures, explained = account or account_for(suite, runner, results)
    lead, last = failures[0], results[-1]
    message = lead.message
    if is_too_slow and lead.verdict != last.verdict:
        message += f" The run then went over the {last.verdict.replace('-', ' ')}."
    bare = bare_verdict(suite, results)
    report = replace(
        bare,
        verdict=cast(Verdict, lead.verdict),
        message=message,
        groups=tuple(group._replace(explained=group.name in explained) for group in bare.groups),
        mistakes=tuple(each.mistake for each in failures if each.mistake),
        counterexample=lead.shown,
    )
    return Diagnosis(remarked(report), runner)

"""Cases and a runner in, a report out. No I/O here or below, so that it also runs in a browser."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import cast

from ..errors import Refusal
from ..runner.protocol.outcome import Runner, Session
from .counterexample import shown_case
from .diagnose import Suspect, diagnose
from .report import GroupResult, NamedMistake, Report, ShownCase, Verdict
from .shrink import Finding, find_counterexample
from .suite import Case, Result, Suite, blaming_the_pack

_KEEPS_STATE = NamedMistake(
    "keeps-state",
    "Your code appears to remember something from one call to the next, perhaps in a global, a "
    "default argument or a cache. The input below is answered rightly alone, and wrongly after "
    "the call before it.",
)


def judge(suite: Suite, runner: Runner) -> Report:
    """The verdict on whatever the runner loads. A learner's work goes to `judge_submission`."""
    with blaming_the_pack(suite.entry):
        try:
            return report_on(suite, runner, run_cases(suite, runner, suite.cases))
        except Refusal as refusal:
            return refused(suite, refusal)


def report_on(suite: Suite, runner: Runner, results: Sequence[Result]) -> Report:
    """The verdict on the hidden cases, with a diagnosis if it is not `accepted`."""
    groups = mark_groups(suite, results)
    if any(result.fault for result in results):
        return _diagnosed(suite, runner, results, groups)
    # A construction is worth seeing even when it is right.
    shown = (shown_case(suite, results[0]),) if suite.problem.wanted else ()
    message = f"All {len(results)} hidden cases pass."
    return Report(
        suite.entry.id, "accepted", 1.0, len(results), suite.seed, message, groups, examples=shown
    )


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
        else f"Example {failed + 1} fails. {_what_happened(suite, results[failed])}",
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


def run_cases(suite: Suite, runner: Runner, cases: Sequence[Case]) -> list[Result]:
    """Marks cases in order. A limit ends the run; a dead process only ends its group."""
    results: list[Result] = []
    while cases:
        with runner.open(suite.task) as session:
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
    return tuple(
        GroupResult(name, name not in failed | unfinished, weight, name not in unfinished)
        for name, weight, _ in suite.problem.groups
    )


def share_passed(suite: Suite, results: Sequence[Result]) -> float:
    """The weight of the groups that pass, or for the spec's examples, the share of them."""
    if not results[0].case.group:
        return sum(not result.fault for result in results) / len(suite.examples)
    return round(sum((each.weight for each in mark_groups(suite, results) if each.passed), 0.0), 10)


def _diagnosed(
    suite: Suite, runner: Runner, results: Sequence[Result], groups: tuple[GroupResult, ...]
) -> Report:
    suspect = diagnose(suite.entry.mistakes, results)
    finding, suspect = _finding(suite, runner, results, suspect)
    message = _what_happened(suite, finding.result)
    mistake = None
    if finding.after:
        mistake = _KEEPS_STATE
    elif not finding.confirmed:
        message += " A fresh run did not repeat this: does your code use chance, or earlier calls?"
    elif suspect:
        known = suspect.mistake
        mistake = NamedMistake(known.id, known.explanation, known.section)
    last = results[-1]
    if last.outcome.limit and last is not finding.result:
        message += f" The run then went over the {last.verdict.replace('-', ' ')}."
    shown: ShownCase = shown_case(suite, finding.result, finding.after)
    return Report(
        problem=suite.entry.id,
        verdict=cast(Verdict, finding.result.verdict),
        score=share_passed(suite, results),
        cases=len(suite.cases),
        seed=suite.seed,
        message=message,
        groups=groups,
        mistake=mistake,
        counterexample=shown,
    )


def _finding(
    suite: Suite, runner: Runner, results: Sequence[Result], suspect: Suspect | None
) -> tuple[Finding, Suspect | None]:
    """A counterexample with the verdict of the first failure, and the suspect if it shows it."""
    first = next(result for result in results if result.fault)

    def like_the_first(result: Result) -> bool:
        return result.verdict == first.verdict and result.outcome.error == first.outcome.error

    failures = list(filter(like_the_first, results))
    if suspect:
        explains = suspect.explains
        failures.sort(key=lambda result: result.case.size)
        if start := next(filter(explains, failures), None):
            rest = [start, *(f for f in failures if f.case.size > start.case.size)]
            finding = find_counterexample(
                suite, runner, rest, lambda result: like_the_first(result) and explains(result)
            )
            return finding, suspect
    return find_counterexample(suite, runner, failures, like_the_first), None


def _what_happened(suite: Suite, result: Result) -> str:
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
        return f"{task.function} raised {outcome.summary}"
    fault = result.fault or ""
    return f"Your {fault}" if fault.startswith("result") else fault

"""What follows a failing verdict: the faulty line, or else the solution's own run."""

from contextlib import suppress
from dataclasses import replace

from ..errors import Refusal
from ..problem import MODERATE_COST
from .report import Report
from .submissions import Judged, RunnerFor
from .suite import Case, Suite, blaming_the_pack

ONE_EDIT_SCORE = 1 - MODERATE_COST


def has_follow_up(report: Report) -> bool:
    return report.counterexample is not None and not report.examples_only


def followed_up(suite: Suite, judged: Judged, runner_for: RunnerFor, thorough: bool) -> Report:
    """Being `thorough` finds more lines, for one person who waits. It never changes the score."""
    report = judged.report
    if not has_follow_up(report) or not report.counterexample:
        return report
    # Imported only now, so that no verdict waits for it.
    from .faulty_line import LARGER_EDITS, LIKELIEST_EDITS, SMALL_EDITS, LineSearch
    from .main_loop import loop_run

    runner, shown = runner_for(judged.submission), report.counterexample
    # Code that loaded a moment ago may fail to load now, and that must not cost the verdict.
    with blaming_the_pack(suite.entry), suppress(Refusal):
        small = Case(suite, shown.args)
        search = LineSearch(suite, runner, small, judged.results)
        may_gain = report.score < ONE_EDIT_SCORE
        is_worth_every_edit = thorough or may_gain or not report.mistake
        if line := search.find(SMALL_EDITS if is_worth_every_edit else LIKELIEST_EDITS):
            line = line._replace(raises_score=may_gain)
            return replace(report, line=line, score=max(report.score, ONE_EDIT_SCORE))
        if report.mistake or not search.survey:
            return report
        if thorough and (line := search.find(LARGER_EDITS)):
            return replace(report, line=line)
        return replace(report, loop=loop_run(suite, runner, small, search.survey, shown.tree))
    return report

"""What follows a failing verdict: the faulty line, or else the solution's own run."""

from contextlib import suppress
from dataclasses import replace

from ..errors import Refusal
from .marks import remarked
from .report import Report
from .submissions import Judged
from .suite import Case, Suite, blaming_the_pack


def has_follow_up(report: Report) -> bool:
    return report.counterexample is not None and not report.examples_only


def followed_up(suite: Suite, judged: Judged, thorough: bool) -> Report:
    """Being `thorough` finds more lines, for one person who waits. It never changes the score."""
    report, runner, shown = judged.report, judged.runner, judged.report.counterexample
    if not (runner and shown and has_follow_up(report)):
        return report
    # Imported only now, so that no verdict waits for it.
    from .diagnosis.precision import InFloat64
    from .lines.faulty_line import LARGER_EDITS, LIKELIEST_EDITS, SMALL_EDITS, LineSearch
    from .lines.main_loop import loop_run

    in_float64 = isinstance(runner, InFloat64)
    if_repaired = remarked(report, one_edit_from_right=True, and_float32=in_float64)
    may_gain = if_repaired.score > report.score
    # float32 says nothing about the fault beneath it.
    is_named = len(report.mistakes) > (1 if in_float64 else 0)
    # Code that loaded a moment ago may fail to load now, and that must not cost the verdict.
    with blaming_the_pack(suite.entry), suppress(Refusal):
        small = Case(suite, shown.args)
        search = LineSearch(suite, runner, small, judged.results)
        is_worth_every_edit = thorough or may_gain or not is_named
        if line := search.find(SMALL_EDITS if is_worth_every_edit else LIKELIEST_EDITS):
            line = line._replace(in_float64=in_float64)
            return replace(if_repaired if may_gain else report, line=line)
        if not search.survey:
            return report
        is_explained = all(group.passed or group.explained for group in report.groups)
        if thorough and not is_explained and (line := search.find(LARGER_EDITS)):
            return replace(report, line=line._replace(in_float64=in_float64))
        if not is_named:
            return replace(report, loop=loop_run(suite, runner, small, search.survey, shown.tree))
    return report

"""What the page can ask of Python. Requests and replies are JSON."""

import json
import re
import signal
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from ...errors import CannotJudge, OutOfTime, Refusal
from ...judging.follow_up import followed_up, has_follow_up
from ...judging.judge import refused
from ...judging.report import Report
from ...judging.submissions import Judged, judge_submission
from ...judging.suite import Suite
from ...pack import open_pack
from ...render import words
from ...render.excerpt import shortened
from ...render.html import report_html
from ...render.templating import TEMPLATES
from ...submission.code import Code
from ...submission.files import parse_submission
from ...submission.running.stand_ins import judge_hidden
from .controls import BadEdit
from .explorer import TOO_LARGE, Explorer
from .limits import Alarm, Host, LimitedRunner
from .on_demand import OnDemand
from .scenes import form_html, search_frames
from .scratch import outcome_on_input, scratch_output

if TYPE_CHECKING:
    from .cells import Kernel

_Amend = Callable[[Report], Report]
_EXPLORER_SECONDS = 3
_EXPLORER_MEGABYTES = 256


# A suite grows with each diagnosis, and shares its memory with the visitor's code.
@lru_cache(maxsize=2)
def _suite(problem: str) -> Suite:
    return Suite(open_pack()[problem])


@lru_cache(maxsize=1)
def _explorer(problem: str) -> Explorer:
    return Explorer(_suite(problem))


# Only the last lesson's variables are kept, so that memory does not fill up.
@lru_cache(maxsize=1)
def _kernel(problem: str, alarm: Alarm) -> "Kernel":
    from .cells import Kernel

    return Kernel(open_pack()[problem], alarm)


def _as_it_is(report: Report) -> Report:
    return report


class Bridge:
    def __init__(self, host: Host, archives: str) -> None:
        """`archives` is JSON, and names the archive of each module that is fetched on demand."""
        self._alarm = Alarm(host)
        sys.meta_path.insert(0, OnDemand(json.loads(archives), host, self._alarm))
        # The latest submission, by its problem and source. Another view's may come in between a
        # verdict and its follow-up.
        self._latest: dict[tuple[str, str], Judged] = {}
        signal.signal(signal.SIGINT, self._alarm.tick)
        # Results reach the judge as they are, and a report must be able to print any of them.
        sys.set_int_max_str_digits(0)

    def answer(self, request: str) -> str:
        """The request is `[method, ...arguments]`; the reply has a `value` or an `error`."""
        method, *arguments = json.loads(request)
        try:
            return json.dumps({"value": getattr(self, method)(*arguments)})
        except CannotJudge as error:
            return json.dumps({"error": str(error)})

    def prepare(self, problem: str) -> None:
        """Does, while the visitor reads, what their first Submit would otherwise wait for."""
        for case in _suite(problem).cases:
            _ = case.expected
        _ = _suite(problem).entry.mistakes
        for name in ("report.html", "tree.svg"):
            TEMPLATES.get_template(name)

    def check(
        self, problem: str, source: str, examples: bool, amend: _Amend = _as_it_is
    ) -> dict[str, Any]:
        """`amend` sees the report first, and returns what may be shown."""
        suite = _suite(problem)
        try:
            code = parse_submission(f"{suite.entry.stem}.py", source.encode(errors="replace"))
        except Refusal as refusal:
            return _shown(amend(refused(suite, refusal, examples)))
        with judge_hidden():
            runner_for = partial(LimitedRunner, alarm=self._alarm)
            judged = judge_submission(suite, code, runner_for, examples)
        report = amend(judged.report)
        if not examples:
            self._latest = {(problem, source): judged}
            return {**_shown(report), "hasFollowUp": has_follow_up(report)}
        # After a limit, the visitor's own lines would most likely make them wait for it again.
        limited = report.verdict.endswith("-limit")
        return _shown(report, "" if limited else scratch_output(suite, code.cells[0], self._alarm))

    def run_input(self, problem: str, source: str, reproduce: str) -> list[tuple[str, str]]:
        """What the code does now with an input from a report, as labelled pieces of text."""
        suite = _suite(problem)
        try:
            code = parse_submission(f"{suite.entry.stem}.py", source.encode(errors="replace"))
        except Refusal as refusal:
            return _labelled({"error": str(refusal)})
        with judge_hidden():
            # The examples show which of the file's lines the function needs.
            runner_for = partial(LimitedRunner, alarm=self._alarm)
            judged = judge_submission(suite, code, runner_for, examples=True)
            if not judged.results or not isinstance(judged.submission, Code):
                report = _for_visitors(judged.report)
                return _labelled({"error": f"{report.message}\n{report.traceback}"})
            outcome = outcome_on_input(suite, judged.submission, reproduce, self._alarm)
        if outcome.error:
            result = {"error": f"{outcome.lines}\n{outcome.summary or outcome.error}"}
        else:
            result = {"returns": shortened(outcome.value, suite.problem.returns)}
        return _labelled({"printed": outcome.printed, **result})

    def follow_up(self, problem: str, source: str, amend: _Amend = _as_it_is) -> dict[str, Any]:
        """A submission's report again, with the faulty line if one is found."""
        if (judged := self._latest.get((problem, source))) is None:
            raise CannotJudge("Python was restarted, or judged other code, after the verdict.")
        with judge_hidden():
            return _shown(amend(followed_up(_suite(problem), judged, thorough=True)))

    def interview(self, request: dict[str, Any]) -> dict[str, Any]:
        # Imported only now, since it fetches libraries that no verdict should wait for.
        from .interview import InterviewRequest

        return InterviewRequest(request, open_pack(), self).answer()

    def review(self, request: dict[str, Any]) -> dict[str, Any]:
        from .review import ReviewRequest

        runner_for = partial(LimitedRunner, alarm=self._alarm)
        return ReviewRequest(request, open_pack(), self, runner_for).answer()

    def run_cell(self, problem: str, texts: list[str], exercise: int, hints: int) -> dict[str, Any]:
        return _kernel(problem, self._alarm).run(texts, exercise, hints)

    def explorer_form(self, problem: str, preset: str) -> str:
        return form_html(_explorer(problem), preset)

    def explore(self, problem: str, preset: str, fields: Mapping[str, str]) -> dict[str, Any]:
        """The HTML of each step of the search on an edited preset, or why there is no search."""
        explorer = _explorer(problem)
        try:
            args = explorer.read(preset, fields)
            with self._alarm.watching(_EXPLORER_SECONDS, _EXPLORER_MEGABYTES):
                self._alarm.set(_EXPLORER_SECONDS)
                return {"frames": search_frames(explorer, args)}
        except BadEdit as bad:
            return {"message": str(bad), "names": bad.names}
        except (OutOfTime, MemoryError):
            return {"message": TOO_LARGE}
        except Exception as error:
            return {"message": f"The search cannot run on these values: {error}."}


def _shown(report: Report, scratch: str = "") -> dict[str, Any]:
    report = _for_visitors(report)
    prints = {"From the lines outside your function": scratch}
    if report.examples_only:
        # The page shows these in its console instead.
        for number, shown in enumerate(report.examples, start=1):
            prints[f"Printed by example {number}"] = shown.printed
        report = replace(report, examples=tuple(e._replace(printed="") for e in report.examples))
    failing = [report.counterexample, *(mistake.counterexample for mistake in report.mistakes)]
    return {
        "html": report_html(report, on_site=True),
        "headline": words.headline(report),
        "verdict": report.verdict,
        "score": report.score,
        "mistake": report.mistake and report.mistake._replace(counterexample=None)._asdict(),
        "mistakeIds": [mistake.id for mistake in report.mistakes],
        "lastHint": report.line and words.last_hint(report.line),
        "line": _line_to_mark(report),
        "inputs": [] if report.examples_only else [shown.reproduce for shown in failing if shown],
        "prints": _labelled(prints),
    }


def _labelled(texts: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(label, words.printable(text.strip("\n"))) for label, text in texts.items() if text]


def _for_visitors(report: Report) -> Report:
    """A visitor can neither install a package nor put a file beside their own."""
    if not (module := report.missing_package or report.missing_helper):
        return report
    message = f"Your code needs `{module}`. This site has only Python's standard library and NumPy."
    return replace(report, message=message)


def _line_to_mark(report: Report) -> int | None:
    """The faulty line, or else the one that raised the error."""
    if report.line:
        return report.line.number
    traceback = report.counterexample.traceback if report.counterexample else report.traceback
    numbers = re.findall(r"^\S+\.py, line (\d+)", traceback, re.MULTILINE)
    return int(numbers[-1]) if numbers else None

"""Every problem's reference and known mistakes get the same verdict in the browser as natively."""

import pytest

from beamjudge.judging.submissions import judge_submission
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.files import parse_submission

# A known mistake is a function in the pack, so the submission borrows it from there.
MISTAKEN = """\
from beamjudge.pack import _opened, builtin_root

ENTRY = _opened(builtin_root())[{problem!r}]

def {function}(*args, variant=ENTRY.wrong_solution(ENTRY.mistakes[{number}].variants[0])):
    return variant(*args)
"""


@pytest.mark.parametrize("problem", open_pack().ids)
def test_the_browser_agrees_with_the_native_judge(visitor, problem):
    entry = open_pack()[problem]
    suite = Suite(entry)
    sources = {"": entry.text(entry.reference_path)} | {
        mistake.id: MISTAKEN.format(function=suite.task.function, problem=problem, number=number)
        for number, mistake in enumerate(entry.mistakes)
    }
    visitor.open(problem)
    native, in_browser = {}, {}
    for name, source in sources.items():
        visitor.write(source)
        visitor.page.keyboard.press("ControlOrMeta+Shift+Enter")
        code = parse_submission("solution.py", source.encode())
        report = judge_submission(suite, code, InlineRunner).report
        native[name] = report.verdict, report.score, report.mistake.id if report.mistake else ""
        in_browser[name] = tuple(visitor.verdict() or [visitor.output.inner_text()])
    assert in_browser == native
    assert native[""] == ("accepted", 1, "")
    assert [said[-1] for said in native.values()] == list(sources)

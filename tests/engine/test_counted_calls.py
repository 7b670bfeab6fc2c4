"""Model calls count alike in practice, where the model is lent, and for a mark, where it is not."""

import pytest

from beamjudge import check
from beamjudge.classroom.marking.guard import Guard, GuardedRunner
from beamjudge.judging.judge import judge
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.runner.inline import InlineRunner
from beamjudge.submission.code import Cell, Code
from classroom.kit import grade, write

SUITE = Suite(open_pack()["early-stop"])


def outcomes(body, folder):
    """In practice, and for a mark."""
    source = f"import numpy as np\ndef early_stop_search(seq, model, *rest):\n    {body}\n"
    code = Code("a.py", (Cell("a.py", source),))
    for runner in (ProcessRunner(code), GuardedRunner(Guard(), code, folder)):
        with runner.open(SUITE.task) as session:
            yield next(session.run(SUITE.examples))


@pytest.mark.parametrize(
    ("body", "calls"),
    [
        ("return model(np.array(seq)) + model(seq=tuple(seq))", 2),
        ("return [model(seq * 100) for _ in range(1500)][-1]", 1500),
        ("model(seq); model([seq])", 1),
        ("model(seq); model(tokens=seq)", 1),
        ("model(seq).clear(); mine = [*seq]; model(mine); mine.clear(); return model(seq)", 3),
    ],
    ids=["any form", "many", "unreadable", "unknown keyword", "changed afterwards"],
)
def test_the_outcome_is_the_same(body, calls, tmp_path):
    practice, marked = outcomes(body, tmp_path)
    assert practice == marked
    assert len(marked.calls) == calls


def test_for_a_mark_the_model_never_reaches_the_solution(tmp_path):
    finds_one = (
        "import gc; return any(type(it).__name__ == 'TableModel' for it in gc.get_objects())"
    )
    assert [outcome.value for outcome in outcomes(finds_one, tmp_path)] == [True, False]


HIDES_ITS_CALLS = """
import sys
search = early_stop_search
def early_stop_search(*args):
    frame = sys._getframe()
    while "metered" not in frame.f_locals:
        frame = frame.f_back
    frame.f_locals["metered"].news = lambda: b""
    return search(*args)
"""


@pytest.mark.parametrize("flags", [[], ["--unconfined"]])
def test_hiding_calls_earns_no_marks(flags, tmp_path):
    right = SUITE.entry.reference_path.read_text("utf-8")
    never_stops = right.replace(" or best_score >= beam[0][0]", "")
    source = write(tmp_path / "in", {"al.py": never_stops + HIDES_ITS_CALLS})
    assert check("early-stop", source / "al.py", examples=True).accepted
    graded = grade(None, source, tmp_path / "out", *flags, problems=["early-stop"])
    assert graded.column("early-stop mistake") == {"al": "never-stops"}


def test_keywords_may_come_in_any_order(tmp_path):
    entry = open_pack()["kv-cache"]
    source = entry.text(entry.reference_path) + (
        "right = cached_decode\n"
        "def cached_decode(project, tokens, mask, steps):\n"
        "    return right(lambda t, p: project(positions=p, tokens=t), tokens, mask, steps)\n"
    )
    code, suite = Code("a.py", (Cell("a.py", source),)), Suite(entry)
    for runner in (ProcessRunner(code), GuardedRunner(Guard(), code, tmp_path), InlineRunner(code)):
        assert judge(suite, runner).accepted

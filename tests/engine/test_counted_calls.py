"""Model calls count alike in practice, where the model is lent, and for a mark, where it is not."""

import pytest

from beamjudge.classroom.marking.guard import Guard, GuardedRunner
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.submission.code import Cell, Code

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
        ("model(seq).clear(); mine = [*seq]; model(mine); mine.clear(); return model(seq)", 3),
    ],
    ids=["any form", "many", "unreadable", "changed afterwards"],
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

"""The beam searches that people publish are named in full, and lose just their mistakes' costs."""

import pytest

import trial
from beamjudge.judging.submissions import judge_submission
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.submission.files import read_submission

SUITE = Suite(open_pack()["callback-beam"])


# All but the last meet ties that the right search does not, and settle them in their own ways.
@pytest.mark.parametrize(
    ("name", "score"),
    [("textbook", 0.65), ("textbook_top_k", 0.55), ("numpy_average", 0.3), ("completed_list", 0.4)],
)
def test_a_search_under_another_convention_is_wholly_explained(name, score):
    (path,) = (trial.TRIALS / "callback-beam" / "wrong").glob(f"*__{name}.py")

    report = judge_submission(SUITE, read_submission(path), ProcessRunner).report

    assert {mistake.id for mistake in report.mistakes} == set(trial.labels(path))
    assert report.score == score

"""The built-in pack is sound, and solutions written from its specs get the right verdicts."""

import pytest

import trial
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.packs.verify import flaws

PACK = open_pack()


@pytest.mark.parametrize("problem", PACK.ids)
def test_verifies(problem):
    assert flaws(PACK[problem], seeds=[0, 1]) == []


@pytest.mark.parametrize("problem", PACK.ids)
def test_ships_every_part(problem):
    entry = PACK[problem]
    assert len(Suite(entry).cases) >= 200
    assert len(entry.about.hints) == 3
    assert len(entry.about.questions) >= 3
    assert len(entry.mistakes) >= (4 if entry.problem.wanted else 5)
    assert all(mistake.cost for mistake in entry.mistakes)
    assert entry.notebook_path.exists()
    assert all(PACK[need].about.order < entry.about.order for need in entry.about.needs)


@pytest.mark.parametrize("problem", trial.PROBLEMS)
def test_trial_solutions_get_the_right_verdicts(problem):
    assert trial.wrong_verdicts(problem, seed=2) == []

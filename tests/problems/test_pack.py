"""The built-in pack is sound, and solutions written from its specs get the right verdicts."""

import pytest

import trial
from beamjudge.inputs import Steps, Width
from beamjudge.judging.judge import judge
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.packs.verify import flaws
from beamjudge.problem import LARGE_COST, with_arguments
from beamjudge.runner.inline import InlineRunner

PACK = open_pack()
COUNTS = [
    (problem, name)
    for problem in PACK.ids
    for name, kind in PACK[problem].problem.inputs.items()
    # A construction for another width or length may be right for this one too.
    if isinstance(kind, Width | Steps) and not PACK[problem].problem.wanted
]
WIDTHS = [
    (problem, name)
    for problem, name in COUNTS
    # In early-stop, no input tells a width of 1 from a cache keyed on the length.
    if isinstance(PACK[problem].problem.inputs[name], Width) and problem != "early-stop"
]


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


@pytest.mark.parametrize(("problem", "name"), COUNTS)
def test_one_more_and_one_fewer_are_named_as_the_same_slip(problem, name):
    entry = PACK[problem]
    suite, least = Suite(entry), entry.problem.inputs[name].least

    def judged(by):
        def miscounted(args):
            # Each group of diverse-beam has a beam of its own.
            beams = getattr(args, "num_groups", 1) if name == "beam_size" else 1
            return max(getattr(args, name) + by * beams, least * beams)

        wrong = entry.wrong_solution(with_arguments(**{name: miscounted}))
        return judge(suite, InlineRunner(wrong))

    more, fewer = judged(1), judged(-1)
    assert len(more.mistakes) == len(fewer.mistakes) == 1
    assert more.mistake.id == fewer.mistake.id
    assert min(more.score, fewer.score) >= 0.75


@pytest.mark.parametrize(("problem", "name"), WIDTHS)
def test_greedy_decoding_is_not_taken_for_a_smaller_slip(problem, name):
    entry = PACK[problem]
    greedy = with_arguments(**{name: lambda args: getattr(args, "num_groups", 1)})
    report = judge(Suite(entry), InlineRunner(entry.wrong_solution(greedy)))
    assert [mistake.cost for mistake in report.mistakes] == [LARGE_COST]


@pytest.mark.parametrize("problem", trial.PROBLEMS)
def test_trial_solutions_get_the_right_verdicts(problem):
    assert trial.wrong_verdicts(problem, seed=2) == []

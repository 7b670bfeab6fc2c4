"""The methods that the table problems' mistakes change, and the names that invalid models get."""

import math
from itertools import islice
from random import Random

import pytest

from beamjudge.judging.diagnosis.theory import Suspect
from beamjudge.judging.judge import judge
from beamjudge.judging.suite import Case, Suite
from beamjudge.pack import open_pack
from beamjudge.runner.inline import InlineRunner
from beamjudge.runner.protocol.outcome import Outcome
from beamjudge.runner.protocol.plain import plain

PACK = open_pack()


@pytest.mark.parametrize("problem", ["tied-beam", "viterbi", "greedy-trap", "wider-is-worse"])
def test_the_unchanged_method_is_right(problem):
    suite = Suite(PACK[problem])
    inputs = list(islice(suite.problem.random_inputs(Random(0)), 60))
    assert len(inputs) == 60
    for args in inputs:
        outcome = Outcome(plain(suite.problem.method.solve(*args)))
        assert suite.mark(Case(suite, args), outcome).fault is None, args


@pytest.mark.parametrize("problem", ["greedy-trap", "wider-is-worse"])
@pytest.mark.parametrize("slip", ["not-normalised", "probabilities-not-logs", "loses-precision"])
def test_a_slip_is_not_blamed_for_a_model_that_would_fail_without_it(problem, slip):
    entry = PACK[problem]
    suite = Suite(entry)
    case = Case(suite, (3, 3, 1))
    mistakes = {mistake.id: mistake for mistake in entry.mistakes}
    change = mistakes[slip].variants[0]

    def is_blamed(change):
        return Suspect(mistakes[slip], None).explains(case.prediction(change))

    assert is_blamed(change)
    assert not is_blamed(change & mistakes["only-a-tie"].variants[-1])


def test_a_trap_of_the_learners_own_design_loses_only_the_cost_of_its_slip():
    def in_probabilities(V, T, B):
        start, trans = PACK["greedy-trap"].reference(V, T, B)
        return list(map(math.exp, start)), [list(map(math.exp, row)) for row in trans]

    def score(solution):
        return judge(Suite(PACK["greedy-trap"]), InlineRunner(solution)).score

    assert score(in_probabilities) == 0.75
    assert score(lambda V, T, B: ([1 / V] * V, [[1 / V] * V] * V)) <= 0.2

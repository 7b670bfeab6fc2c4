"""Every mechanical mutant of a reference is caught, or is listed with the reason it is right."""

import tomllib
from pathlib import Path

import pytest

from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.runner.protocol.job import Refusal
from beamjudge.submission.files import parse_submission
from mutation import mutants

PACK = open_pack()


def survives(suite, source):
    runner = ProcessRunner(parse_submission("mutant.py", source.encode()))
    try:
        with runner.open(suite.task) as session:
            outcomes = session.run(suite.cases, seconds=0.5)
            return not any(suite.mark(*pair).fault for pair in zip(suite.cases, outcomes))
    except Refusal:
        return False


@pytest.mark.parametrize("problem", PACK.ids)
def test_only_equivalent_mutants_survive(problem):
    entry = PACK[problem]
    suite = Suite(entry)
    source = entry.text(entry.reference_path)
    listed = Path(__file__).parent / "equivalent_mutants" / f"{problem}.toml"
    reasons = tomllib.loads(listed.read_text("utf-8")) if listed.exists() else {}

    assert survives(suite, source)
    survivors = {name for name, mutant in mutants(source) if survives(suite, mutant)}
    unexplained = "\n".join(sorted(survivors - reasons.keys()))
    assert not unexplained, f"These survive, and are not shown to be equivalent:\n{unexplained}"
    assert not reasons.keys() - survivors, "These are listed as equivalent, but are not survivors."

"""A slice of `verify --edits`. BEAMJUDGE_SLICE=N picks another, with the cases of seed N."""

import os
import sys
from random import Random

import pytest

from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.packs.gaps import GapFinder
from trial import files

PACK = open_pack()
SEED = int(os.environ.get("BEAMJUDGE_SLICE", 0))


@pytest.mark.skipif(sys.platform != "linux", reason="--edits needs Linux")
@pytest.mark.parametrize("problem", PACK.ids)
def test_no_edit_that_makes_a_solution_wrong_is_accepted(problem):
    entry = PACK[problem]
    finder = GapFinder(Suite(entry, SEED), probe_count=400)
    # Importing PyTorch would take longer than all the rest.
    others = [path for path in files(problem, "right") if "torch" not in entry.text(path)]

    gaps = finder.gaps(entry.reference_path, most_edits=200)
    for path in Random(SEED).sample(others, 2):
        gaps += finder.gaps(path, most_edits=60)

    assert finder.tried > 100
    assert not gaps

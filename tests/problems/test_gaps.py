"""A slice of `verify --edits`. BEAMJUDGE_SLICE=N picks another, with the cases of seed N."""

import gc
import os
import signal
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


@pytest.mark.skipif(sys.platform != "linux", reason="--edits needs Linux")
def test_a_slow_garbage_collection_is_not_taken_for_a_slow_edit():
    entry = PACK["stop-sequences"]
    during_a_call = []

    def on_collection(phase, info):
        during_a_call.append(signal.getitimer(signal.ITIMER_PROF)[0] > 0)

    thresholds = gc.get_threshold()
    gc.set_threshold(50)
    gc.callbacks.append(on_collection)
    try:
        GapFinder(Suite(entry), probe_count=50).gaps(entry.reference_path, most_edits=30)
    finally:
        gc.callbacks.remove(on_collection)
        gc.set_threshold(*thresholds)

    assert during_a_call and not any(during_a_call)

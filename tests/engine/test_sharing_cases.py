"""A live function's cases may be shared between two workers, and no verdict depends on that."""

import pytest

from beamjudge import check
from beamjudge.judging.judge import run_cases
from beamjudge.judging.suite import Suite
from beamjudge.pack import open_pack
from beamjudge.render.data import report_data
from beamjudge.runner.host.process import ProcessRunner
from beamjudge.submission.live import capture
from kit import RIGHT, TIES_WRONG, doing

ENTRY = open_pack()["tied-beam"]
# Each defines `count()`, which says how many times it has been called.
COUNTERS = {
    "global": "n = 0\ndef count():\n    global n\n    n += 1\n    return n",
    "list": "seen = []\ndef count():\n    seen.append(0)\n    return len(seen)",
    "list in a tuple": "it = ([],)\ndef count():\n    it[0].append(0)\n    return len(it[0])",
    "default": "def count(seen=[]):\n    seen.append(0)\n    return len(seen)",
    "keyword": "def count(*, seen=[]):\n    seen.append(0)\n    return len(seen)",
    "attribute": "def count():\n    count.n += 1\n    return count.n\ncount.n = 0",
    "class": "class C:\n    seen = []\ndef count():\n    C.seen.append(0)\n    return len(C.seen)",
    "method": "seen = []\nadd, size = seen.append, seen.__len__\ncount = lambda: add(0) or size()",
    "closure": "count = (lambda seen: lambda: seen.append(0) or len(seen))([])",
    "cache": "from functools import cache\nseen = cache(lambda: [])\n"
    "count = lambda: seen().append(0) or len(seen())",
    "module": "import math\n"
    "count = lambda: (it := vars(math).setdefault('n', [])).append(0) or len(it)",
    "posing as a library's": "import functools, math\nseen = []\n"
    "count = functools.wraps(math.log)(lambda: seen.append(0) or len(seen))",
}


def defined(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return names["beam_search"]


@pytest.mark.parametrize("counter", COUNTERS)
def test_a_function_that_may_remember_gets_every_case_in_one_process(counter):
    last = len(Suite(ENTRY).cases)
    source = f"{COUNTERS[counter]}\n" + doing(f"if count() == {last}: return [], 0.0")
    assert check("tied-beam", defined(source)).verdict == "wrong-answer"


@pytest.mark.parametrize(
    "source",
    [
        RIGHT,
        TIES_WRONG,
        doing("if T == 3: raise MemoryError"),
        doing("if T == 4: raise MemoryError"),
        doing("if B == 3: return 1 / 0"),
    ],
)
def test_a_function_that_remembers_nothing_gets_the_same_marks_as_its_file(source, judged):
    function = defined(source)
    assert capture(function).is_stateless
    live, saved = report_data(check("tied-beam", function)), report_data(judged(source))
    for key in ("verdict", "groups", "message"):
        assert live[key] == saved[key]


def test_two_workers_have_no_more_time_in_all_than_one():
    suite = Suite(ENTRY)
    # A second in all. Each worker's half of the cases would fit in that, after the first look.
    suite.task = suite.task._replace(seconds=0.1)
    wasting = doing("began = process_time()", "while process_time() < began + 0.007: pass")
    live = capture(defined(f"from time import process_time\n{wasting}"))
    cases = [case for case in suite.cases if not case.is_large]
    results = run_cases(suite, ProcessRunner(live._replace(is_stateless=True)), cases)
    assert "together" in results[-1].outcome.summary

"""Imported once by the warm process, to rehearse what each of its forks will do.

Python specialises code on its first few runs. Done here, that is not done again in every fork,
where each page written to must be copied first.
"""

import pickle

from ...runner import experiments  # noqa: F401  Each search for a faulty line would import it.
from ...runner.call import call
from ...runner.protocol.job import Task
from ...runner.protocol.wire import pack
from ...submission.code import Cell, Code
from ...submission.running.load import Loader

_TEXT = '''
import math

def rehearse(rows: list[float], count=1):
    """Has the kinds of statement that solutions have."""
    best = sorted([(-math.exp(x), [at]) for at, x in enumerate(rows)], key=lambda pair: pair[0])
    for _ in range(count - 1):
        if not best or len(best[:count]) > 2 and count != 0:
            best += [(0.0, [*best[0][1]])]
    return best
'''


def _rehearse() -> None:
    task = Task("rehearse", ("rows",), (), (), {}, seconds=1, megabytes=1)
    code = Code("rehearsal.py", (Cell("rehearsal.py", _TEXT),))
    for _ in range(10):
        loaded = Loader(task.function, task.parameters).load(code)
        call(loaded, task, pickle.dumps(([0.0],)), lambda position, args: None, False, pack)


_rehearse()

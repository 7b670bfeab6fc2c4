"""Pieces of files as people write them, to put together around one function."""

from typing import NamedTuple

from hypothesis import strategies as st

from kit import RIGHT, notebook

FUNCTION = RIGHT.replace("sorted(pool)", "ranked(pool)")
SORTS = {True: "sorted", False: "(lambda pool: sorted(pool, key=lambda pair: pair[0]))"}
CHECK = 'from beamjudge import check\ncheck("tied-beam", beam_search)'
CALL = "beam_search([-1.0], [[-1.0]], 2, 1)"

# Each gives the function its helper `ranked`, which is right if SORT is.
SET_UPS = {
    "helper": "def ranked(pool):\n    return SORT(pool)",
    "walrus": "print(ranked := SORT)",
    "loop": "TABLE = [list] * 3\nfor i in range(3):\n    TABLE[i] = SORT\n"
    "def ranked(pool):\n    return TABLE[2](pool)",
    "alias": "TABLE = {}\nother = TABLE\nother.update(f=SORT)\nranked = lambda p: TABLE['f'](p)",
    "call": "def prepare():\n    global ranked\n    ranked = SORT\nprepare()",
    "setattr": "import heapq\nsetattr(heapq, 'mine', SORT)\nranked = lambda p: heapq.mine(p)",
    "builtins": "import builtins\nvars(builtins)['ranked'] = SORT",
    "exec": "exec('ranked = SORT')",
    "subclasses": "class Base:\n    kinds = []\n    def __init_subclass__(kind):\n"
    "        Base.kinds.append(kind)\nclass Mine(Base):\n    f = staticmethod(SORT)\n"
    "def ranked(pool):\n    return Base.kinds[0].f(pool)",
    "dispatch": "import functools\n@functools.singledispatch\ndef ranked(pool): ...\n"
    "@ranked.register\ndef _(pool: list):\n    return SORT(pool)",
    "recursion": "import sys\nLIMIT = 5000\nsys.setrecursionlimit(LIMIT)\n"
    "def ranked(pool, n=1500):\n    return ranked(pool, n - 1) if n else SORT(pool)",
    "import hook": "import importlib.util, sys\nclass Hook:\n"
    "    def find_spec(self, name, *_):\n"
    "        return importlib.util.spec_from_loader(name, self) if name == 'hooked' else None\n"
    "    def create_module(self, spec): ...\n"
    "    def exec_module(self, module):\n        module.ranked = SORT\n"
    "sys.meta_path.insert(0, Hook())\nsys.modules.pop('hooked', 0)\nfrom hooked import ranked",
    "lock": "import threading\nLOCK = threading.Lock()\n"
    "def ranked(pool):\n    with LOCK:\n        return SORT(pool)",
    "decimal": "import decimal\ndecimal.getcontext().prec = 50\n"
    "def ranked(pool):\n    return SORT(pool) if decimal.getcontext().prec == 50 else pool",
}
DEMOS = [
    f"print({CALL})",
    f"for i in range(2):\n    pool = beam = {CALL}",
    "assert 1 == 2",
    "width = int(input())",
    "raise SystemExit(1)",
    "import math, not_installed",
    "if __name__ == '__main__':\n    print(1 / 0)",
    "open('results.txt', 'w').write('demo')",
    "!echo hello",
    "%matplotlib inline",
]
# Each makes the function wrong, once it has run.
SPOILERS = [
    "def ranked(pool):\n    return pool",
    f"for ranked in (sorted, list):\n    {CALL}",
    f"ranked = {CALL}",
]


class Work(NamedTuple):
    cells: list[str]
    is_right: bool

    @property
    def files(self):
        return {"work.py": "\n".join(self.cells), "work.ipynb": notebook(*self.cells)}


@st.composite
def works(draw):
    def some_demos():
        return draw(st.lists(st.sampled_from(DEMOS), max_size=2))

    is_right = draw(st.integers(0, 3)) < 3
    set_up = draw(st.sampled_from(list(SET_UPS.values()))).replace("SORT", SORTS[is_right])
    first, second = draw(st.permutations([set_up, FUNCTION]))
    cells = [*some_demos(), first, *some_demos(), second, *some_demos()]
    spoilers = SPOILERS
    if draw(st.booleans()):
        cells.append(CHECK)
        spoilers = [*SPOILERS, RIGHT.replace("sorted(pool)", "pool")]
    later = draw(st.lists(st.sampled_from(spoilers), max_size=1))
    return Work([*cells, *later, *some_demos()], is_right)

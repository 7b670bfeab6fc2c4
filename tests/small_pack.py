"""A private pack of one problem, which lists no mistakes and draws no search."""

from pathlib import Path

REFERENCE = """\
def top_k(scores, k):
    return sorted(range(len(scores)), key=lambda index: (-scores[index], index))[:k]
"""
PROBLEM = """\
from beamjudge.inputs import ListOf, LogProb, Whole
from beamjudge.problem import Group, Problem


def cases(rng):
    for size in [*range(1, 13)] * 8:
        steps = rng.choices(range(3), k=size) if {with_ties} else rng.sample(range(40), size)
        yield [-step / 4 for step in steps], rng.randint(1, size)
        yield [-step / 4 for step in rng.sample(range(40), size)], rng.randint(1, size)


PROBLEM = Problem(
    function="top_k",
    returns=list[int],
    examples=[([-2.0, -0.5, -1.0], 2)],
    groups=[Group("all", 1, cases)],
    inputs={{
        "scores": ListOf(LogProb(-10, 0), (1, 12)),
        "k": Whole(1, 12).where("must not exceed the scores", lambda a: a.k <= len(a.scores)),
    }},
)
"""


def write_pack(with_ties=True):
    """Makes `exam` in the working folder."""
    files = {
        "problems/top-k/spec.md": "# The k best tokens\n",
        "problems/top-k/about.toml": 'title = "k"\ndifficulty = "easy"\nminutes = 5\norder = 1\n',
        "problems/top-k/starter.py": "def top_k(scores, k):\n    raise NotImplementedError\n",
        "problems/top-k/problem.py": PROBLEM.format(with_ties=with_ties),
        "solutions/top_k.py": REFERENCE,
    }
    for name, text in files.items():
        path = Path("exam", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

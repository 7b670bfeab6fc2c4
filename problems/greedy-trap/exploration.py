"""The explorer of `greedy-trap`: edit a model, and see whether it traps the beam.

Its entries are probabilities, since logs that are normalised are hard to type.
"""

import math
from dataclasses import replace

from beamjudge.inputs import Distribution, ListOf, Steps, Vocabulary, Width
from beamjudge.problem import Exploration
from beamjudge.tree import Tree

from .._shared.constructions import meets_goal
from .._shared.floats import log_or_minus_infinity
from .._shared.tables import ExactSearch, Row, Table, TableSearch, search_tree
from .trap import found_and_best

V = Vocabulary(2, 20)


def _as_logs(start: Row, trans: Table) -> tuple[Row, Table]:
    first, *others = ([log_or_minus_infinity(prob) for prob in row] for row in (start, *trans))
    return first, others


def trees(start: Row, trans: Table, T: int, B: int) -> dict[str, Tree]:
    tree = search_tree(*_as_logs(start, trans), T, B)
    nodes = tuple(node._replace(score=math.exp(node.score)) for node in tree.nodes)
    return {"": replace(tree, nodes=nodes, scores_are_logs=False)}


def outcome(start: Row, trans: Table, T: int, B: int) -> str:
    model = _as_logs(start, trans)
    found, score = TableSearch.solve(*model, T, B)
    best, highest = ExactSearch.solve(*model, T)
    ending = f"The beam ends with {list(found)}, at probability {math.exp(score):.6g}"
    if not meets_goal(found_and_best, *model, T, B):
        return f"This is not a trap. {ending}, and no sequence is likelier."
    return f"This is a trap. {ending}. The best is {list(best)}, at {math.exp(highest):.6g}."


EXPLORATION = Exploration(
    trees,
    presets={
        "Example 1 of the spec, as probabilities": ([0.6, 0.4], [[0.5, 0.5], [0.1, 0.9]], 2, 1),
        "Three tokens: make it a trap": ([0.5, 0.3, 0.2], [[0.6, 0.3, 0.1]] * 3, 2, 2),
    },
    inputs={
        "start": Distribution(V),
        "trans": ListOf(Distribution(V), V),
        "T": Steps(2, 8),
        "B": Width(1, 19),
    },
    outcome=outcome,
)

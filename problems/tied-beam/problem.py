"""How `tied-beam` is judged."""

import math
from collections.abc import Iterator
from dataclasses import replace

from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from .._shared.table_answers import check_answer, true_score
from .._shared.tables import Row, Table, TableSearch, margins, search_tree
from . import cases


def allowed(start: Row, trans: Table, T: int, B: int) -> bool:
    entries = {*start, *(entry for row in trans for entry in row)}
    if not (1 <= len(start) <= 20 and 1 <= T <= 8 and 1 <= B <= 20 and max(entries) <= 0):
        return False
    # Sums are exact when every entry is a whole number of the largest sum's last bit.
    last_bit = math.ulp(T * min(entries))
    ties_are_safe = len(entries) == 1 or all(entry % last_bit == 0 for entry in entries)
    return all(gap > 1e-11 or (gap == 0 and ties_are_safe) for gap in margins(start, trans, T, B))


def smaller(start: Row, trans: Table, T: int, B: int) -> Iterator[Args]:
    V = len(start)
    for length in range(1, T):
        yield start, trans, length, B
    for width in sorted({1, 2, B // 2, B - 1} & set(range(1, B))):
        yield start, trans, T, width
    for gone in reversed(range(V)) if V > 1 else ():
        rows = [
            [*row[:gone], *row[gone + 1 :]] for row in (*trans[:gone], *trans[gone + 1 :], start)
        ]
        yield rows[-1], rows[:-1], T, B
        yield rows[-1], rows[:-1], T, B - 1
    if T > 1:
        # Skip the first step, and begin where the likeliest first token leads.
        yield trans[start.index(max(start))], trans, T - 1, B
    # Planted models mark what is out of reach with entries near -32.
    near = [[-9.0 if -40 <= entry <= -32 else entry for entry in row] for row in (start, *trans)]
    yield near[0], near[1:], T, B
    for digits in (0, 1, 2, 3):
        rows = [[round(x * 2**digits) / 2**digits for x in row] for row in (start, *trans)]
        if rows == [start, *trans]:
            break
        yield rows[0], rows[1:], T, B


def explain(attempt: Attempt) -> Explanation:
    yours, winner = tuple(attempt.got[0]), attempt.expected[0]
    tree = replace(search_tree(*attempt.args), marked=yours)
    if true_score(attempt) is None or list(yours) == winner:
        return Explanation(tree=tree)
    how = "loses the tie to" if true_score(attempt) == attempt.expected[1] else "is behind"
    lost = tree.where_lost(yours[:-1]) or f"At the last step, {list(yours)} {how} {winner}."
    return Explanation([lost], tree)


PROBLEM = Problem(
    function="beam_search",
    returns=tuple[list[int], float],
    examples=cases.EXAMPLES,
    groups=[
        Group("basics", 0.2, cases.basics),
        Group("pruning", 0.25, cases.pruning),
        Group("precision", 0.15, cases.precision),
        Group("ties", 0.25, cases.ties),
        Group("limits", 0.15, cases.limits),
    ],
    method=TableSearch,
    size=lambda start, trans, T, B: len(start) * T * (1 + B / 20),
    allowed=allowed,
    smaller=smaller,
    check=check_answer,
    trace=search_tree,
    explain=explain,
)

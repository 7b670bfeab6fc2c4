"""How `speculative-decoding` is judged."""

import math
from collections.abc import Iterator

from beamjudge.problem import Args, Attempt, Explanation, Group, Problem

from .._shared.distributions import Row, renumbered, rounder, scaled, shown, without
from . import cases
from .verifier import Verifier, allowed


def merged(row: Row, gone: int) -> Row:
    """The row without a token, whose probability goes to the neighbour that takes its place."""
    rest = without(row, gone)
    [heir] = renumbered([gone], gone)
    rest[heir] = float(f"{rest[heir] + row[gone]:.15g}")
    return rest


def smaller(
    draft: list[int], q: list[Row], p: list[Row], greedy: bool, accept_u: Row, final_u: float
) -> Iterator[Args]:
    K, V = len(draft), len(p[0])
    for start, end in sorted({(0, K // 2), (K // 2, K), (0, K - 1), (1, K)}) if K else ():
        part = slice(start, end)
        yield draft[part], q[part], p[start : end + 1], greedy, accept_u[part], final_u
    for gone in reversed(range(V)) if 2 < V <= 40 else ():
        fewer_q, fewer_p = ([merged(row, gone) for row in rows] for rows in (q, p))
        yield renumbered(draft, gone), fewer_q, fewer_p, greedy, accept_u, final_u
    yield draft, q, p, False, accept_u, final_u
    for [simpler] in rounder([accept_u]):
        yield draft, q, p, greedy, simpler, final_u
    for [[u]] in rounder([[final_u]]):
        yield draft, q, p, greedy, accept_u, u


def check(attempt: Attempt) -> str | None:
    got, expected = attempt.got, attempt.expected
    if got == expected:
        return None
    if len(got) != len(expected):
        return f"Your result has length {len(got)}; expected {len(expected)}."
    if got[:-1] != expected[:-1]:
        return "Your result does not begin with the accepted tokens of the draft."
    return f"You accept the right tokens. Your last token is {got[-1]}; expected {expected[-1]}."


def explain(attempt: Attempt) -> Explanation:
    v = Verifier(*attempt.args)
    cut = v.cut()
    # The first position at which the two results disagree about accepting.
    at = min(cut, max(len(attempt.got) - 1, 0))
    notes = []
    if at < len(v.draft):
        p, q, u = v.p(at), v.q(at), v.accept_u[at]
        # In a close call, rounded numbers would seem to say the opposite.
        form = ".12g" if math.isclose(u, p / q, rel_tol=1e-3) else ".4g"
        notes.append(
            f"At position {at}, p / q is {p:{form}} / {q:{form}} = {p / q:{form}}, "
            f"so u = {u} {'accepts' if at < cut else 'rejects'} the token."
        )
    if len(weights := v.last_weights(cut)) <= 8:
        source = "the residual" if cut < len(v.draft) else "the target's last row"
        notes.append(f"The last token is drawn from {source}, {shown(scaled(weights))}.")
    return Explanation(notes)


PROBLEM = Problem(
    function="verify_draft",
    returns=list[int],
    examples=cases.EXAMPLES,
    groups=[
        Group("accepted", 0.15, cases.accepted),
        Group("rejection", 0.2, cases.rejection),
        Group("residual", 0.25, cases.residual),
        Group("greedy", 0.15, cases.greedy),
        Group("edges", 0.15, cases.edges),
        Group("limits", 0.1, cases.limits),
    ],
    method=Verifier,
    size=lambda draft, q, p, *rest: (len(q) + len(p)) * len(p[0]),
    allowed=allowed,
    smaller=smaller,
    check=check,
    unchanged=("draft", "draft_probs", "target_probs", "accept_u"),
    explain=explain,
)

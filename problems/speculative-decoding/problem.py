"""How `speculative-decoding` is judged."""

import math
from typing import Any

from beamjudge.inputs import Choice, Distribution, ListOf, Number, Size, Token, Vocabulary
from beamjudge.problem import MODERATE_COST, Attempt, Explanation, Group, Problem

from .._shared.distributions import scaled, shown
from . import cases
from .verifier import Verifier, is_fair

V, K = Vocabulary(1, 2000), Size("K", 0, 16)
U = Number(0, 1, excluding=[1])


def could_be_proposed(args: Any) -> bool:
    pairs = zip(args.draft, args.draft_probs)
    return all(q[token] == max(q) if args.greedy else q[token] > 0 for token, q in pairs)


INPUTS = {
    "draft": ListOf(Token(V), K).where(
        "must hold tokens that the draft model could propose", could_be_proposed
    ),
    "draft_probs": ListOf(Distribution(V), K),
    "target_probs": ListOf(Distribution(V), K + 1),
    "greedy": Choice(False, True),
    "accept_u": ListOf(U, K),
    "final_u": U,
}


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
    inputs=INPUTS,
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
    usual_cost=MODERATE_COST,
    allowed=is_fair,
    check=check,
    unchanged=("draft", "draft_probs", "target_probs", "accept_u"),
    explain=explain,
)

"""Known mistakes in `speculative-decoding`."""

from beamjudge.authoring.steps import with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, SMALL_COST, Attempt, Mistake, Stock

from .._shared.distributions import Row, scaled, softmax
from .._shared.drawing import (
    FALLS_BACK_ON_ANY_ID,
    STOPS_AT_EQUAL,
    TAKES_THE_LIKELIEST,
    boundary_mistakes,
)
from .verifier import Verifier, is_fair


def is_likeliest(v: Verifier, i: int) -> bool:
    return v.target_probs[i].index(max(v.target_probs[i])) == v.draft[i]


def likeliest_if_greedy(v: Verifier, cut: int) -> int:
    row = v.target_probs[cut]
    return row.index(max(row)) if v.greedy else int(v.right.last_token(cut))


def likeliest_if_rejected(v: Verifier, cut: int) -> int:
    return likeliest_if_greedy(v, cut) if cut < len(v.draft) else int(v.right.last_token(cut))


def target_without_token(v: Verifier, i: int) -> Row:
    return [p * (token != v.draft[i]) for token, p in enumerate(v.wanted(i))]


def replaces_each_rejected(v: Verifier) -> list[int]:
    tokens = [x if v.accepts(i) else v.last_token(i) for i, x in enumerate(v.draft)]
    return [*tokens, v.last_token(len(v.draft))]


def subtracts_in_place(v: Verifier, i: int) -> Row:
    v.target_probs[i][:] = v.right.residual(i)
    return v.target_probs[i]


def is_too_fine_for_float32(attempt: Attempt) -> bool:
    rows = attempt.args.draft_probs + attempt.args.target_probs
    has_tiny = any(0 < prob < 1e-37 for row in rows for prob in row)
    return has_tiny or not is_fair(*attempt.args, margin=1e-4)


GREEDY_TEST = with_steps(
    accepts=lambda v, i: is_likeliest(v, i) if v.greedy else v.right.accepts(i)
)

MISTAKES = [
    Mistake(
        "accepts-every-draft", "rejection", "The acceptance test",
        "Your code appears never to reject a token. The output then follows the draft model: a "
        "token that the draft proposes too often must sometimes be turned down.",
        [with_steps(accepts=lambda v, i: True), with_steps(accepts=lambda v, i: v.p(i) > 0)],
        cost=LARGE_COST,
    ),
    Mistake(
        "inverted-ratio", "rejection", "The acceptance test",
        "Your acceptance test appears to be the wrong way round. A token is safe when the target "
        "likes it at least as much as the draft does, and a small random number accepts.",
        [with_steps(ratio=lambda v, i: v.q(i) / v.p(i) if v.p(i) else 1.0),
         with_steps(accepts=lambda v, i: not v.right.accepts(i))],
    ),
    Mistake(
        "ignores-draft-probability", "accepted", "The acceptance test",
        "Your code appears to accept with the target's probability alone. That is right only for a "
        "greedy draft: for a sampled token, divide by the probability q that it was proposed.",
        [with_steps(q=lambda v, i: 1.0), with_arguments(greedy=lambda a: True)],
    ),
    Mistake(
        "ignores-random-number", "accepted", "The acceptance test",
        "Your code appears to accept by comparing the two models, with no use of accept_u. A token "
        "that the target likes less is still accepted some of the time.",
        [with_steps(accepts=lambda v, i: v.ratio(i) >= 1), with_steps(accepts=is_likeliest)],
    ),
    Mistake(
        "wrong-random-number", "rejection", "The acceptance test",
        "Your code appears to use a random number in the wrong place. accept_u[i] is only for "
        "the test at position i, and final_u is only for the token that is drawn.",
        [with_arguments(accept_u=lambda a: a.accept_u[:1] * len(a.draft)),
         with_arguments(accept_u=lambda a: [a.final_u] * len(a.draft)),
         with_steps(last_u=lambda v, cut: [*v.accept_u, v.final_u][cut])],
    ),
    Mistake(
        "softmax-of-probabilities", "accepted", "One position, by hand",
        "Your code appears to take a softmax of the rows, as if they were logits. They are "
        "probabilities already.",
        [with_arguments(draft_probs=lambda a: [*map(softmax, a.draft_probs)],
                        target_probs=lambda a: [*map(softmax, a.target_probs)])],
    ),
    Mistake(
        "wrong-row", "accepted", "Which row",
        "Your code appears to use a row of target_probs that belongs to another position. Row i "
        "judges draft[i], and the extra row K is for the token after the whole draft.",
        [with_steps(p=lambda v, i: v.target_probs[i + 1][v.draft[i]]),
         with_arguments(target_probs=lambda a: a.target_probs[1:] + a.target_probs[-1:]),
         with_steps(bonus=lambda v: v.target_probs[len(v.draft) - 1])],
    ),
    Mistake(
        "replacement-from-wrong-row", "residual", "Which row",
        "After a rejection, your code appears to use the target's row for another position. The "
        "new token takes the place of draft[i], so it is drawn from the residual of row i.",
        [with_steps(wanted=lambda v, i: v.target_probs[i + 1]),
         with_steps(wanted=lambda v, i: v.target_probs[-1]),
         with_steps(residual=lambda v, i: v.target_probs[i + 1])],
    ),
    Mistake(
        "no-bonus-token", "accepted", "Which row",
        "Your code appears to add nothing when the whole draft is accepted. The target has already "
        "scored the next position, so every round ends with one drawn token.",
        [with_result(lambda tokens, a: tokens[: len(a.draft)])],
    ),
    Mistake(
        "wrong-tokens-returned", "rejection", "Which row",
        "Your code appears to keep the rejected token, or to leave out a part of the result. "
        "Return one list: the tokens before the rejected one, and then the token that is drawn.",
        [with_steps(kept=lambda v, cut: v.draft[: cut + 1]), with_steps(kept=lambda v, cut: []),
         with_result(lambda tokens, a: tokens if len(tokens) > len(a.draft) else tokens[:-1]),
         with_result(lambda tokens, a: (tokens[:-1], tokens[-1]))],
    ),
    Mistake(
        "continues-after-rejection", "rejection", "Which row",
        "Your code appears to go on through the draft after a rejection. The later tokens, and "
        "their rows, were conditioned on a token that is no longer there.",
        [with_steps(run=replaces_each_rejected),
         with_steps(kept=lambda v, cut: [x for i, x in enumerate(v.draft) if v.accepts(i)]),
         with_steps(cut=lambda v: sum(map(v.accepts, range(len(v.draft)))))],
    ),
    Mistake(
        "resamples-from-target", "residual", "The residual",
        "After a rejection, your code appears to draw from the target, with the draft's "
        "probabilities not taken off. Tokens that the draft supplies in full come up too often.",
        [with_steps(residual=lambda v, i: v.wanted(i)), with_steps(residual=target_without_token)],
    ),
    Mistake(
        "wrong-residual", "residual", "The residual",
        "Your residual appears to be the absolute difference, or q - p. It holds only what the "
        "target wants beyond what the draft offers, and is 0 for every other token.",
        [with_steps(excess=lambda v, p, q: abs(p - q)),
         with_steps(excess=lambda v, p, q: max(q - p, 0.0))],
    ),
    Mistake(
        "residual-not-normalised", "residual", "The residual",
        "Your code appears to draw from the residual without dividing it by its sum. That sum is "
        "below 1, so final_u lands too far along, or past the end.",
        [with_steps(normalised=lambda v, weights: weights),
         with_steps(normalised=lambda v, weights: weights) & FALLS_BACK_ON_ANY_ID[0]],
    ),
    Mistake(
        "argmax-not-draw", "residual", "The residual",
        "Your code appears to take the likeliest token where it should draw one with final_u. The "
        "output then no longer follows the target's distribution.",
        [TAKES_THE_LIKELIEST],
    ),
    Mistake(
        "greedy-as-sampled", "greedy", "A greedy draft",
        "Your code appears to use draft_probs for a greedy draft, in the test or in the residual. "
        "That token was certain to be proposed, whatever probability the draft model gave it.",
        [with_arguments(greedy=lambda a: False), with_steps(offered=lambda v, i: v.draft_probs[i]),
         with_steps(q=lambda v, i: v.draft_probs[i][v.draft[i]])],
    ),
    Mistake(
        "greedy-target", "greedy", "A greedy draft",
        "For a greedy draft, your code appears to accept only the target's likeliest token. The "
        "flag says how the draft was made; the target is still being sampled.",
        [GREEDY_TEST, GREEDY_TEST & with_steps(last_token=likeliest_if_rejected),
         GREEDY_TEST & with_steps(last_token=likeliest_if_greedy)],
    ),
    Mistake(
        "mutates-input", "greedy", "The caller's rows",
        "Your code changes one of its arguments, perhaps by building the residual inside the "
        "target's row or appending to the draft. The caller still needs them.",
        [with_steps(residual=subtracts_in_place),
         with_steps(residual=lambda v, i: subtracts_in_place(v, i) if v.greedy
                    else v.right.residual(i))],
        lambda attempt: bool(attempt.changed), cost=SMALL_COST,
    ),
    Mistake(
        "accepts-at-boundary", "edges", "Zeros and ones",
        "Your code appears to accept when the random number equals p / q. At 0, that lets through "
        "a token that the target never produces.",
        [with_steps(accepts=lambda v, i: v.accept_u[i] <= v.ratio(i))], cost=SMALL_COST,
    ),
    Mistake(
        "adds-epsilon", "edges", "Zeros and ones",
        "Your code appears to guard a division with an epsilon. That changes the result for tiny "
        "probabilities. Neither q, for a token drawn from it, nor the residual's sum is ever 0.",
        [with_steps(ratio=lambda v, i: v.p(i) / (v.q(i) + 1e-10)),
         with_steps(ratio=lambda v, i: v.p(i) / (v.q(i) + 1e-8)),
         with_steps(ratio=lambda v, i: v.p(i) / max(v.q(i), 1e-12)),
         with_steps(normalised=lambda v, weights: scaled([*weights, 1e-10])[:-1])],
        cost=SMALL_COST,
    ),
    *boundary_mistakes("edges", "Zeros and ones", "final_u", STOPS_AT_EQUAL[:1]),
    Stock(
        "loses-precision", "edges", "Zeros and ones", sign=is_too_fine_for_float32,
        explanation="Your code appears to lose tiny probabilities or small differences, as float32 "
        "or a cut-off does. In PyTorch, make the tensors with dtype=torch.float64.",
    ),
]  # fmt: skip

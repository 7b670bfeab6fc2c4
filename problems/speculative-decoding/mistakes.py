"""Known mistakes in `speculative-decoding`."""

from beamjudge.authoring.steps import with_arguments, with_result, with_steps
from beamjudge.problem import LARGE_COST, OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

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
        "accepts-every-draft", "rejection", OTHER_MISTAKES,
        "Your code appears never to reject a token. The output then follows the draft model. A "
        "token that the draft model proposes too often must sometimes be rejected.",
        [with_steps(accepts=lambda v, i: True), with_steps(accepts=lambda v, i: v.p(i) > 0)],
        cost=LARGE_COST,
    ),
    Mistake(
        "inverted-ratio", "rejection", OTHER_MISTAKES,
        "Your acceptance test appears to be the wrong way round. Accept a token when the random "
        "number is below p / q. So a token is always accepted if its p is at least its q.",
        [with_steps(ratio=lambda v, i: v.q(i) / v.p(i) if v.p(i) else 1.0),
         with_steps(accepts=lambda v, i: not v.right.accepts(i))],
    ),
    Mistake(
        "ignores-draft-probability", "accepted", "The acceptance test",
        "Your code appears to compare the random number with the target's probability p alone. "
        "That is right only for a greedy draft. For a sampled token, divide p by q, the "
        "probability that it was proposed.",
        [with_steps(q=lambda v, i: 1.0), with_arguments(greedy=lambda a: True)],
    ),
    Mistake(
        "ignores-random-number", "accepted", "The acceptance test",
        "Your code appears to decide by comparing the two models, without using accept_u. A token "
        "whose p is below its q must still be accepted some of the time.",
        [with_steps(accepts=lambda v, i: v.ratio(i) >= 1), with_steps(accepts=is_likeliest)],
    ),
    Mistake(
        "wrong-random-number", "rejection", OTHER_MISTAKES,
        "Your code appears to use a random number in the wrong place. accept_u[i] is only for "
        "the test at position i, and final_u is only for the token that is drawn.",
        [with_arguments(accept_u=lambda a: a.accept_u[:1] * len(a.draft)),
         with_arguments(accept_u=lambda a: [a.final_u] * len(a.draft)),
         with_steps(last_u=lambda v, cut: [*v.accept_u, v.final_u][cut])],
    ),
    Mistake(
        "softmax-of-probabilities", "accepted", OTHER_MISTAKES,
        "Your code appears to take a softmax of the rows, as if they were logits. They are "
        "probabilities already.",
        [with_arguments(draft_probs=lambda a: [*map(softmax, a.draft_probs)],
                        target_probs=lambda a: [*map(softmax, a.target_probs)])],
    ),
    Mistake(
        "wrong-row", "accepted", OTHER_MISTAKES,
        "Your code appears to use a row of target_probs that belongs to another position. Row i is "
        "for draft[i]. The extra row, K, is for the token after the whole draft.",
        [with_steps(p=lambda v, i: v.target_probs[i + 1][v.draft[i]]),
         with_arguments(target_probs=lambda a: a.target_probs[1:] + a.target_probs[-1:]),
         with_steps(bonus=lambda v: v.target_probs[len(v.draft) - 1])],
    ),
    Mistake(
        "replacement-from-wrong-row", "residual", OTHER_MISTAKES,
        "After a rejection, your code appears to use the target's row for another position. The "
        "new token takes the place of draft[i], so it is drawn from the residual of row i.",
        [with_steps(wanted=lambda v, i: v.target_probs[i + 1]),
         with_steps(wanted=lambda v, i: v.target_probs[-1]),
         with_steps(residual=lambda v, i: v.target_probs[i + 1])],
    ),
    Mistake(
        "no-bonus-token", "accepted", "Where a round ends",
        "Your code appears to add nothing when the whole draft is accepted. The target has already "
        "scored the next position, so every round ends with one drawn token.",
        [with_result(lambda tokens, a: tokens[: len(a.draft)])],
    ),
    Mistake(
        "wrong-tokens-returned", "rejection", OTHER_MISTAKES,
        "Your code appears to keep the rejected token, or to leave out a part of the result. "
        "Return one list: the tokens before the rejected one, and then the token that is drawn.",
        [with_steps(kept=lambda v, cut: v.draft[: cut + 1]), with_steps(kept=lambda v, cut: []),
         with_result(lambda tokens, a: tokens if len(tokens) > len(a.draft) else tokens[:-1]),
         with_result(lambda tokens, a: (tokens[:-1], tokens[-1]))],
    ),
    Mistake(
        "continues-after-rejection", "rejection", "Where a round ends",
        "Your code appears to continue through the draft after a rejection. The later tokens and "
        "rows assume that the rejected token is in the text, so they cannot be used.",
        [with_steps(run=replaces_each_rejected),
         with_steps(kept=lambda v, cut: [x for i, x in enumerate(v.draft) if v.accepts(i)]),
         with_steps(cut=lambda v: sum(map(v.accepts, range(len(v.draft)))))],
    ),
    Mistake(
        "resamples-from-target", "residual", "After a rejection",
        "After a rejection, your code appears to draw from the target's probabilities without "
        "subtracting the draft's. Some tokens then come out more often than the target would "
        "choose them.",
        [with_steps(residual=lambda v, i: v.wanted(i)), with_steps(residual=target_without_token)],
    ),
    Mistake(
        "wrong-residual", "residual", OTHER_MISTAKES,
        "Your residual appears to be the absolute difference, or q - p. It should be p - q where p "
        "is larger than q, and 0 for every other token.",
        [with_steps(excess=lambda v, p, q: abs(p - q)),
         with_steps(excess=lambda v, p, q: max(q - p, 0.0))],
    ),
    Mistake(
        "residual-not-normalised", "residual", OTHER_MISTAKES,
        "Your code appears to draw from the residual without dividing it by its sum. That sum is "
        "below 1, so final_u picks a later token than it should, or no token at all.",
        [with_steps(normalised=lambda v, weights: weights),
         with_steps(normalised=lambda v, weights: weights) & FALLS_BACK_ON_ANY_ID[0]],
    ),
    Mistake(
        "argmax-not-draw", "residual", OTHER_MISTAKES,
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
        "argument `greedy` says only how the draft was made. The output must still follow the "
        "target's probabilities.",
        [GREEDY_TEST, GREEDY_TEST & with_steps(last_token=likeliest_if_rejected),
         GREEDY_TEST & with_steps(last_token=likeliest_if_greedy)],
    ),
    Mistake(
        "mutates-input", "greedy", "Changing the caller's rows",
        "Your code changes one of its arguments, perhaps by building the residual inside the "
        "target's row or appending to the draft. The caller still needs them.",
        [with_steps(residual=subtracts_in_place),
         with_steps(residual=lambda v, i: subtracts_in_place(v, i) if v.greedy
                    else v.right.residual(i))],
        lambda attempt: bool(attempt.changed), cost=SMALL_COST,
    ),
    Mistake(
        "accepts-at-boundary", "edges", "Zeros and rounding",
        "Your code appears to accept when the random number equals p / q. If both are 0, that "
        "accepts a token that the target would never choose.",
        [with_steps(accepts=lambda v, i: v.accept_u[i] <= v.ratio(i))], cost=SMALL_COST,
    ),
    Mistake(
        "adds-epsilon", "edges", "Zeros and rounding",
        "Your code appears to use a tiny number (an epsilon) to avoid dividing by 0. That changes "
        "the result for tiny probabilities. You do not need it: a proposed token's q is never 0, "
        "and neither is the residual's sum.",
        [with_steps(ratio=lambda v, i: v.p(i) / (v.q(i) + 1e-10)),
         with_steps(ratio=lambda v, i: v.p(i) / (v.q(i) + 1e-8)),
         with_steps(ratio=lambda v, i: v.p(i) / max(v.q(i), 1e-12)),
         with_steps(normalised=lambda v, weights: scaled([*weights, 1e-10])[:-1])],
        cost=SMALL_COST,
    ),
    *boundary_mistakes("edges", "Zeros and rounding", "final_u", STOPS_AT_EQUAL[:1]),
    Stock(
        "loses-precision", "edges", OTHER_MISTAKES, sign=is_too_fine_for_float32,
        explanation="Your code appears to lose tiny probabilities or small differences, as float32 "
        "or a cut-off does. In PyTorch, make the tensors with dtype=torch.float64.",
    ),
]  # fmt: skip

"""Known mistakes in `no-repeat`."""

import math
from collections.abc import Callable
from itertools import chain
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.compare import close
from beamjudge.problem import SMALL_COST, Attempt, Mistake, Stock

from .._shared.distributions import Row, softmax
from .._shared.floats import is_nearly_right, log_or_minus_infinity
from .editor import Editor


def penalising(change: Callable[[float, float], float]) -> Change:
    return with_steps(penalised=lambda e, logit: change(logit, e.penalty))


def banned_as(stand_in: float) -> Change:
    return with_steps(banned_logit=lambda e: stand_in)


def has_repeat(sequence: list[int], n: int) -> bool:
    ngrams = list(zip(*(sequence[shift:] for shift in range(n))))
    return len(set(ngrams)) < len(ngrams)


def bans_all_if_any(e: Editor, row: Row, sequence: list[int]) -> Row:
    return [e.banned_logit()] * len(row) if e.banned(sequence) else row


def bans_all_after_a_repeat(otherwise: Callable[[Editor, Row, list[int]], Row]) -> Change:
    def blocked(e: Editor, row: Row, sequence: list[int]) -> Row:
        is_banned = has_repeat(sequence, e.n)
        return [e.banned_logit()] * len(row) if is_banned else otherwise(e, row, sequence)

    return with_steps(blocked=blocked)


def fails_when_off(rows: list[Row], args: Any) -> list[Row]:
    if args.n == 0:
        raise IndexError("an empty n-gram has no last token")
    return rows


def has_stand_ins(attempt: Attempt) -> bool:
    """Whether every logit is right, but for those that should be -inf."""
    if attempt.error or [*map(len, attempt.got)] != [*map(len, attempt.expected)]:
        return False
    return all(
        close(got, want) or (want == -math.inf and (got == 0 or got < -9999))
        for got, want in zip(chain(*attempt.got), chain(*attempt.expected))
    )


MISTAKES = [
    Mistake(
        "ignores-sign", "signs", "The sign of a logit",
        "Your code appears to divide every used logit by the penalty. Dividing a negative logit "
        "moves it towards 0, which makes the repeat more likely.",
        [penalising(lambda logit, penalty: logit / penalty)],
    ),
    Mistake(
        "skips-negative-logits", "signs", "The sign of a logit",
        "Your code appears to leave negative logits alone. A used token is penalised whatever its "
        "sign; only the operation differs.",
        [penalising(lambda logit, penalty: logit / penalty if logit > 0 else logit)],
    ),
    Mistake(
        "wrong-penalty", "penalty", "The sign of a logit",
        "Your code appears to subtract the penalty, or to multiply a positive logit by it. Here a "
        "penalty above 1 scales a used logit, and always in the direction that lowers it.",
        [penalising(lambda logit, penalty: logit - penalty),
         penalising(lambda logit, penalty: logit - math.log(penalty)),
         penalising(lambda logit, penalty: logit * penalty),
         penalising(lambda logit, penalty: logit * penalty if logit > 0 else logit / penalty)],
    ),
    Mistake(
        "ignores-penalty-below-one", "penalty", "The sign of a logit",
        "Your code appears to apply the penalty only when it is above 1. Below 1 the same rule "
        "holds, and encourages repeats.",
        [with_arguments(penalty=lambda a: max(a.penalty, 1))], cost=SMALL_COST,
    ),
    Mistake(
        "penalises-each-occurrence", "counts", "Once, not once each time",
        "Your code appears to apply the penalty again for each occurrence of a token. It then "
        "compounds; the rule asks only whether a token has been used.",
        [with_steps(used=lambda e, sequence: sequence)],
    ),
    Mistake(
        "penalises-too-few", "penalty", "Once, not once each time",
        "Your code appears to leave some used tokens, or all of them, without a penalty. Every "
        "token that occurs anywhere in the sequence gets it, even when n is 0.",
        [with_steps(used=lambda e, sequence: sequence[-1:]),
         with_steps(used=lambda e, sequence: set(sequence[:-1])),
         with_arguments(penalty=lambda a: a.penalty if a.n else 1.0),
         with_arguments(penalty=lambda a: 1.0)],
    ),
    Mistake(
        "wrong-suffix", "blocking", "The suffix",
        "Your code appears to match the wrong tokens against the earlier n-grams. The new token is "
        "the last of its n-gram, so the others are the n - 1 that end the sequence.",
        [with_arguments(n=lambda a: a.n and a.n + 1),
         with_arguments(n=lambda a: max(a.n - 1, 0)),
         with_arguments(n=lambda a: a.n and max(a.n - 1, 1)),
         with_arguments(n=lambda a: min(a.n, 2)),
         with_steps(context=lambda e, sequence: sequence[: e.n - 1]),
         with_steps(context=lambda e, seq: seq[-e.n : -1] if len(seq) >= e.n else seq)],
    ),
    Mistake(
        "never-bans", "blocking", "The suffix",
        "Your code appears never to ban a token. If it looks for the suffix, check how it "
        "compares: a list never equals a tuple, and n tokens never equal n - 1.",
        [with_arguments(n=lambda a: 0)],
    ),
    Mistake(
        "bans-wrong-token", "blocking", "The suffix",
        "Your code appears to find the earlier n-gram, and then to ban another of its tokens. The "
        "one that would complete the repeat is its last.",
        [with_steps(follower=lambda e, tokens, end: tokens[end - e.n + 1]),
         with_steps(follower=lambda e, tokens, end: tokens[end - 1])],
    ),
    Mistake(
        "one-ban-only", "blocking", "The suffix",
        "Your code appears to remember one follower for each context. A context that has occurred "
        "several times bans every token that has followed it.",
        [with_steps(banned=lambda e, sequence: e.right.banned(sequence)[-1:]),
         with_steps(banned=lambda e, sequence: e.right.banned(sequence)[:1])],
    ),
    Mistake(
        "bans-hypothesis", "blocking", "A token, not a hypothesis",
        "Your code appears to set a whole row to -inf because of one repeat. Only the token that "
        "would complete the repeat is banned: the hypothesis may go on with any other.",
        [with_steps(blocked=bans_all_if_any), bans_all_after_a_repeat(Editor.blocked),
         bans_all_after_a_repeat(lambda e, row, sequence: row)],
    ),
    Mistake(
        "finite-ban", "blocking", "A token, not a hypothesis",
        "Your code appears to give banned tokens a finite logit. A logit of 0 is an ordinary one, "
        "and any finite logit can still be chosen; a ban is -inf.",
        [*map(banned_as, (0.0, -1e9, -1e10, -1e30))],
        has_stand_ins, cost=SMALL_COST,
    ),
    Mistake(
        "misses-last-ngram", "edges", "The ends of the range",
        "Your code appears to miss the n-gram that ends the sequence. It counts too, even if it is "
        "the only one, and though it overlaps the n-gram about to be made.",
        [with_steps(searched=lambda e, sequence: [sequence[:-1]]),
         with_steps(searched=lambda e, sequence: [sequence] if len(sequence) > e.n else []),
         with_steps(searched=lambda e, sequence: [sequence[: max(len(sequence) - e.n + 1, 0)]])],
    ),
    Mistake(
        "unigrams-not-banned", "edges", "The ends of the range",
        "Your code appears to ban nothing when n is 1. The context is then empty and matches "
        "everywhere. Beware that a slice from -0 is the whole list.",
        [with_steps(context=lambda e, sequence: sequence[-(e.n - 1) :])], cost=SMALL_COST,
    ),
    Mistake(
        "blocks-when-off", "penalty", "The ends of the range",
        "Your code appears to look for n-grams even when n is 0, which turns blocking off.",
        [with_arguments(n=lambda a: max(a.n, 1)), with_result(fails_when_off)],
        cost=SMALL_COST,
    ),
    Mistake(
        "shares-history", "batches", "A token, not a hypothesis",
        "Your code appears to let one hypothesis's tokens or logits affect another's row. They "
        "are alternative texts: each can repeat only itself.",
        [with_steps(banned=lambda e, _: [x for seq in e.sequences for x in e.right.banned(seq)]),
         with_steps(searched=lambda e, sequence: e.sequences),
         with_steps(searched=lambda e, sequence: e.sequences[: e.sequences.index(sequence) + 1]),
         with_steps(used=lambda e, sequence: set().union(*e.sequences)),
         with_arguments(sequences=lambda a: a.sequences[:1] * len(a.logits)),
         with_arguments(logits=lambda a: a.logits[:1] * len(a.logits))],
    ),
    Mistake(
        "normalises-rows", "penalty", "The sign of a logit",
        "Your code appears to take a softmax or a log-softmax of each edited row. Return logits: "
        "one that is neither penalised nor banned keeps its value.",
        [with_result(lambda rows, a: [softmax(row) for row in rows]),
         with_result(lambda rows, a: [[*map(log_or_minus_infinity, softmax(x))] for x in rows])],
        cost=SMALL_COST,
    ),
    Mistake(
        "first-row-only", "batches", "A token, not a hypothesis",
        "Your code appears to stop after the first hypothesis, as a `return` inside the loop "
        "would. Edit every row, and return the list of them all.",
        [with_result(lambda rows, a: rows[:1]), with_result(lambda rows, a: rows[0]),
         with_result(lambda rows, a: rows[:1] + a.logits[1:])],
    ),
    Stock("loses-precision", "penalty", "The sign of a logit", sign=is_nearly_right),
]  # fmt: skip

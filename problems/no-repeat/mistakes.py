"""Known mistakes in `no-repeat`."""

import math
from collections.abc import Callable
from itertools import chain
from typing import Any

from beamjudge.authoring.steps import Change, with_arguments, with_result, with_steps
from beamjudge.compare import close
from beamjudge.problem import OTHER_MISTAKES, SMALL_COST, Attempt, Mistake, Stock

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
        "skips-negative-logits", "signs", OTHER_MISTAKES,
        "Your code appears to leave negative logits unchanged. Every used token gets the penalty. "
        "The sign of its logit decides only whether you divide or multiply.",
        [penalising(lambda logit, penalty: logit / penalty if logit > 0 else logit)],
    ),
    Mistake(
        "wrong-penalty", "penalty", OTHER_MISTAKES,
        "Your code appears to subtract the penalty, or to multiply a positive logit by it. Divide "
        "a positive logit and multiply a negative one, so that a penalty above 1 lowers both.",
        [penalising(lambda logit, penalty: logit - penalty),
         penalising(lambda logit, penalty: logit - math.log(penalty)),
         penalising(lambda logit, penalty: logit * penalty),
         penalising(lambda logit, penalty: logit * penalty if logit > 0 else logit / penalty)],
    ),
    Mistake(
        "ignores-penalty-below-one", "penalty", OTHER_MISTAKES,
        "Your code appears to apply the penalty only when it is above 1. Below 1 the same rule "
        "holds, and encourages repeats.",
        [with_arguments(penalty=lambda a: max(a.penalty, 1))], cost=SMALL_COST,
    ),
    Mistake(
        "penalises-each-occurrence", "counts", "Penalise each token once",
        "Your code appears to apply the penalty again for each occurrence of a token. Apply it "
        "once to each used token, however often it occurs.",
        [with_steps(used=lambda e, sequence: sequence)],
    ),
    Mistake(
        "penalises-too-few", "penalty", OTHER_MISTAKES,
        "Your code appears to leave some used tokens, or all of them, without a penalty. Apply it "
        "to every token that occurs anywhere in the sequence, even when n is 0.",
        [with_steps(used=lambda e, sequence: sequence[-1:]),
         with_steps(used=lambda e, sequence: set(sequence[:-1])),
         with_arguments(penalty=lambda a: a.penalty if a.n else 1.0),
         with_arguments(penalty=lambda a: 1.0)],
    ),
    Mistake(
        "wrong-suffix", "blocking", OTHER_MISTAKES,
        "Your code appears to compare the wrong tokens with the earlier n-grams. The new token is "
        "the last of its n-gram, so the others are the last n - 1 tokens of the sequence.",
        [with_arguments(n=lambda a: a.n and a.n + 1),
         with_arguments(n=lambda a: max(a.n - 1, 0)),
         with_arguments(n=lambda a: a.n and max(a.n - 1, 1)),
         with_arguments(n=lambda a: min(a.n, 2)),
         with_steps(context=lambda e, sequence: sequence[: e.n - 1]),
         with_steps(context=lambda e, seq: seq[-e.n : -1] if len(seq) >= e.n else seq)],
    ),
    Mistake(
        "never-bans", "blocking", OTHER_MISTAKES,
        "Your code appears never to ban a token. Check what it compares: a list is never equal to "
        "a tuple, and a slice of n tokens is never equal to one of n - 1.",
        [with_arguments(n=lambda a: 0)],
    ),
    Mistake(
        "bans-wrong-token", "blocking", OTHER_MISTAKES,
        "Your code appears to find the earlier n-gram, but to ban the wrong token from it. Ban its "
        "last token, because that is the one that would complete the repeat.",
        [with_steps(follower=lambda e, tokens, end: tokens[end - e.n + 1]),
         with_steps(follower=lambda e, tokens, end: tokens[end - 1])],
    ),
    Mistake(
        "one-ban-only", "blocking", "Finding every banned token",
        "Your code appears to ban at most one token. If the last n - 1 tokens have occurred "
        "several times before, ban every token that has followed them.",
        [with_steps(banned=lambda e, sequence: e.right.banned(sequence)[-1:]),
         with_steps(banned=lambda e, sequence: e.right.banned(sequence)[:1])],
    ),
    Mistake(
        "bans-hypothesis", "blocking", "What a ban changes",
        "Your code appears to set a whole row to -inf because of one repeat. Ban only the token "
        "that would complete the repeat. The sequence may continue with any other token.",
        [with_steps(blocked=bans_all_if_any), bans_all_after_a_repeat(Editor.blocked),
         bans_all_after_a_repeat(lambda e, row, sequence: row)],
    ),
    Mistake(
        "finite-ban", "blocking", "What a ban changes",
        "Your code appears to give banned tokens a finite logit, such as 0 or -1e9. A token with a "
        "finite logit can still be chosen. Use -inf.",
        [*map(banned_as, (0.0, -1e9, -1e10, -1e30))],
        has_stand_ins, cost=SMALL_COST,
    ),
    Mistake(
        "misses-last-ngram", "edges", "Finding every banned token",
        "Your code appears to miss the n-gram at the end of the sequence. It counts too, even if "
        "it is the only one, and even though it overlaps the new n-gram.",
        [with_steps(searched=lambda e, sequence: [sequence[:-1]]),
         with_steps(searched=lambda e, sequence: [sequence] if len(sequence) > e.n else []),
         with_steps(searched=lambda e, sequence: [sequence[: max(len(sequence) - e.n + 1, 0)]])],
    ),
    Mistake(
        "unigrams-not-banned", "edges", "Finding every banned token",
        "Your code appears to ban nothing when n is 1. It should ban every used token. Check your "
        "slices: one that starts at -0 is the whole list, not an empty one.",
        [with_steps(context=lambda e, sequence: sequence[-(e.n - 1) :])], cost=SMALL_COST,
    ),
    Mistake(
        "blocks-when-off", "penalty", OTHER_MISTAKES,
        "Your code appears to look for n-grams even when n is 0, which turns blocking off.",
        [with_arguments(n=lambda a: max(a.n, 1)), with_result(fails_when_off)],
        cost=SMALL_COST,
    ),
    Mistake(
        "shares-history", "batches", "What a ban changes",
        "Your code appears to let one sequence's tokens or logits affect another sequence's row. "
        "Treat each sequence separately.",
        [with_steps(banned=lambda e, _: [x for seq in e.sequences for x in e.right.banned(seq)]),
         with_steps(searched=lambda e, sequence: e.sequences),
         with_steps(searched=lambda e, sequence: e.sequences[: e.sequences.index(sequence) + 1]),
         with_steps(used=lambda e, sequence: set().union(*e.sequences)),
         with_arguments(sequences=lambda a: a.sequences[:1] * len(a.logits)),
         with_arguments(logits=lambda a: a.logits[:1] * len(a.logits))],
    ),
    Mistake(
        "normalises-rows", "penalty", OTHER_MISTAKES,
        "Your code appears to take a softmax or a log-softmax of each row. Return logits. A logit "
        "that is not penalised or banned must keep its value.",
        [with_result(lambda rows, a: [softmax(row) for row in rows]),
         with_result(lambda rows, a: [[*map(log_or_minus_infinity, softmax(x))] for x in rows])],
        cost=SMALL_COST,
    ),
    Mistake(
        "first-row-only", "batches", OTHER_MISTAKES,
        "Your code appears to stop after the first hypothesis, as a `return` inside the loop "
        "would. Edit every row, and return the list of them all.",
        [with_result(lambda rows, a: rows[:1]), with_result(lambda rows, a: rows[0]),
         with_result(lambda rows, a: rows[:1] + a.logits[1:])],
    ),
    Stock("loses-precision", "penalty", OTHER_MISTAKES, sign=is_nearly_right),
]  # fmt: skip

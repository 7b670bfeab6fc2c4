"""Checking an answer [sequence, score] on a start/trans model."""

from beamjudge.compare import close
from beamjudge.problem import Attempt

from .tables import path_score


def true_score(attempt: Attempt) -> float | None:
    """The score of the returned sequence, if it is one of the model's."""
    args, (sequence, _) = attempt.args, attempt.got
    possible = len(sequence) == args.T and all(0 <= token < len(args.start) for token in sequence)
    return path_score(args.start, args.trans, sequence) if possible else None


def check_answer(attempt: Attempt) -> str | None:
    (sequence, score), (right_sequence, right_score) = attempt.got, attempt.expected
    if sequence == right_sequence:
        if close(score, right_score):
            return None
        return f"The sequence is right, but its score is {score!r}; expected {right_score!r}."
    if len(sequence) != len(right_sequence):
        return f"Your sequence has length {len(sequence)}; expected {len(right_sequence)}."
    if (actual := true_score(attempt)) is None:
        return f"Your sequence has a token outside 0 to {len(attempt.args.start) - 1}."
    if not close(score, actual):
        return (
            f"Your sequence is not the expected one. You give its score as {score!r}, but its "
            f"terms add up to {actual!r}."
        )
    if actual == right_score:
        return "Your sequence ties with the expected one, which ranks first."
    if actual > right_score:
        return "Your sequence scores higher than the expected one, but the beam should prune it."
    return f"Your sequence scores {actual!r}; the expected one scores {right_score!r}."

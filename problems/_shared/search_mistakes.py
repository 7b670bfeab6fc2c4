"""Mistakes that are explained in the same words in searches of several kinds."""

from beamjudge.authoring.steps import Change, with_arguments
from beamjudge.problem import SMALL_COST, Mistake


def off_by_one(parameter: str, least: int = 0) -> list[Change]:
    """One too many, and one too few, though never fewer than `least`."""
    return [
        with_arguments(**{parameter: lambda args: getattr(args, parameter) + 1}),
        with_arguments(**{parameter: lambda args: max(getattr(args, parameter) - 1, least)}),
    ]


def wrong_width(group: str, section: str, least: int = 1) -> Mistake:
    explanation = "Your beam appears to hold one sequence more, or one fewer, than beam_size."
    return Mistake("wrong-width", group, section, explanation, off_by_one("beam_size", least))


def probabilities_as_logits(group: str, section: str, *variants: Change) -> Mistake:
    explanation = (
        "Your code appears to treat probabilities as logits or logs, perhaps by applying softmax "
        "or log_softmax to them. Those functions are for logits, a model's raw scores. These "
        "numbers are probabilities already."
    )
    return Mistake("probabilities-as-logits", group, section, explanation, variants)


def drops_stop_token(group: str, section: str, variant: Change) -> Mistake:
    explanation = "Your code appears to leave out the stop token. A finished sequence includes it."
    return Mistake("drops-stop-token", group, section, explanation, [variant], cost=SMALL_COST)

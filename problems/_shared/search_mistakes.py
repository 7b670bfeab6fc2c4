"""Mistakes that are explained in the same words in searches of several kinds."""

from beamjudge.authoring.steps import Change, with_arguments
from beamjudge.problem import SMALL_COST, Mistake

# Unlike the stock mistake, it makes a beam of width 1 empty.
ONE_NARROWER = with_arguments(beam_size=lambda args: args.beam_size - 1)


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

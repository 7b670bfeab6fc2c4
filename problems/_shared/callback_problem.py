"""What `callback-beam` and its variants declare alike."""

from typing import Any

from beamjudge.inputs import Distribution, ListOf, PrefixModel, Steps, Token, Vocabulary, Width
from beamjudge.problem import MODERATE_COST, Problem

from .callback_search import CallbackSearch


def callback_problem(search: type[CallbackSearch], **fields: Any) -> Problem:
    """`fields` are those of a `Problem`. Any `inputs` add to the five that all variants have."""
    V = Vocabulary(1, 50)
    inputs = {
        "input_seq": ListOf(Token(V), (1, 1000)),
        "next_token_fn": PrefixModel(Distribution(V, smallest=1e-320)),
        "max_token": Steps(search.step_limits[0], search.step_limits[-1]),
        "beam_size": Width(1, 20),
        "stop_word_id": Token(V),
    }
    return Problem(
        method=search,
        usual_cost=MODERATE_COST,
        inputs=inputs | fields.pop("inputs", {}),
        allowed=lambda *args: search.solved(*args).fair(),
        unchanged=("input_seq",),
        trace=search.trace,
        seconds=4,
        **fields,
    )

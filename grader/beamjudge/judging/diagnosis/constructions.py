"""Naming mistakes where the learner constructs something, such as a model that traps a search.

No variant can foretell what they build, so each mistake is recognised by its sign.
"""

from collections.abc import Sequence

from ...problem import Mistake
from ..suite import Result
from .evidence import failed_and_passed
from .one_mistake import best_suspect, passes_too_much, suspects_among
from .theory import Suspect, Theory

# The share of the failures that must show a sign. At the smallest sizes, faults look alike.
_LEAST_SHOWN = 0.6


def diagnose(mistakes: Sequence[Mistake], results: Sequence[Result]) -> Theory:
    """Every slip that shows, and the fault in the idea behind them."""
    failed, passed = failed_and_passed(results)
    possible_slips = (Suspect(each, None) for each in mistakes if each.is_only_fault)
    slips = Theory(tuple(it for it in possible_slips if any(map(it.shows_its_sign, failed))))
    left: list[Result] = []
    for result in failed:
        (passed if slips.explains(result) else left).append(result)
    ideas = [each for each in mistakes if not each.is_only_fault]
    idea = _most_shown(ideas, left, passed) if left else None
    return Theory((*slips.suspects, idea)) if idea else slips


def _most_shown(
    mistakes: Sequence[Mistake], failed: Sequence[Result], passed: Sequence[Result]
) -> Suspect | None:
    signs = (Suspect(each, None) for each in mistakes if each.sign)
    counts = [(sum(map(each.shows_its_sign, failed)), each) for each in signs]
    shown, best = max(counts, key=lambda pair: pair[0], default=(0, None))
    is_common = shown >= _LEAST_SHOWN * len(failed)
    if best and is_common and not passes_too_much(best.mistake, passed, shown):
        return best
    # A crash has no result to read, so only a variant that crashes alike can name it.
    unsigned = suspects_among(each for each in mistakes if not each.sign)
    return best_suspect(unsigned, failed, passed)


def explained_groups(theory: Theory, results: Sequence[Result]) -> set[str]:
    failed, _ = failed_and_passed(results)
    unexplained = {result.case.group for result in failed if not theory.explains(result)}
    return {result.case.group for result in failed} - unexplained

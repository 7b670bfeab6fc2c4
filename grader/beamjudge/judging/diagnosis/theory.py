"""A set of known mistakes, and how well it predicts what a solution did."""

import math
from contextlib import suppress
from operator import eq
from typing import Any, NamedTuple

from ...authoring.steps import TIE_ORDERS, as_change
from ...compare import agree
from ...problem import Mistake
from ...runner.protocol.outcome import Outcome
from ..suite import Result, Variant

# How well a prediction fits. Anything less than ROUNDED only says which way to search.
EXACT, ROUNDED, _MOST_FOR_A_LIKENESS = 1.0, 0.9, 0.4
# Differences this small come from float32, rounding or an epsilon.
_ROUNDING = 1e-4
# Python raises these where NumPy and PyTorch give NaN.
_ARITHMETIC_ERRORS = ("OverflowError", "ZeroDivisionError")


class Suspect(NamedTuple):
    mistake: Mistake
    # None where only the mistake's sign is used.
    variant: Variant | None

    def shows_its_sign(self, result: Result) -> bool:
        sign = self.mistake.sign
        # An answer so odd that the sign cannot read it does not show the sign.
        with suppress(Exception):
            return bool(sign and result.attempt and sign(result.attempt))
        return False

    def explains_by_its_sign(self, result: Result) -> bool:
        if not (result.attempt and self.shows_its_sign(result)):
            return False
        return not self.mistake.is_only_fault or self.mistake.is_only_fault(result.attempt)

    def explains(self, result: Result) -> bool:
        """Whether this failure is just what the mistake would give."""
        return self.explains_by_its_sign(result) or self.predicts(result)

    def predicts(self, result: Result) -> bool:
        # A failure may have the right value (too many calls), so the variant must fail too.
        return self.fails(result) and Theory((self,)).fit(result) == EXACT

    def fails(self, result: Result) -> bool:
        """Whether the mistake would get this case wrong."""
        return bool(self.variant and result.case.prediction(self.variant).fault)


class Theory(NamedTuple):
    """That a solution is right but for these mistakes, which are in the problem's order."""

    suspects: tuple[Suspect, ...] = ()

    def without(self, suspect: Suspect) -> "Theory":
        return Theory(tuple(each for each in self.suspects if each is not suspect))

    @property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(each.variant for each in self.suspects if each.variant)

    def outcome(self, result: Result) -> Outcome:
        return result.case.outcome_with(self.variants)

    def fails(self, result: Result) -> bool:
        """Whether a solution with these mistakes would get this case wrong."""
        return not result.outcome.limit and bool(result.case.prediction(*self.variants).fault)

    def fit(self, result: Result) -> float:
        theirs, ours = result.outcome, self.outcome(result)
        is_the_same = theirs.value == ours.value and not theirs.error and not ours.error
        # Where a mistake leaves nothing to compute with, each program ends in its own way.
        ended_badly = bool(theirs.error) and not theirs.limit
        if not is_the_same and _broke_down(ours) and (ended_badly or _has_nan(theirs.value)):
            return EXACT
        if theirs.error or ours.error:
            return EXACT if theirs.error == ours.error and self._means_to_raise(result) else 0
        if theirs.changed != ours.changed:
            return _MOST_FOR_A_LIKENESS * _likeness(theirs.value, ours.value)
        if not is_the_same and not agree(theirs.value, ours.value):
            likeness = _likeness(theirs.value, ours.value)
            return ROUNDED if likeness == 1 else _MOST_FOR_A_LIKENESS * likeness
        if result.case.rejects_calls(theirs) and not result.case.rejects_calls(ours):
            # These mistakes give its result, but it also does too much work.
            return _MOST_FOR_A_LIKENESS
        if not result.fault and result.case.rejects_calls(ours):
            # It passes where these mistakes would do too much work.
            return _MOST_FOR_A_LIKENESS
        if result.fault and not theirs.changed and agree(theirs.value, result.case.expected):
            # The result is right, so the fault is in the calls, and only they tell mistakes apart.
            same_calls = bool(theirs.calls) and len(theirs.calls) == len(ours.calls)
            return EXACT if same_calls else _MOST_FOR_A_LIKENESS
        return EXACT

    def _means_to_raise(self, result: Result) -> bool:
        """Two changes that were not written for each other can raise, which predicts nothing."""
        alone = (Theory((each,)).outcome(result) for each in self.suspects)
        return any(outcome.error == result.outcome.error for outcome in alone)

    def matters(self, suspect: Suspect, result: Result) -> bool:
        """Whether this one of its mistakes changes what the theory predicts on the case."""
        first, second = self.outcome(result), self.without(suspect).outcome(result)
        same_calls = len(first.calls) == len(second.calls) or not second.calls
        same = (first.error, first.changed) == (second.error, second.changed) and same_calls
        same = same and result.case.rejects_calls(first) == result.case.rejects_calls(second)
        return not (same and agree(first.value, second.value))

    def misses_by_a_tie(self, result: Result) -> bool:
        """Whether it does not fit, on a case where its prediction depends on a tie."""
        if not result.case.has_method or result.outcome.error or self.fit(result) >= ROUNDED:
            return False
        # Cases are built to be fair as they are. Read wrongly, rounding may decide them.
        if not result.case.is_fair_as_read_by(self.variants):
            return True
        if any(as_change(variant).clashes_with(TIE_ORDERS[0]) for variant in self.variants):
            return False
        others = (result.case.outcome_with((*self.variants, order)) for order in TIE_ORDERS)
        predicted = self.outcome(result).value
        return any(not other.error and not agree(other.value, predicted) for other in others)

    def explains(self, result: Result) -> bool:
        rounds = any(each.mistake.id in PRECISION_MISTAKES for each in self.suspects)
        if self.fit(result) >= (ROUNDED if rounds else EXACT):
            return True
        return any(each.explains_by_its_sign(result) for each in self.suspects)


PRECISION_MISTAKES = ("loses-precision", "adds-epsilon")


def _broke_down(outcome: Outcome) -> bool:
    return outcome.error in _ARITHMETIC_ERRORS or _has_nan(outcome.value)


def _has_nan(value: Any) -> bool:
    return any(map(_has_nan, value)) if type(value) is list else value != value


def _likeness(got: Any, predicted: Any) -> float:
    """From 0 for nothing in common, to 1 for the same but for rounding."""
    if type(got) is list and type(predicted) is list:
        if not got or not predicted:
            return float(got == predicted)
        items = sum(map(_likeness, got, predicted)) / max(len(got), len(predicted))
        return 1.0 if items == 1 else 0.1 + 0.1 * (len(got) == len(predicted)) + 0.7 * items
    if type(got) is str and type(predicted) is str and got != predicted:
        return 0.9 * sum(map(eq, got, predicted)) / max(len(got), len(predicted))
    if type(predicted) is float and type(got) in (int, float) and abs(got) < 1e308:
        return float(math.isclose(got, predicted, rel_tol=_ROUNDING, abs_tol=_ROUNDING / 100))
    return float(type(got) is not list and got == predicted)

"""Floating point: when sums are exact, how lost digits show, and NumPy's ways without NumPy."""

import math
from array import array
from collections.abc import Collection
from typing import Any

from beamjudge.problem import Attempt


def single(value: float) -> float:
    """Rounded to float32."""
    return array("f", [value])[0]


def log_or_minus_infinity(probability: float) -> float:
    return math.log(probability) if probability else -math.inf


def sums_are_exact(terms: Collection[float], count: int) -> bool:
    """Whether any `count` of these add up with no rounding, in any order."""
    last_bit = math.ulp(count * max(map(abs, terms), default=0.0))
    return all(term % last_bit == 0 for term in terms)


def is_nearly_right(attempt: Attempt) -> bool:
    """The sign of float32, or of rounding to four places or more, in a result of any form."""

    def is_near(got: Any, want: Any) -> bool:
        if type(want) is list:
            return len(got) == len(want) and all(map(is_near, got, want))
        return math.isclose(got, want, rel_tol=1e-5, abs_tol=1e-4)

    return not attempt.error and is_near(attempt.got, attempt.expected)

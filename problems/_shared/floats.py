"""Floating point: when sums are exact, and what NumPy does to a float, without NumPy."""

import math
from array import array
from collections.abc import Collection


def single(value: float) -> float:
    """Rounded to float32."""
    return array("f", [value])[0]


def log_or_minus_infinity(probability: float) -> float:
    return math.log(probability) if probability else -math.inf


def sums_are_exact(terms: Collection[float], count: int) -> bool:
    """Whether any `count` of these add up with no rounding, in any order."""
    last_bit = math.ulp(count * max(map(abs, terms), default=0.0))
    return all(term % last_bit == 0 for term in terms)

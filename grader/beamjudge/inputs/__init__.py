"""The kinds of argument that a problem declares, as `Problem(inputs={"B": Width(1, 20), ...})`.

From that the engine derives the range check, shrinking, random inputs, the explorer's controls
and the stock wrong solutions. All bounds are inclusive.
"""

from .callbacks import Custom, PrefixModel
from .dicts import DictOf
from .kind import Kind, Size, Vocabulary
from .lists import Array, Bytes, Distribution, ListOf, Text
from .scalars import Choice, Logit, LogProb, Number, Steps, Token, Whole, Width

__all__ = [
    "Array",
    "Bytes",
    "Choice",
    "Custom",
    "DictOf",
    "Distribution",
    "Kind",
    "ListOf",
    "LogProb",
    "Logit",
    "Number",
    "PrefixModel",
    "Size",
    "Steps",
    "Text",
    "Token",
    "Vocabulary",
    "Whole",
    "Width",
]

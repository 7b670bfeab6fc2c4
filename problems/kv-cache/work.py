"""How much a solution asked of `project`, and how much it may ask."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def tokens_passed(calls: Sequence[list[Any]]) -> int:
    return sum(np.size(tokens) for tokens, _ in calls)


def most_tokens(args: Any) -> int:
    batch, width = args.tokens.shape
    return int(batch * (width + args.steps))


def most_calls(args: Any) -> int:
    return int(args.steps + 1)

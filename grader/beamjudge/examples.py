"""What a handout's example script runs on. It needs no pack."""

import sys
from typing import Any

from .compare import difference
from .runner.protocol.plain import plain


class Examples:
    def __init__(self) -> None:
        self._count = 0
        self._all_agree = True

    def compare(self, got: Any, expected: Any, others_may_be_right: bool = False) -> None:
        fault = difference(plain(got), expected)
        self._all_agree = self._all_agree and not fault
        caveat = " The spec says if another answer is also right." * others_may_be_right
        self._say(f"differs: {fault}{caveat}" if fault else "passes")

    def show(self, got: Any, wanted: str) -> None:
        self._say(f"gives {plain(got)}. Check it by hand: it should be {wanted}.")

    def finish(self) -> None:
        sys.exit(0 if self._all_agree else 1)

    def _say(self, text: str) -> None:
        self._count += 1
        print(f"Example {self._count} {text}")

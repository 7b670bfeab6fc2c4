"""What a handout's example script runs on. A handout gets its own copy, and needs no beamjudge."""

import copy
import os
import sys
import traceback
import types
from collections.abc import Callable, Sequence
from inspect import isfunction
from typing import Any, NoReturn
from unittest.mock import Mock

from .compare import TOLERANCE, conform, difference, misfit, tolerance_of
from .runner.protocol.plain import plain


def solution_in(module: str, function: str) -> Callable[..., Any]:
    """The student's function, or the method of their `class Solution`."""
    sys.modules[module] = loaded = types.ModuleType(module)
    loaded.__file__ = os.path.join(os.path.dirname(__file__), f"{module}.py")
    names = vars(loaded)
    try:
        with open(loaded.__file__, "rb") as file:
            exec(compile(file.read(), loaded.__file__, "exec"), names)
    except (Exception, SystemExit) as error:
        # As in the judge, a demo that fails below the function does not count against it.
        print(f"{module}.py stopped before its end:")
        _show_error(error)
    found: Callable[..., Any] | None = names.get(function)
    if hasattr(names.get("Solution"), function):
        found = getattr(names["Solution"](), function)
    return found or sys.exit(f"{module}.py does not define {function}.")


class Examples:
    def __init__(
        self,
        function: Callable[..., Any] | None = None,
        returns: Any = None,
        tolerance: float = TOLERANCE,
        unchanged: Sequence[int] = (),
        numbers_as_booleans: bool = False,
        own_check: Callable[..., str | None] | None = None,
    ) -> None:
        """`own_check` takes the arguments and the result, and says what is wrong with it."""
        self._function = function
        self._returns = returns
        self._tolerance = tolerance
        self._unchanged = unchanged
        self._numbers_as_booleans = numbers_as_booleans
        self._own_check = own_check
        self._count = 0
        self._all_agree = True

    def check(
        self,
        *args: Any,
        expected: Any = None,
        wanted: str = "",
        others_may_be_right: bool = False,
        counted: Sequence[int] = (),
        most_calls: int = 0,
    ) -> None:
        """Calls the function. `wanted` describes the result, where there is no `expected` one.

        The callbacks at the positions `counted` may be called `most_calls` times in all.
        """
        assert self._function
        before = copy.deepcopy(args)
        mocks = {
            at: Mock(wraps=_taking_tensors(it))
            for at, it in enumerate(args)
            if isfunction(it) or at in counted
        }
        try:
            got = plain(self._function(*(mocks.get(at, it) for at, it in enumerate(args))))
        except NotImplementedError:
            return self._fail("is not attempted yet: the function raises NotImplementedError.")
        except Exception as error:
            self._fail(f"raises {type(error).__name__}:")
            return _show_error(error)
        if got is None and misfit(got, self._returns):
            return self._fail("gives None. Is a `return` missing?")
        if fault := misfit(got, self._returns):
            return self._fail(f"differs: {fault}")
        if any(repr(plain(args[at])) != repr(plain(before[at])) for at in self._unchanged):
            return self._fail("changes an argument that must stay as it is.")
        if (calls := sum(mocks[at].call_count for at in counted)) > most_calls:
            return self._fail(f"takes {calls} calls, and at most {most_calls} are allowed.")
        if self._own_check:
            with tolerance_of(self._tolerance):
                fault = self._own_check(*before, conform(got, self._returns))
            return self._fail(f"fails: {fault}") if fault else self._say("passes")
        if self._numbers_as_booleans:
            got = _with_booleans(got, expected)
        return (
            self.show(got, wanted) if wanted else self.compare(got, expected, others_may_be_right)
        )

    def compare(self, got: Any, expected: Any, others_may_be_right: bool = False) -> None:
        with tolerance_of(self._tolerance):
            fault = difference(plain(got), expected)
        if fault and others_may_be_right:
            self.show(got, f"{expected}, or another answer that the spec allows")
        elif fault:
            self._fail(f"differs: {fault}")
        else:
            self._say("passes")

    def show(self, got: Any, wanted: str) -> None:
        self._say(f"gives {plain(got)}. Check it by hand: it should be {wanted}.")

    def finish(self) -> NoReturn:
        sys.exit(0 if self._all_agree else 1)

    def _fail(self, text: str) -> None:
        self._all_agree = False
        self._say(text)

    def _say(self, text: str) -> None:
        self._count += 1
        print(f"Example {self._count} {text}", flush=True)


def _taking_tensors(callback: Callable[..., Any]) -> Callable[..., Any]:
    """An example's model looks its argument up in a dict, where a tensor would match nothing."""

    def listed(value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(map(listed, value))
        return value.tolist() if hasattr(value, "detach") else value

    return lambda *args, **named: callback(*listed(args), **{k: listed(named[k]) for k in named})


def _with_booleans(got: Any, expected: Any) -> Any:
    """With True for 1 and False for 0, wherever a boolean is expected."""
    if type(got) is type(expected) is list and len(got) == len(expected):
        return list(map(_with_booleans, got, expected))
    return bool(got) if type(expected) is bool and got in (0, 1) else got


def _show_error(error: BaseException) -> None:
    """With only the student's own lines."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [it for it in frames if it.filename != __file__]
    print(*traceback.format_list(own), *traceback.format_exception_only(error), sep="", end="")

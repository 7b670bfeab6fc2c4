"""Turning a submission into a function to call. Runs where the submission does."""

import builtins
import importlib
import inspect
import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from ...errors import OutOfTime, Refusal
from ..code import WRAPPER, Cell, Code, Live, Setback
from ..stubs import is_starter, is_stub
from ..tracebacks import own_lines, root_cause, sources_of, summary
from .execute import Executor, Timer, no_timer
from .printing import Captured


class Loaded(NamedTuple):
    function: Callable[..., Any]
    sources: Mapping[str, Cell] = {}
    # The errors of top-level lines that failed, by the names that they would have defined.
    failures: Mapping[str, BaseException] = {}


class Loader:
    """Loads the function `name`. With `own_process`, that process is the submission's to change."""

    def __init__(
        self,
        name: str,
        parameters: Sequence[str],
        timer: Timer = no_timer,
        own_process: bool = False,
    ) -> None:
        self._name = name
        self._parameters = parameters
        self._timer = timer
        self._own_process = own_process
        # Filled in even when loading is refused.
        self.setbacks: list[Setback] = []

    def load(self, submission: Code | Live) -> Loaded:
        """Raises Refusal, with the cause, if there is no function fit to call."""
        # Jupyter has it built in.
        vars(builtins).setdefault("display", lambda *values, **options: print(*values))
        with Captured():
            if isinstance(submission, Live):
                loaded = _unpickled(submission)
            else:
                loaded = self._executed(submission)
        if is_starter(_code_of(loaded.function)):
            message = f"{self._name} is still the starter. Replace its `raise` with your solution."
            raise Refusal(message, verdict="not-attempted")
        self._check_parameters(loaded.function)
        return loaded

    def _executed(self, code: Code) -> Loaded:
        name, sources = self._name, sources_of(code)
        executor = Executor(code.reading, self._timer)
        self.setbacks = executor.setbacks
        names = self._new_module(code, executor)
        try:
            executor.run_submission(list(sources.items()), names)
        except SyntaxError as error:
            raise _refusal(f"Python cannot read {code.name}", error, executor.sources) from None
        failures = executor.failures
        try:
            function = _graded_function(names, name)
        except BaseException as error:
            cause = root_cause(error, failures)
            raise _refusal(f"{WRAPPER}() failed", cause, executor.sources) from None
        failed = failures.get(name) or failures.get(WRAPPER)
        if failed and (function is None or is_stub(_code_of(function))):
            raise _refusal(f"{name} could not be defined", failed, executor.sources)
        if function is None:
            module = names["__name__"]
            others = [n for n, it in names.items() if getattr(it, "__module__", 0) == module]
            instead = f" It defines {', '.join(sorted(others)[:8])}." if others else ""
            raise Refusal(f"{code.name} has no top-level function called {name}.{instead}")
        return Loaded(function, executor.sources, failures)

    def _new_module(self, code: Code, executor: Executor) -> dict[str, Any]:
        is_main = code.notebook or code.reading.as_script
        module = ModuleType("__main__" if is_main else "submission")
        if self._own_process or not is_main:
            sys.modules[module.__name__] = module
        names = vars(module)
        if not code.notebook:
            (names["__file__"],) = sources_of(code)

        def get_ipython() -> Any:
            from .shell import Shell

            return Shell(executor, names, may_write=self._own_process)

        # A plain file may ask for it only to find out whether it is in a notebook.
        cell = code.cells[0] if code.cells else Cell("", "")
        if code.notebook or "get_ipython()." in (cell.python or cell.text):
            names["get_ipython"] = get_ipython
        return names

    def _check_parameters(self, function: Callable[..., Any]) -> None:
        try:
            signature = inspect.signature(function, follow_wrapped=False)
        except (TypeError, ValueError):
            return
        try:
            signature.bind(*self._parameters)
        except TypeError:
            raise Refusal(
                f"{self._name} is called with {len(self._parameters)} arguments by position, "
                f"({', '.join(self._parameters)}), but its parameters are "
                f"({', '.join(signature.parameters)})."
            ) from None


def _refusal(lead: str, error: BaseException, sources: Mapping[str, Cell]) -> Refusal:
    message, lines = f"{lead}: {summary(error)}", own_lines(error, sources)
    if isinstance(error, OutOfTime):
        return Refusal("A line outside your function ran out of time.", lines, "time-limit")
    if isinstance(error, MemoryError):
        return Refusal("A line outside your function ran out of memory.", lines, "memory-limit")
    if isinstance(error, SyntaxError):
        return Refusal(message, lines)
    return Refusal(message, lines, "runtime-error")


def _unpickled(live: Live) -> Loaded:
    sys.path += live.import_path
    try:
        function = pickle.loads(live.pickled)
        for module, setter, pickled_value in live.settings:
            # A library that the function has not imported is not worth importing.
            if module in sys.modules or module in sys.stdlib_module_names:
                getattr(importlib.import_module(module), setter)(pickle.loads(pickled_value))
    except BaseException as error:
        raise _refusal("Your function could not be loaded", error, live.sources) from None
    instance = getattr(function, "__self__", None)
    if type(instance).__name__ == WRAPPER and not inspect.signature(type(instance)).parameters:
        function = _method(type(instance), function.__name__)
    return Loaded(function, live.sources)


def _code_of(function: Any) -> Any:
    return getattr(function, "__code__", None)


def _graded_function(names: Mapping[str, Any], name: str) -> Callable[..., Any] | None:
    function, wrapper = names.get(name), names.get(WRAPPER)
    if wrapper and hasattr(wrapper, name) and (function is None or is_stub(_code_of(function))):
        return _method(wrapper, name)
    return function if callable(function) else None


def _method(wrapper: type, name: str) -> Callable[..., Any]:
    method = getattr(wrapper(), name)
    if is_stub(_code_of(method)):
        return method  # type: ignore[no-any-return]

    def on_a_fresh_instance(*args: Any) -> Any:
        # What a method leaves on `self` must not reach the next case.
        return getattr(wrapper(), name)(*args)

    on_a_fresh_instance.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    return on_a_fresh_instance
